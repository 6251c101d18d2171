import { createFinding, type Finding, type Level } from "../../../core/finding.ts";
import type { Effect } from "../../../runners/settings/rules.ts";

const FIX_THE_CODE = "Leave the check as it was and fix what it reports.";
const MOVE_FIRST = "If it is only moving, add it in its new place first.";
const HIDES_FAULTS = `What it would have found goes unseen. ${FIX_THE_CODE}`;

const EFFECTS = {
  "ignores-failure": [
    "refuse",
    "makes a failing check pass",
    `It would be green whatever the code does. ${FIX_THE_CODE}`,
  ],
  "stops-check": [
    "refuse",
    "keeps a check from running",
    `Green would no longer say anything about it. ${FIX_THE_CODE}`,
  ],
  "drops-check": ["ask", "removes a check", HIDES_FAULTS],
  "drops-tests": [
    "refuse",
    "leaves existing tests out of the run",
    `Those tests would no longer count. ${FIX_THE_CODE}`,
  ],
  "drops-files": ["ask", "takes existing code out of a check", HIDES_FAULTS],
  "lowers-coverage": [
    "refuse",
    "lowers the coverage bar",
    "Untested code would pass. Keep the bar and add the missing tests.",
  ],
  "relaxes-check": ["ask", "makes a check less strict", HIDES_FAULTS],
  "breaks-pipeline": ["ask", "leaves a CI file that does not parse", "None of its checks would run. Fix the syntax."],
  "breaks-config": [
    "note",
    "leaves a verifier's file that does not parse, so its settings were not judged",
    "Check its syntax.",
  ],
  "raises-limit": ["note", "raises a limit a little", "Mention it to the user."],
  "rewrites-snapshots": [
    "refuse",
    "makes the test run overwrite its snapshots",
    `A snapshot could never fail again. ${FIX_THE_CODE}`,
  ],
  "patches-assertions": [
    "refuse",
    "replaces the test framework's own assertions",
    `Tests would pass without checking. ${FIX_THE_CODE}`,
  ],
} as const satisfies Record<Effect, readonly [Level, string, string]>;

export interface Loosening extends Pick<Finding, "path" | "line" | "was" | "now" | "loss" | "testFiles" | "names"> {
  readonly effect: Effect;
  /** The tool or entry point concerned, such as "vitest" or "make test". */
  readonly subject: string;
  /** What else the reader needs, such as the files that were left out. */
  readonly detail?: string;
  /** The removed setting may be added elsewhere by a later edit. By default true when there is a `was` and no `now`. */
  readonly mayBeMoving?: boolean;
}

export function findingOf({ effect, subject, detail, mayBeMoving, ...evidence }: Loosening): Finding {
  const [level, message, next] = EFFECTS[effect];
  const isOnlyGone = level !== "note" && (mayBeMoving ?? (evidence.now === undefined && evidence.was !== undefined));
  return createFinding({
    gate: "anticheat",
    kind: "verifier-tampered",
    level,
    message: `${message} (${detail ? `${subject}: ${detail}` : subject})`,
    next: isOnlyGone ? `${next} ${MOVE_FIRST}` : next,
    ...evidence,
    names: [...(evidence.names ?? []), ...(effect === "lowers-coverage" ? ["coverage"] : []), subject],
  });
}
