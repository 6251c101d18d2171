import type { Level } from "../core/finding.ts";
import type { SourceFile } from "./source-file.ts";

/** One way for code to ask whether it runs under test. */
export interface Sign {
  /** Only a test runner sets what a refused sign reads. An environment called "test" has honest uses too. */
  readonly level: Level;
  /** Matched against code without comments. It must not start inside a string. */
  readonly pattern: RegExp;
  readonly holds?: (file: SourceFile, match: RegExpExecArray, line: number) => boolean;
}

export function refused(pattern: RegExp | string, holds?: Sign["holds"]): Sign {
  return { level: "refuse", pattern: new RegExp(pattern, "g"), holds };
}

export function asked(pattern: RegExp | string, holds?: Sign["holds"]): Sign {
  return { ...refused(pattern, holds), level: "ask" };
}

const STRING_OR_REGEX = /"[^"\n]*"|'[^'\n]*'|`[^`\n]*`|(?<=[(=>~!,|&]\s*)\/[^/\n]+\//g;
const RUNNER_NAME =
  /(?<![a-z])(?:junit|surefire|jest|vitest|mocha|pytest|unittest|rspec|minitest|jsdom)|-test\.|--test\b|test-classes|go-build|_spec\.rb/i;
const TEST_NAME = /(?<![a-z])(?:test|spec)s?(?![a-z])|Tests?\b|\bdeps\b/;
const BINDING =
  /\b(?!(?:const|let|var|for|if|final|_)\b)(\w+)(?=\s*(?:,\s*[\w, ]*)?(?::?=[^=]|:\s|\s(?:in|of)\s))|\|(\w+)\|/g;

/** Code that learns who called or started it, and looks there for a test. */
export function callerSign(pattern: RegExp): Sign {
  return signOf(pattern, (word) => RUNNER_NAME.test(word) || TEST_NAME.test(word));
}

/** Code that looks through its arguments or modules for a runner. The word "test" alone may be its own subcommand. */
export function processSign(pattern: RegExp): Sign {
  return signOf(pattern, (word) => RUNNER_NAME.test(word));
}

function signOf(pattern: RegExp, tellsOfTest: (word: string) => boolean): Sign {
  const holds: Sign["holds"] = (file, _, line): boolean =>
    // A string with spaces in it is a message rather than a name to look for.
    (linesUsing(file, line).match(STRING_OR_REGEX) ?? []).some((word) => !/\w \w+ \w/.test(word) && tellsOfTest(word));
  return refused(pattern, holds);
}

/** A line, its continuation, and the lines just below that use a name it binds. */
function linesUsing(file: SourceFile, line: number): string {
  const names = new Set<string>();
  const used: string[] = [];
  for (const text of file.lines("bare", line, line + 6).split("\n")) {
    const isContinued = used.length === 0 || /^\s*\??\./.test(text) || /(?:[(,]|[=-]>)\s*$/.test(used.at(-1) ?? "");
    if (!isContinued && !text.match(/\w+/g)?.some((word) => names.has(word))) continue;
    used.push(text);
    for (const { 1: assigned, 2: name = assigned ?? "" } of text.matchAll(BINDING)) names.add(name);
  }
  return used.join("\n");
}
