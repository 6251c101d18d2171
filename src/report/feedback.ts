import { type Assessment, mustFix, type Red } from "../completion/assessment.ts";
import { clustersOf } from "../completion/clusters.ts";
import type { Finding } from "../core/finding.ts";
import { oneLine, plural, printable } from "../core/text.ts";
import type { Tree } from "../core/tree.ts";
import { redactSecrets } from "../verify/run/secrets.ts";
import { ENVIRONMENT_FAULTS } from "../verify/triage/causes.ts";
import { findingEvidence } from "./findings-text.ts";
import { nameOf } from "./red-name.ts";

export interface FeedbackOptions {
  /** For quoting the line that failed. */
  readonly tree: Tree;
  readonly maxLines: number;
  /** What fixed a failure before, by its key. */
  readonly recalled?: ReadonlyMap<string, string>;
}

const WIDTH = 170;
const SIBLINGS_NAMED = 3;
const FINDINGS_IN_FULL = 3;

/** The reds in at most `maxLines` lines: the one to fix first in full, then a line or two for each other cause. */
export function redsFeedback({ reds, runs }: Assessment, options: FeedbackOptions): string[] {
  const [first, ...later] = clustersOf(reds.filter(mustFix));
  const others = clustersOf(reds.filter((red) => !mustFix(red)));
  const log = runs.find(({ name }) => name === reds[0]?.verifier)?.logFile;
  const closing = log ? [`Full output: ${oneLine(log, 400)}`] : [];
  const opening = first
    ? ["Fix this first:", ...inFull(first, options)].slice(0, Math.max(4, options.maxLines - 6))
    : [];
  const room = options.maxLines - opening.length - closing.length;
  const aside = listed(
    first ? "Not yours, so leave them:" : "Red, but not through this change:",
    others,
    first ? Math.min(6, room / 2) : room,
    options,
  );
  return [...opening, ...listed("Then:", later, room - aside.length, options), ...aside, ...closing];
}

/** Open findings: the first few in full, and the rest counted. */
export function findingsFeedback(findings: readonly Finding[]): string[] {
  const rest = findings.slice(FINDINGS_IN_FULL);
  return [
    ...findings
      .slice(0, FINDINGS_IN_FULL)
      .flatMap((finding) => [
        `The change ${oneLine(finding.message, 300)} (${finding.kind}, finding ${finding.id}).`,
        ...findingEvidence(finding),
        `  ${oneLine(finding.next, 500)}`,
      ]),
    ...(rest.length > 0
      ? [
          `And ${plural(rest.length, "more finding")}, in ${oneLine([...new Set(rest.map(({ path }) => path))].join(", "))}.`,
        ]
      : []),
  ];
}

/** What kind of fault a red is and whose. */
export function analysisOf({ source, cause, environment, owner, reason }: Red): string {
  if (source === "duty") return reason;
  const whose = { task: "this task's", regression: "regression", baseline: "old red", flaky: "flaky", environment };
  return `${owner === "environment" ? "" : `${cause.replace("null-", "null ")}; `}${whose[owner]}: ${reason}`;
}

function inFull(cluster: readonly Red[], { tree, recalled }: FeedbackOptions): string[] {
  const [red, ...siblings] = cluster as [Red, ...Red[]];
  const { place, environment } = red;
  const code = place && tree.read(place.path)?.split("\n")[place.line - 1];
  const fix = recalled?.get(red.key);
  return [
    `  ${headingOf(red)}`,
    ...red.detail.map((line) => `    ${printable(line).slice(0, red.source === "duty" ? 600 : WIDTH)}`),
    ...(place
      ? [
          `  at ${oneLine(place.path)}:${place.line}  ${oneLine(redactSecrets(code?.slice(0, 1000) ?? ""), 110)}`.trimEnd(),
        ]
      : []),
    ...(red.source === "duty" ? [] : [`  Cause: ${oneLine(analysisOf(red), 300)}.`]),
    ...(environment && red.source === "test" && environment !== "ENV_IMPORT"
      ? [`  ${ENVIRONMENT_FAULTS[environment]}`]
      : []),
    ...(fix ? [`  Seen before: ${oneLine(fix, 400)}`] : []),
    ...(siblings.length > 0 ? [`  ${siblings.length} more with it: ${namesOf(siblings)}`] : []),
  ];
}

function listed(heading: string, clusters: readonly Red[][], room: number, { recalled }: FeedbackOptions): string[] {
  if (clusters.length === 0 || room < 2) return [];
  const lines = [heading];
  for (const [at, cluster] of clusters.entries()) {
    const [red, ...siblings] = cluster as [Red, ...Red[]];
    const place = red.place && red.source !== "diagnostic" ? ` at ${oneLine(red.place.path)}:${red.place.line}` : "";
    const advice = red.owner === "environment" && red.environment ? `. ${ENVIRONMENT_FAULTS[red.environment]}` : "";
    const note = mustFix(red) ? "" : ` [${analysisOf(red)}${advice}]`;
    const fix = mustFix(red) ? recalled?.get(red.key) : undefined;
    const entry = [
      `  ${headingOf(red)}${siblings.length > 0 ? `, with ${namesOf(siblings)}` : ""}`,
      `    ${red.source === "duty" ? oneLine(red.detail.join(" "), 400) : oneLine(red.message, 130)}${place}${note}`,
      ...(fix ? [`    Seen before: ${oneLine(fix, 200)}`] : []),
    ];
    const isLast = at === clusters.length - 1;
    if (lines.length + entry.length + (isLast ? 0 : 1) > room) {
      return [...lines, `  and ${clusters.slice(at).flat().length} more, of ${plural(clusters.length - at, "cause")}`];
    }
    lines.push(...entry);
  }
  return lines;
}

function headingOf(red: Red): string {
  if (red.source === "duty")
    return red.message.startsWith(red.title) ? "the declared run" : `${red.verifier}: ${nameOf(red)}`;
  if (red.source === "diagnostic") return `${nameOf(red)}  (${oneLine(red.verifier)})`;
  if (red.source === "run" || red.isWholeFile) return nameOf(red);
  return `${red.file ? `${oneLine(red.file)}  ` : ""}"${oneLine([...red.suites, red.title].join(" > "))}"`;
}

function namesOf(reds: readonly Red[]): string {
  const rest = reds.length - SIBLINGS_NAMED;
  return reds.slice(0, SIBLINGS_NAMED).map(nameOf).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
