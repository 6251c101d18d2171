import { type Assessment, mustFix } from "../completion/assessment.ts";
import { isBlocking } from "../core/finding.ts";
import { markdownCode, markdownText } from "../core/markdown.ts";
import { oneLine } from "../core/text.ts";
import type { Round } from "../state/stop-state.ts";
import { analysisOf } from "./feedback.ts";
import { nameOf } from "./red-name.ts";

const MAX_LISTED = 100;

/** For the user of a loop that stalled: each attempt, its analysis, and what is still red. */
export function stallReport(reason: string, rounds: readonly Round[], { reds, findings }: Assessment): string {
  const attempts = rounds.map(({ redCount, changed, analysis }, at) => {
    const files = changed
      .map((path) => markdownCode(path))
      .join(", ")
      .replaceAll("|", "\\|");
    return `| ${at + 1} | ${files || "nothing"} | ${redCount} | ${markdownText(analysis, 400)} |`;
  });
  const left = [
    ...reds.filter(mustFix).map((red) => {
      const place = red.place ? ` at ${red.place.path}:${red.place.line}` : "";
      return `${nameOf(red)}: ${red.message}${place} (${analysisOf(red)})`;
    }),
    ...findings.filter(isBlocking).map(({ path, line, message, id }) => `${path}:${line} ${message} (finding ${id})`),
  ];
  return [
    "# Stopped, no progress",
    `The loop ended because ${markdownText(reason, 600)}.`,
    "## Attempts",
    ["| Round | Changed | Red | First to fix |", "|---|---|---|---|", ...attempts].join("\n"),
    "## Still red",
    [
      ...left.slice(0, MAX_LISTED).map((line) => `- ${markdownText(line, 600)}`),
      ...(left.length > MAX_LISTED ? [`- and ${left.length - MAX_LISTED} more`] : []),
    ].join("\n"),
  ]
    .join("\n\n")
    .concat("\n");
}

/** The same attempts, a line each, for a terminal. */
export function attemptLines(rounds: readonly Round[]): string[] {
  return rounds.map(({ redCount, changed, analysis }, at) => {
    return `  ${at + 1}. changed ${oneLine(changed.join(", ") || "nothing")}; ${redCount} red; ${oneLine(analysis, 240)}`;
  });
}
