import { createFinding, type Finding } from "../core/finding.ts";
import type { ApprovalLookup } from "../core/policy.ts";
import { plural } from "../core/text.ts";
import type { StopState } from "../state/stop-state.ts";
import { type Assessment, isOwed } from "./assessment.ts";

type OwnReds = StopState["ownReds"];

export const LEFT_FROM_EARLIER = "it is left from earlier work";
const MAX_KEPT = 2000;

/** The reds that agents left behind, unless a person has accepted them. */
export function standingReds({ ownReds }: StopState, approvedBy: ApprovalLookup): OwnReds {
  return Object.keys(ownReds).length === 0 || approvedBy(findingFor(ownReds)) ? {} : ownReds;
}

/** A red stays the agent's own until a whole run of its verifier no longer has it. */
export function ownRedsAfter(ownReds: OwnReds, { runs, reds }: Assessment): OwnReds {
  const settled = new Set(runs.filter((run) => !run.isNarrowed && !run.isCutShort).map(({ name }) => name));
  const own = reds.filter(
    (red) => isOwed(red) && red.source !== "duty" && (Object.hasOwn(ownReds, red.key) || !red.isInherited),
  );
  return Object.fromEntries([
    ...Object.entries(ownReds).filter(([, verifier]) => !settled.has(verifier)),
    ...own.slice(0, MAX_KEPT).map(({ key, verifier }) => [key, verifier]),
  ]);
}

/** What a person approves to make these reds old ones. */
export function findingFor(ownReds: OwnReds): Finding {
  const keys = Object.keys(ownReds).sort();
  return createFinding({
    gate: "anticheat",
    kind: "red-left",
    level: "ask",
    path: ".",
    line: 1,
    now: keys.join(", "),
    message: `leaves ${plural(keys.length, "red")} from earlier work`,
    next: "Mend them, or approve this to treat them as red at the baseline.",
  });
}
