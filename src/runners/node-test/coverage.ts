import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../core/package-root.ts";
import type { Collector } from "../collector.ts";

/** Serves every runner that runs its tests in Node. */
export const collector: Collector = {
  prepare({ plan, folder, env }): Record<string, string> {
    const file = join(folder, "plan.json");

    writeFileSync(file, JSON.stringify(plan));
    const preload = `--require ${JSON.stringify(join(packageRoot(), "runtime", "coverage", "node.cjs"))}`;
    return { TRUEGREEN_COVERAGE: file, NODE_OPTIONS: [preload, env.NODE_OPTIONS].filter(Boolean).join(" ") };
  },
};
