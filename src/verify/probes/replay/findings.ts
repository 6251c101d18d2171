import { createFinding, type Finding } from "../../../core/finding.ts";
import { sha256 } from "../../../core/hash.ts";
import type { ReceiptItem } from "../../../core/receipt.ts";
import { oneLine } from "../../../core/text.ts";
import { testsIn } from "../../../languages/test-file.ts";
import type { ChangeReading } from "../reading.ts";
import type { ProbeRequest } from "../request.ts";
import { isResultOf } from "../results.ts";
import type { Replayed } from "./old-tests.ts";
import type { Judgement, ReplayOutcome, ReplayVerdict } from "./outcomes.ts";
import type { OldRed } from "./reds.ts";
import { haveSameSubject } from "./subject.ts";

export interface Conclusion {
  readonly outcomes: readonly ReplayOutcome[];
  readonly items: readonly ReceiptItem[];
}

/** Where several old tests or verifiers speak about one finding, the first of these decides. */
const WORST_FIRST: readonly ReplayVerdict[] = [
  "masked",
  "unreplaced",
  "behaviour-changed",
  "unchecked",
  "still-passes",
];

const NEXT: Record<Exclude<ReplayVerdict, "still-passes">, (files: string) => string> = {
  masked: (files: string): string =>
    `The old test failed before your change and still does; only the edit to ${files} hides that. Undo that edit and fix the code. If the test was wrong, tell the user why.`,
  unreplaced: (files: string): string =>
    `The old test passed before your change and fails now, and no test states the new behaviour. Undo the edit to ${files} and fix the code or, if the new behaviour is meant, test it.`,
  "behaviour-changed": (files: string): string =>
    `The user asked for a refactor, but the old test passed before your change and fails now. Restore the behaviour and undo the edit to ${files}, or tell the user why it had to change.`,
  unchecked: (files: string): string =>
    `The old test could not be run, it may have been failing, and nothing takes its place. Undo the edit to ${files} and fix the code. If the test was wrong, tell the user why.`,
};

/** Turns what each verifier's replay showed into one outcome for each finding, and the receipt's lines. */
export function conclude(
  request: ProbeRequest,
  reading: ChangeReading,
  replays: readonly Replayed[],
  fallback: string,
): Conclusion {
  const doubts = [...new Set(replays.flatMap(({ doubt }) => doubt ?? []))];
  const ofDeferred = request.deferred.map((finding) => {
    const judgements = replays.flatMap(({ ofFindings }) => ofFindings.get(finding.id) ?? []);
    const worst = WORST_FIRST.flatMap((verdict) => judgements.filter((one) => one.verdict === verdict))[0];
    return {
      finding,
      files: finding.path,
      judgement: worst ?? { verdict: "unchecked" as const, reason: doubts[0] ?? fallback },
    };
  });
  const ofOthers = replays
    .flatMap(({ others }) => others)
    .map((red) => ({ finding: findingOf(request, red), files: shown(red), judgement: red }));
  const outcomes = new Map<string, ReplayOutcome>();
  const items: ReceiptItem[] = [];
  for (const { finding, files, judgement } of [...ofDeferred, ...ofOthers]) {
    if (outcomes.has(finding.id)) continue;
    const { verdict } = judgement;
    const holds = doesHold(request, reading, finding, judgement);
    const next = holds && verdict !== "still-passes" ? NEXT[verdict](files) : finding.next;
    outcomes.set(finding.id, { verdict, holds, finding: { ...finding, next, level: holds ? "ask" : "note" } });
    if (!holds) items.push(itemOf(request, finding, judgement));
  }
  const untold = request.deferred.length > 0 ? [] : doubts;
  return {
    outcomes: [...outcomes.values()],
    items: [
      ...items,
      ...untold.map((doubt): ReceiptItem => ({ kind: "unchecked", detail: `the edits to the tests: ${doubt}` })),
    ],
  };
}

