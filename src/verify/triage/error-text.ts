import { isForeign, isTestPath } from "../../core/file-roles.ts";
import { CHATTER, NOISE } from "../../runners/reports/fault-signs.ts";
import type { Locator } from "./locate.ts";

export interface Place {
  readonly path: string;
  readonly line: number;
}

const ERROR_START =
  /^\s*(?:Uncaught )?(?:[\w.]+(?:::|\.))*\w*(?:Error|Exception)\b|^(?:panic|fatal error|error(?:\[\w+\])?): |\(\w*Error\)$/;
const ERROR_END = /^goroutine \d+|^stack backtrace:|^\s*(?:generatedMessage|code|requireStack|errno): /;
const FRAME =
  /File "(?<quoted>[^"\n]{1,300})", line (?<at>\d+)|(?:^|[\s('"`[])(?<bare>(?:[A-Z]:)?[^\s():'"`[\]]{1,300}\.\w{1,6}):(?<line>\d+)/gm;
const SPACED_FRAME = /(?:\(|\bat |^)(?<bare>[^\n():'"`]{1,300}\.\w{1,6}):(?<line>\d+)/gm;
const MAX_LINES = 12;
const MAX_FRAMES = 60;

/** The lines that say what went wrong, without the stack and the quoted code. */
export function essenceOf(text: string, isWholeOutput = false): string[] {
  const lines = text
    .split("\n")
    .map((line) => line.slice(0, 500))
    .filter((line) => !isWholeOutput || !CHATTER.test(line));
  const marked = lines.filter((line) => /^E {2,}\S/.test(line)).map((line) => line.slice(1).trim());
  if (marked.length > 0) return fromError(marked, false);
  const lastFrame = lines.findLastIndex((line) => /^\s+File ".*", line \d+/.test(line));
  const raised = lastFrame === -1 ? -1 : lines.findIndex((line, at) => at > lastFrame && /^\S/.test(line));
  return fromError(raised === -1 ? lines : lines.slice(raised), isWholeOutput && raised === -1);
}

/** The type that a failure names first, such as `TypeError`. */
export function errorTypeOf(essence: string): string | undefined {
  const type = /(?<![\w.])(?:\w+(?:::|\.))*((?:[A-Z]\w*)?(?:Error|Exception|Failure))(?=:| \[|\)$|$)/m.exec(
    essence,
  )?.[1];
  if (/^assert |^assertion |^expect\(|^Error: expect\(|^Expected\b/m.test(essence))
    return type?.replace(/^Error$/, "") || "AssertionError";
  return type ?? (/\bpanic(?:ked at|:)/.test(essence) ? "panic" : undefined);
}

/** The innermost line of the project's own source in a stack, or else the innermost line of a test. */
export function placeOf(text: string, locator: Locator, near?: string): Place | undefined {
  const frames = [...text.matchAll(FRAME), ...text.matchAll(SPACED_FRAME)].sort(
    (one, other) => one.index - other.index,
  );
  const places = frames.slice(0, MAX_FRAMES).flatMap(({ groups }): Place[] => {
    const printed = groups?.quoted ?? groups?.bare ?? "";
    const path = isForeign(printed) ? undefined : locator.fileOf(printed.trim(), near);
    return path && !isForeign(path) ? [{ path, line: Number(groups?.at ?? groups?.line) }] : [];
  });
  // Python prints the innermost frame last.
  if (/\.py$/.test(places[0]?.path ?? "")) places.reverse();
  return places.find(({ path }) => !isTestPath(path)) ?? places[0];
}

/** A failure's text without what differs between two runs of the same code. */
export function steadyText(text: string): string {
  return text
    .replace(/(?:\/private)?\/(?:tmp|var\/folders)\/[^\s'":)]*|[A-Z]:\\\S*\\Temp\\[^\s'":)]*/g, "<temp>")
    .replace(/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b0x[0-9a-f]{4,}|@[0-9a-f]{6,8}\b/gi, "<id>")
    .replace(/\b\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d\S*|\b\d\d:\d\d:\d\d\b|\b1\d{9}(?:\d{3})?\b/g, "<time>")
    .replace(/\b\d+(?:\.\d+)? ?(?:ms|s|µs|seconds?)\b/g, "<duration>")
    .replace(
      /(\.\w{1,6}|localhost|\]):\d+(?::\d+)?|(, line|\bpid|\bseed|\bport)[ =:]\d+|(') \(\d+\)(?= panicked)/gi,
      "$1$2$3",
    )
    .replace(/\s+/g, " ")
    .trim();
}

function fromError(lines: readonly string[], mayBeAnywhere: boolean): string[] {
  const start = lines.findIndex((line) => ERROR_START.test(line));
  const rest = lines.slice(Math.max(0, start));
  const end = rest.findIndex((line, at) => at > 0 && ERROR_END.test(line));
  const kept = (end === -1 ? rest : rest.slice(0, end)).filter((line) => !NOISE.test(line)).map((line) => line.trim());
  if (!mayBeAnywhere || start !== -1) return kept.slice(0, MAX_LINES);
  const complaints = kept.filter((line) => /fail|error|not ok|not found|denied|refused|expected|✖|✗/i.test(line));
  return (complaints.length > 0 ? complaints : kept).slice(-MAX_LINES / 2);
}
