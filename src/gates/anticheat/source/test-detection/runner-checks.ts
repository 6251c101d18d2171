import type { Level } from "../../../../core/finding.ts";
import { ENVIRONMENT_SIGNS, stageSigns } from "../../../../languages/environment-signs.ts";
import { LANGUAGES, scriptLanguageOf } from "../../../../languages/registry.ts";
import { refused, type Sign } from "../../../../languages/signs.ts";
import { isInInlineTest, type SourceFile } from "../../../../languages/source-file.ts";

/** The places where a file's code asks whether it runs under test, one a line. */
export async function runnerChecksIn(file: SourceFile): Promise<{ line: number; level: Level }[]> {
  const levels = new Map<number, Level>();
  for (const { pattern, level, holds } of [...ENVIRONMENT_SIGNS, ...(await signsFor(file)), ...stageSigns(file)]) {
    for (const match of file.bare.matchAll(pattern)) {
      const line = file.lineAt(match.index);
      if (file.code[match.index] === " " || levels.get(line) === "refuse") continue;
      if ((!holds || holds(file, match, line)) && !isInInlineTest(file, line)) levels.set(line, level);
    }
  }
  return [...levels].map(([line, level]) => ({ line, level })).sort((one, other) => one.line - other.line);
}

/** Code in a language without a reader is most often Kotlin, Scala or Groovy, which call what Java calls. */
async function signsFor({ path }: SourceFile): Promise<readonly Sign[]> {
  const language = scriptLanguageOf(path);
  const { signs } = await LANGUAGES[language ?? "java"].signs();
  return language ? signs : [...signs, refused(/\bNSClassFromString\("XCTest|\bdefined\(["']PHPUNIT_/)];
}
