import { type DataObject, listOf, objectOf, valueAt } from "../../core/data.ts";
import { lineHolding } from "../../shell/scripts/entry-point.ts";
import { pipeline } from "../../shell/scripts/pipeline.ts";
import type { LooseningTable } from "../settings/tool.ts";

const gitlab = pipeline(/(?:^|\/)\.gitlab-ci\.yml$/, "the GitLab pipeline", (config, text) =>
  Object.entries(config).flatMap(([name, own]) => {
    const job = Object.assign(
      {},
      ...listOf(valueAt(own, "extends")).map((parent) => config[String(parent)]),
      objectOf(own),
    ) as DataObject;
    if (name.startsWith(".") || !job.script) return [];
    const script = listOf(job.script).flat().join("\n");
    const whens = job.rules ? listOf(job.rules).map((rule) => valueAt(rule, "when")) : [job.when];
    const isOff = whens.every((when) => when === "never" || when === "manual");
    const advisory = job.allow_failure
      ? ({ is: "ignored", by: `allow_failure: ${JSON.stringify(job.allow_failure)}` } as const)
      : undefined;
    const enforcement = isOff ? ({ is: "disabled", by: `when: ${whens[0]}` } as const) : advisory;
    return {
      script,
      line: lineHolding(text, script, lineHolding(text, `${name}:`)),
      flags: ["-eo", "pipefail"],
      enforcement,
    };
  }),
);

export const table: LooseningTable = { commands: gitlab, rules: [] };
