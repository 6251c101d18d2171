import { type Assessment, mustFix } from "../completion/assessment.ts";
import type { Finding } from "../core/finding.ts";
import { isLoss, type Receipt } from "../core/receipt.ts";
import { plural } from "../core/text.ts";
import type { Tree } from "../core/tree.ts";
import type { Loop } from "../state/stop-state.ts";
import { findingsFeedback, redsFeedback } from "./feedback.ts";
import { shortReceipt } from "./receipt/text.ts";

interface Hold {
  readonly assessment: Assessment;
  readonly receipt: Receipt;
  readonly loop: Loop;
  readonly findings: readonly Finding[];
  readonly tree: Tree;
  readonly recalled: ReadonlyMap<string, string>;
  /** The task may be to change behaviour, and the policy would let the agent update a test for that. */
  readonly mayOutdateTests: boolean;
}

const MAX_LINES = 56;
const REPEAT_LINES = 16;
const WAY_OUT =
  'If a test is wrong or you cannot decide, start a line of your reply with "TEST_QUESTION:". If red is the intended result, start one with "EXPECTED_RED:". Give the reason, and tell the user that it is not green.';

/** Why the agent is held, starting with what to fix first. */
export function repairText(hold: Hold): string {
  const { assessment, loop, findings } = hold;
  const [previous, last] = [loop.rounds.at(-2), loop.rounds.at(-1)];
  const toFix = assessment.reds.filter(mustFix).length;
  const isRepeat = previous?.signature === last?.signature;
  const counts = [toFix > 0 && `${toFix} red`, findings.length > 0 && plural(findings.length, "open finding")].filter(
    Boolean,
  );
  const trend = isRepeat ? ", the same as last time" : previous?.redCount ? ` (${previous.redCount} last time)` : "";
  const closing = [
    toFix > 0 ? repairAdvice(hold) : "Undo that, or have the user approve it.",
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

/** A single hold, for what the user has to hear from the agent: a question, a correction or a loss. */
export function reportText({ receipt, findings }: Hold): string {
  const isFalseClaim = receipt.items.some(({ kind }) => kind === "false-claim");
  const rest = receipt.items.filter(({ findingId }) => !findings.some(({ id }) => id === findingId));
  return [
    "truegreen: before you finish, the user has to hear this from you.",
    ...(findings.length > 0 ? [...findingsFeedback(findings), askText(findings)] : []),
    ...(isFalseClaim ? ["Your reply claims more than the checks show. Correct it."] : []),
    ...(receipt.head.startsWith("GREEN") ? [] : ["Do not call the work green."]),
    ...(findings.length === 0 || rest.some((item) => item.kind === "false-claim" || isLoss(item))
      ? ["Put this in your reply:", shortReceipt(receipt)]
      : []),
  ].join("\n");
}

function repairAdvice({ assessment, mayOutdateTests }: Hold): string {
  const reds = assessment.reds.filter(mustFix);
  if (reds.every(({ source }) => source === "duty")) return "Do what is missing, and loosen no check.";
  return mayOutdateTests && reds.some(({ owner, source }) => owner === "regression" && source === "test")
    ? "Fix the code. Only if the task was to change what a test states, give that test the new behaviour: the user will see old → new."
    : "Fix the code, not the tests.";
}

function body({ assessment, findings, tree, recalled }: Hold, maxLines: number): string[] {
  const open = findingsFeedback(findings);
  const reds = assessment.reds.some(mustFix)
    ? redsFeedback(assessment, { tree, recalled, maxLines: Math.max(10, maxLines - open.length) })
    : [];
  return [...open, ...reds];
}

function askText(findings: readonly Finding[]): string {
  const ids = findings.slice(0, 10).map(({ id }) => id);
  return `If the change is intended, say what it is and why, and ask the user to answer "approve", or to run: truegreen approve ${ids.join(" ")}`;
}
