import { listOf, objectOf } from "../../core/data.ts";
import type { Entry } from "../settings/entries.ts";
import { demands, excludes } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";
import { changeEventsOf, githubWorkflow } from "./steps.ts";

/** When a workflow starts. What it runs, and one that no change starts any more, are judged as commands. */
export const table: LooseningTable = {
  commands: githubWorkflow,
  isImplied: true,
  sources: [{ name: /\.github\/workflows\/[^/]+\.ya?ml/, isExtra: true }],
  flatten: (workflow): Entry[] => {
    const { on, jobs } = objectOf(workflow);
    const events = changeEventsOf(on);
    const runsTests = /"run":"(?:[^"\\]|\\.)*?(?:\b(?:py|vi)?test|jest|mocha|rspec|tox|verify)\b/.test(
      JSON.stringify(jobs) ?? "",
    );
    if (events.length === 0 || !runsTests) return [{ keys: ["beforeMerge"], value: undefined }];
    const isBeforeMerge = events.some(
      ([event, { branches }]) =>
        event !== "push" || !branches || listOf(branches).some((name) => String(name).startsWith("*")),
    );
    const [ignored = [], ...others] = events.map(([, filter]) => listOf(filter["paths-ignore"]).map(String));
    return [
      { keys: ["beforeMerge"], value: isBeforeMerge, label: `on: ${JSON.stringify(Object.fromEntries(events))}` },
      ...ignored
        .filter((glob) => others.every((list) => list.includes(glob)))
        .map((value) => ({ keys: ["paths-ignore"], value })),
    ];
  },
  rules: [demands("beforeMerge"), excludes("paths-ignore", "code")],
};
