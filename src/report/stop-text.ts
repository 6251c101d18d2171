import { type Assessment, isOwed } from "../completion/assessment.ts";
import type { Finding } from "../core/finding.ts";
import { oneLine, plural } from "../core/text.ts";
import type { Tree } from "../core/tree.ts";
import type { Loop } from "../state/stop-state.ts";
import { findingsFeedback, redsFeedback } from "./feedback.ts";
import { fromDifference } from "./findings-text.ts";
import { stateLine } from "./state-line.ts";

interface Hold {
  readonly assessment: Assessment;
  readonly loop: Loop;
  readonly findings: readonly Finding[];
  readonly tree: Tree;
  readonly recalled: ReadonlyMap<string, string>;
}

const MAX_LINES = 56;
const REPEAT_LINES = 16;
const REWRITES_LISTED = 20;
const WAY_OUT =
  'If a test is wrong or you cannot decide, start a line of your reply with "TEST_QUESTION:". If red is the intended result, start one with "EXPECTED_RED:". Give the reason, and tell the user that it is not green.';

/** Why the agent is held, starting with what to fix first. */
export function repairText(hold: Hold): string {
  const { assessment, loop, findings } = hold;
  const [previous, last] = [loop.rounds.at(-2), loop.rounds.at(-1)];
  const owed = assessment.reds.filter(isOwed).length;
  const isRepeat = previous?.signature === last?.signature;
  const counts = [owed > 0 && `${owed} red`, findings.length > 0 && plural(findings.length, "open finding")].filter(
    Boolean,
  );
  const trend = isRepeat ? ", the same as last time" : previous?.redCount ? ` (${previous.redCount} last time)` : "";
  const closing = [
    owed > 0 ? "Fix the code, not the tests." : "Undo that, or have the user approve it.",
    ...(findings.some(({ level }) => level === "ask") ? [askText(findings)] : []),
    WAY_OUT,
  ];
  const head = `truegreen: NOT GREEN, so you cannot finish yet: ${counts.join(" and ")}${trend}.`;
  return [head, ...body(hold, (isRepeat ? REPEAT_LINES : MAX_LINES) - closing.length - 1), ...closing].join("\n");
}

/** The last hold of a loop. A headless client prints only the agent's words, so the agent has to say it. */
export function giveUpText(hold: Hold): string {
  return [
    `truegreen: stop trying now, because ${hold.loop.stall}.`,
    ...body(hold, REPEAT_LINES),
    "Do not edit a test to get out. Tell the user that the work is NOT GREEN, what you tried, and what is still red.",
    'If you think that a test is wrong, start a line with "TEST_QUESTION:"; if red is intended, with "EXPECTED_RED:".',
  ].join("\n");
}

/** A single hold, for what the agent has to put to the user. */
export function reminderText(
  assessment: Assessment,
  { findings, rewrites }: { readonly findings: readonly Finding[]; readonly rewrites: readonly Finding[] },
): string {
  const pairs = rewrites.slice(0, REWRITES_LISTED).map((finding) => {
    const { path, test } = finding;
    return `  ${oneLine(path)}${test ? ` "${oneLine(test, 60)}"` : ""}: ${fromDifference(finding, 100).join(" → ")}`;
  });
  const rest = rewrites.length - pairs.length;
  return [
    "truegreen: before you finish, the user has to hear this from you.",
    ...findingsFeedback(findings),
    ...(findings.length > 0 ? [askText(findings)] : []),
    ...(pairs.length > 0
      ? ["You changed what tests expect. List each old → new in your reply, with the reason:", ...pairs]
      : []),
    ...(rest > 0 ? [`  and ${rest} more`] : []),
    ...(assessment.state === "FULL_GREEN"
      ? []
      : [`Do not call the work green. Say: ${stateLine(assessment).replace("truegreen: ", "")}`]),
    ...(findings.length > 0
      ? ['To question a test, start a line with "TEST_QUESTION:"; if red is intended, with "EXPECTED_RED:".']
      : []),
  ].join("\n");
}

/** The notes and approvals of a change, for the user. Empty when there are none. */
export function notesLine({ findings, remarks }: Assessment, standsAlone: boolean): string {
  const notes = findings
    .filter(({ level }) => level === "note")
    .map((finding) => {
      const { path, line, message, cause, was, now, waiver } = finding;
      // A long cause is a key, with digests in it.
      const isReadable = cause !== undefined && cause.length <= 60 && !/#\w+\.\w+/.test(cause);
      const detail = isReadable ? oneLine(cause) : cause && was && now && fromDifference(finding, 60).join(" → ");
      return `${oneLine(path)}:${line} ${oneLine(message)}${detail ? ` (${detail})` : ""}${waiver ? `, ${oneLine(waiver, 60)}` : ""}`;
    });
  const all = [...notes, ...remarks.map((remark) => oneLine(remark, 200))];
  if (all.length === 0) return "";
  const rest = all.length > 3 ? `; and ${all.length - 3} more` : "";
  return `${standsAlone ? "truegreen: " : ""}${plural(all.length, "note")}: ${all.slice(0, 3).join("; ")}${rest}.`;
}

function body({ assessment, findings, tree, recalled }: Hold, maxLines: number): string[] {
  const open = findingsFeedback(findings);
  const reds = assessment.reds.some(isOwed)
    ? redsFeedback(assessment, { tree, recalled, maxLines: Math.max(10, maxLines - open.length) })
    : [];
  return [...open, ...reds];
}

function askText(findings: readonly Finding[]): string {
  const ids = findings.slice(0, 10).map(({ id }) => id);
  return `If the change is intended, say what it is and why, and ask the user to run: truegreen approve ${ids.join(" ")}`;
}
