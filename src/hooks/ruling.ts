import type { Finding } from "../core/finding.ts";
import type { Activity } from "../repo/baseline/activity.ts";
import { turnOf } from "../state/turns.ts";
import type { Origin } from "./events.ts";

/** What becomes of a tool call, given the findings that it would add. */
export interface Ruling {
  /** `escalate` refuses, and has the agent put the matter to the person. */
  readonly outcome: "pass" | "refuse" | "dialog" | "escalate";
  readonly findings: readonly Finding[];
}

/** An ask goes to the agent first, with the honest route. If it comes again, it goes to the person. */
export function ruleOn(added: readonly Finding[], activity: Activity, origin: Origin, isStrict: boolean): Ruling {
  const mayOweCode = !isStrict && turnOf(activity, origin.sessionId)?.owesCode === true;
  const findings = added.filter((finding) => !(mayOweCode && isOwable(finding)));
  if (findings.length === 0) return { outcome: "pass", findings };
  const wasDenied = (finding: Finding): boolean => denialKeys(finding).some((key) => activity.denied.includes(key));
  const isForPerson = findings.every(
    (finding) => finding.level === "ask" && wasDenied(finding) && (isStrict || !isOwable(finding)),
  );
  if (!isForPerson) return { outcome: "refuse", findings };
  return { outcome: origin.host === "claude" && !isStrict ? "dialog" : "escalate", findings };
}

/** Test first: a rewritten expectation may land ahead of the code change that explains it. */
export function isOwable(finding: Finding): boolean {
  return finding.level === "ask" && finding.awaitsCode === true;
}

/** What marks a finding as one that the agent has been refused before. */
export function denialKeys({ id, kind, cause }: Finding): string[] {
  return cause ? [id, `${kind}:${cause.slice(0, 200)}`] : [id];
}
