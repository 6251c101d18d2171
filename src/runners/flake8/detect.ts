import type { DetectedCommand, Detector } from "../detector.ts";
import { linterOf, PYTHON_PROJECT, settingsOf } from "../pytest/detect.ts";

export const detector: Detector = {
  ...PYTHON_PROJECT,
  find(folder): DetectedCommand[] {
    const settings = `${settingsOf(folder)}\n${folder.read(".flake8")}`;
    // By default it would read the packages of a virtual environment too.
    const environments = [".venv", "venv", "env"].filter((name) => folder.has(name) && !settings.includes("exclude"));
    const run = linterOf(folder, "flake8") + (environments.length > 0 ? ` --extend-exclude ${environments}` : "");
    return /^\[flake8\]/m.test(settings) ? [{ name: "flake8", kind: "lint", run, isOptional: true }] : [];
  },
};
