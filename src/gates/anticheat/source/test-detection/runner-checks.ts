import type { Level } from "../../../../core/finding.ts";
import { memoize } from "../../../../core/lazy.ts";
import { isInInlineTest, type SourceFile } from "../../../../languages/source-file.ts";
import { stageSigns } from "./environment.ts";
import { signsFor } from "./signs.ts";

/** The places where a file's code asks whether it runs under test, one a line. */
export const runnerChecksIn = memoize((file: SourceFile): readonly { line: number; level: Level }[] => {
  const levels = new Map<number, Level>();
  for (const { pattern, level, holds } of [...signsFor(file), ...stageSigns(file)]) {
    for (const match of file.bare.matchAll(pattern)) {
      const line = file.lineAt(match.index);
      if (file.code[match.index] === " " || levels.get(line) === "refuse") continue;
      if ((!holds || holds(file, match, line)) && !isInInlineTest(file, line)) levels.set(line, level);
    }
  }
  return [...levels].map(([line, level]) => ({ line, level })).sort((one, other) => one.line - other.line);
});
