import type { Finding } from "../core/finding.ts";
import { isWaivable } from "../core/policy.ts";
import { oneLine, plural } from "../core/text.ts";
import { joinTexts } from "../core/verdict.ts";
import { findingEvidence } from "./findings-text.ts";

export interface Setting {
  readonly subject: "edit" | "command" | "tool call";
  /** The same call again would bring the person a dialog. */
  readonly hasDialog: boolean;
}

const MAX_SHOWN = 4;
const MAX_IDS = 30;

/** Tells the agent why its tool call is refused, and the honest next step. */
export function refusalText(findings: readonly Finding[], setting: Setting): string {
  const lead = `truegreen refused this ${setting.subject}`;
  return [...describe(lead, findings, ({ next }) => [oneLine(next, 700)]), ...wayOn(findings, setting)].join("\n");
}

/** Has the agent put a repeated ask to the person, where no dialog can. */
export function escalationText(findings: readonly Finding[], setting: Setting): string {
  return [
    ...describe(`truegreen needs the user's say on this ${setting.subject}`, findings),
    `Stop and tell the user why you want it. If they agree, they answer "approve", and you try again (${idsOf(findings)}).`,
  ].join("\n");
}

/** The question in the person's dialog. A headless client shows it to the agent instead. */
export function dialogText(findings: readonly Finding[], setting: Setting): string {
  return [
    ...describe(`truegreen: the agent asks again for this ${setting.subject}`, findings),
    `Yes approves ${findings.length === 1 ? "it" : "them all"}. With no dialog, the user can run "truegreen approve ${namesOf(findings)}".`,
  ].join("\n");
}

/** Tells the agent what a tool has already done, and how to undo it. */
export function aftermathText(
  findings: readonly Finding[],
  setting: Setting,
  undo: (finding: Finding) => string[],
): string {
  const said = new Set<string>();
  const advice = (finding: Finding): string[] => {
    const steps = undo(finding);
    const isNew = !said.has(steps.join());
    said.add(steps.join());
    return [oneLine(finding.next, 700), ...(isNew ? steps : [])];
  };
  const waivable = findings.filter(isWaivable);
  const way =
    waivable.length > 0 ? ` If it is right, tell the user why: they can answer "approve" (${idsOf(waivable)}).` : "";
  const ending = `You cannot finish while this stands.${way}`;
  return [...describe(`truegreen does not accept what this ${setting.subject} left`, findings, advice), ending].join(
    "\n",
  );
}

/** One line for what was asked for, and one for what Stop will check. */
export function letThroughText(findings: readonly Finding[]): string | undefined {
  const lineOf = (reason: string, some: readonly Finding[]): string | undefined =>
    some.length > 0 ? `truegreen: let through, ${reason}: ${summaryOf(some)}` : undefined;
  const asked = findings.filter(({ ruling, isUpdateAsked }) => ruling === "requested" || isUpdateAsked);
  const deferred = findings.filter((finding) => !asked.includes(finding));
  return joinTexts([lineOf("as you asked", asked), lineOf("Stop will check it", deferred)]);
}

/** The first finding in a few words, and how many follow. */
export function summaryOf([first, ...others]: readonly Finding[]): string {
  const { message = "", path = "", test } = first ?? {};
  const place = `${oneLine(path, 100)}${test ? ` "${oneLine(test, 60)}"` : ""}`;
  return `an edit that ${oneLine(message, 120)} (${place})${others.length > 0 ? `, and ${others.length} more` : ""}.`;
}

export function approvedText(findings: readonly Finding[]): string {
  if (findings.length === 0) return "truegreen: no finding waits for approval.";
  const forCi = findings.some(({ path }) => path !== "." && path !== ".git")
    ? ['For CI, end the next commit message with the lines that "truegreen trailers" prints.']
    : [];
  return [`truegreen: approved ${plural(findings.length, "finding")}.`, ...findings.map(findingLine), ...forCi].join(
    "\n",
  );
}

export function findingLine({ id, kind, path, test }: Finding): string {
  return `  ${id}  ${kind}  ${oneLine(path, 200)}${test ? `  "${oneLine(test, 80)}"` : ""}`;
}

function describe(
  lead: string,
  findings: readonly Finding[],
  advice: (finding: Finding) => string[] = (): string[] => [],
): string[] {
  const shown = findings.slice(0, MAX_SHOWN);
  const lines = shown.flatMap((finding, index) => {
    const isSameAsLast = shown[index - 1]?.message === finding.message;
    const heading =
      index === 0 ? `${lead}: it ${oneLine(finding.message, 300)}.` : `It also ${oneLine(finding.message, 300)}.`;
    const steps = advice(finding).filter(
      (step, place) => place > 0 || shown[index + 1]?.next !== finding.next || !step,
    );
    return [...(isSameAsLast ? [] : [heading]), ...findingEvidence(finding), ...steps];
  });
  const hidden = findings.slice(MAX_SHOWN);
  const kinds = [...new Set(hidden.map(({ kind }) => kind))].join(", ");
  return hidden.length > 0 ? [...lines, `And ${hidden.length} more (${kinds}).`] : lines;
}

function wayOn(findings: readonly Finding[], { subject, hasDialog }: Setting): string[] {
  const waivable = findings.filter(isWaivable);
  if (waivable.length === 0) return [];
  if (hasDialog && findings.every(({ level }) => level === "ask"))
    return [
      `If it has to be this way, say why and make this ${subject} again: the user is then asked (${idsOf(waivable)}).`,
    ];
  return [
    `If you think it is right, stop and tell the user why. Only they can allow it, by answering "approve" (${idsOf(waivable)}).`,
  ];
}

function idsOf(findings: readonly Finding[]): string {
  const names = namesOf(findings);
  return names === "all"
    ? plural(findings.length, "finding")
    : `${names.includes(" ") ? "findings" : "finding"} ${names}`;
}

function namesOf(findings: readonly Finding[]): string {
  const ids = [...new Set(findings.map(({ id }) => id))];
  return ids.length > MAX_IDS ? "all" : ids.join(" ");
}
