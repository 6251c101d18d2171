import { listOf, objectOf, valueAt } from "../../core/data.ts";
import { lineHolding } from "../../shell/scripts/entry-point.ts";
import { pipeline } from "../../shell/scripts/pipeline.ts";
import type { LooseningTable } from "../settings/tool.ts";

const circleci = pipeline(/(?:^|\/)\.circleci\/config\.yml$/, "the CircleCI pipeline", (config, text) => {
  const scheduled = Object.values(objectOf(config.workflows)).flatMap((workflow) =>
    listOf(valueAt(workflow, "jobs")).map(nameOf),
  );
  return Object.entries({ ...objectOf(config.commands), ...objectOf(config.jobs) }).flatMap(([name, job]) => {
    const isOff = scheduled.length > 0 && name in objectOf(config.jobs) && !scheduled.includes(name);
    const enforcement = isOff ? ({ is: "disabled", by: `no workflow runs ${name}` } as const) : undefined;
    return listOf(valueAt(job, "steps")).map((step) => {
      const script = String(
        valueAt(step, "run", "command") ??
          valueAt(step, "run") ??
          (/\/.*(?:test|lint)/.test(nameOf(step)) ? `orb ${nameOf(step)}` : ""),
      );
      return { script, line: lineHolding(text, script), cwd: "", flags: ["-eo", "pipefail"], enforcement };
    });
  });
});

export const table: LooseningTable = { commands: circleci, rules: [] };

function nameOf(item: unknown): string {
  return typeof item === "string" ? item : (Object.keys(objectOf(item))[0] ?? "");
}