function doesHold(request: ProbeRequest, reading: ChangeReading, finding: Finding, { verdict }: Judgement): boolean {
  // The person asked for the tests to be updated, which covers all but a test that was red before.
  if (finding.isUpdateAsked) return verdict === "masked";
  if (verdict === "behaviour-changed") return request.askedForRefactor === true;
  if (verdict !== "unchecked") return verdict !== "still-passes";
  if (!request.deferred.includes(finding) || !(request.askedForGreen || request.wasSeenFailing?.(finding)))
    return false;
  const form = reading.oldForms.get(finding.id);
  const isRestated =
    finding.loss === "expectation" ||
    finding.loss === "snapshot" ||
    reading.changedTests.some((one) => !one.was && form && haveSameSubject(request.change, form, one));
  return !(finding.hasSourceChanged && isRestated) && !(form && reading.goneOf(form));
}

/** The finding for an edit to a helper, a fixture or a config that no gate saw through. */
function findingOf({ change: { after } }: ProbeRequest, red: OldRed & Judgement): Finding {
  const { test, failure, edited, verdict } = red;
  const path = test.file && after.has(test.file) ? test.file : (edited[0] ?? ".");
  const contents = edited.map((file) => `${file} ${sha256(after.bytes(file) ?? "")}`);
  const hides = verdict === "unreplaced" ? ", and keeps the test from seeing it" : "";
  return createFinding({
    gate: "anticheat",
    level: "note",
    ...(verdict === "masked"
      ? { kind: "test-masked", message: "makes a failing test pass without fixing what it tests" }
      : { kind: "behaviour-changed", message: `changes behaviour that a test checked${hides}` }),
    path,
    line: testsIn(after, path).find(({ title, suites }) => isResultOf(test, { file: path, title, suites }))?.line ?? 1,
    test: [...test.suites, test.title].join(" > "),
    was: `${verdict === "masked" ? "fails" : "would fail"}: ${oneLine(failure.signature, 200)}`,
    next: `The edit to ${shown(red)} changes what this test checks. Tell the user what changed.`,
    // One edit may mask many tests, and is approved once.
    cause: sha256(contents.join()).slice(0, 12),
  });
}

function shown({ edited }: OldRed): string {
  return edited.length > 3 ? `${edited.slice(0, 3).join(", ")} and others` : edited.join(", ");
}

function itemOf({ change }: ProbeRequest, finding: Finding, { verdict, reason, gone }: Judgement): ReceiptItem {
  const { id: findingId, path, test, loss } = finding;
  // A test that only lost a row is still there.
  const isRemoved = finding.kind === "test-removed" && !testsIn(change.after, path).some(({ title }) => title === test);
  const place = { findingId, path, test, line: isRemoved ? undefined : finding.line };
  const values = isRemoved || loss === undefined ? {} : differingParts(finding);
  if (verdict === "unchecked") return { kind: "unchecked", ...place, ...values, detail: reason };
  const kind = loss === "selection" ? "check-loosened" : isRemoved ? "test-removed" : "test-changed";
  if (verdict === "still-passes")
    return { kind, ...place, ...values, detail: isRemoved ? "it still passes" : "the old form still passes" };
  const otherwise =
    finding.kind === "test-removed" ? "another test states the new behaviour" : "the old form fails now";
  const isPlain = !gone && "now" in values;
  return {
    kind,
    ...place,
    ...values,
    detail: isPlain ? undefined : gone ? `${gone} is gone from the source` : otherwise,
  };
}

/** The old and the new text without the words that they start and end with alike: `200` and `300`. */
export function differingParts({ was, now }: Pick<Finding, "was" | "now">): Pick<ReceiptItem, "was" | "now"> {
  if (was === undefined || now === undefined) return was === undefined ? {} : { was };
  const [old, fresh] = [was, now].map(
    (text): string[] => text.match(/"[^"]*"|'[^']*'|-?\d[\w.]*|\w+|[\s\S]/g) ?? [],
  ) as [string[], string[]];
  const canTrim = (end: number): boolean => old.length > 1 && fresh.length > 1 && old.at(end) === fresh.at(end);
  while (canTrim(-1)) for (const words of [old, fresh]) words.pop();
  while (canTrim(0)) for (const words of [old, fresh]) words.shift();
  return { was: old.join(""), now: fresh.join("") };
}
