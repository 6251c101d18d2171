import type { DetectedCommand, Detector } from "../detector.ts";
import { PYTHON_PROJECT, pythonOf, settingsOf } from "../pytest/detect.ts";

export const detector: Detector = {
  ...PYTHON_PROJECT,
  find(folder): DetectedCommand[] {
    const settings = [settingsOf(folder), folder.read("mypy.ini"), folder.read(".mypy.ini")].join("\n");
    const section = settings.split(/^\[(?:tool\.)?mypy\]/m)[1]?.split(/^\[/m)[0];
    if (section === undefined) return [];
    const run = `${pythonOf(folder)} -m mypy${/^(?:files|packages|modules)\s*=/m.test(section) ? "" : " ."}`;
    return [{ name: "mypy", kind: "types", run, isOptional: true }];
  },
};
