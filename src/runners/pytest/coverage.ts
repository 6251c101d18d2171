import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { packageRoot } from "../../core/package-root.ts";
import type { Collector } from "../collector.ts";

/** Serves every runner that runs its tests in Python. */
export const collector: Collector = {
  prepare({ plan, folder, env }): Record<string, string> {
    const file = join(folder, "plan.json");
    writeFileSync(file, JSON.stringify(plan));
    const paths = [join(packageRoot(), "runtime", "coverage", "python"), env.PYTHONPATH];
    return { TRUEGREEN_PYTHON_COVERAGE: file, PYTHONPATH: paths.filter(Boolean).join(delimiter) };
  },
};
