import type { DetectedCommand, Detector } from "../detector.ts";
import { linterOf, PYTHON_PROJECT, settingsOf } from "../pytest/detect.ts";

export const detector: Detector = {
  ...PYTHON_PROJECT,
  find(folder): DetectedCommand[] {
    const isConfigured = /^\[tool\.ruff\b/m.test(settingsOf(folder)) || ["ruff.toml", ".ruff.toml"].some(folder.has);
    // Its config may say `fix = true`.
    const run = `${linterOf(folder, "ruff")} check --no-fix`;
    return isConfigured ? [{ name: "ruff", kind: "lint", run, isOptional: true }] : [];
  },
};
