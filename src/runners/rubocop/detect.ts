import type { Detector } from "../detector.ts";
import { bundled, RUBY_PROJECT } from "../rspec/detect.ts";

export const detector: Detector = {
  ...RUBY_PROJECT,
  find: (folder) =>
    folder.has(".rubocop.yml")
      ? [{ name: "rubocop", kind: "lint", run: bundled(folder, "rubocop"), isOptional: true }]
      : [],
};
