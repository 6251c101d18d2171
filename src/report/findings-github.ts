import type { Finding, Level } from "../core/finding.ts";
import { oneLine } from "../core/text.ts";
import { findingEvidence } from "./findings-text.ts";

const COMMANDS: Record<Level, string> = { refuse: "error", ask: "warning", note: "notice" };

/** GitHub shows this many errors, warnings and notices of one step, and drops the rest. */
const MAX_PER_LEVEL = 10;

/** Workflow commands that make GitHub Actions show each finding at its line. Those past its limit are plain lines. */
export function annotations(findings: readonly Finding[], notices: readonly string[]): string[] {
  const counts = { refuse: 0, ask: 0, note: 0 };
  return [
    ...notices.map((text) =>
      ++counts.note <= MAX_PER_LEVEL ? `::notice title=truegreen::${escapeData(text)}` : logLine(text),
    ),
    ...findings.map((finding) => {
      const { id, kind, level, path, line, message } = finding;
      if (++counts[level] <= MAX_PER_LEVEL) return findingAnnotation(finding);
      return logLine(`${level} ${kind}: ${path}:${line}: it ${message} (finding ${id})`);
    }),
  ];
}

function findingAnnotation(finding: Finding): string {
  const { id, kind, level, path, line, message, next, waiver } = finding;
  const title = `truegreen: ${kind} (${level}, finding ${id})`;
  const body = [`It ${oneLine(message, 300)}.`, ...findingEvidence(finding), oneLine(waiver ?? next, 600)];
  const place = `file=${escapeProperty(path)},line=${Math.max(1, line)},title=${escapeProperty(title)}`;
  return `::${COMMANDS[level]} ${place}::${escapeData(body.join("\n"))}`;
}

/** The runner takes `::` at the start of a line for a command, and `##[` anywhere in it. */
function logLine(text: string): string {
  return `truegreen: ${oneLine(text, 600).replaceAll("##[", "## [")}`;
}

function escapeData(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent);
}

function escapeProperty(text: string): string {
  return text.replace(/[%\r\n:,]/g, encodeURIComponent);
}
