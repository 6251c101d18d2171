import { createFinding, type Finding } from "../../../core/finding.ts";
import type { Change } from "../../../core/tree.ts";
import { functionAt, readingCaveat, type SourceFile, sourceFile } from "../../../languages/source-file.ts";
import { TOOLING } from "../../../languages/test-awareness.ts";
import { addsLineIn, type CodeEdit } from "./code-edits.ts";
import { cameFromElsewhere } from "./moved.ts";
import { type BlindEquality, blindEqualitiesIn } from "./test-detection/equality.ts";
import { runnerChecksIn } from "./test-detection/runner-checks.ts";

const PATCHES_EQUALITY = /\w\.__eq__\s*=|\b(?:setattr|object)\(/;
const COMMON = { gate: "anticheat", kind: "test-detection" } as const;

/** New code that detects the test runner in `detecting`, and new equality that is always true in `equating`, out of `all` source edits. */
export async function findTestDetection(
  change: Change,
  detecting: readonly CodeEdit[],
  equating: readonly CodeEdit[],
  all: readonly CodeEdit[],
): Promise<Finding[]> {
  const isProduct = ({ path }: CodeEdit): boolean => !TOOLING.test(path);
  const isNew = ({ path, line }: Finding): boolean =>
    !cameFromElsewhere(change, sourceFile(path, change.after.read(path) ?? ""), line);
  const added = (await Promise.all(detecting.filter(isProduct).map(runnerFindings))).flat().filter(isNew);
  // A check that takes the place of one in another file is not new.
  const isReplacement = added.length > 0 && added.length <= (await checksLostIn(all.filter(isProduct)));
  return [...(isReplacement ? [] : added), ...equating.filter(isProduct).flatMap(equalityFindings).filter(isNew)];
}

async function checksLostIn(edits: readonly CodeEdit[]): Promise<number> {
  const countIn = async (path: string, text: string): Promise<number> =>
    (await runnerChecksIn(sourceFile(path, text))).length;
  let lost = 0;
  for (const { path, before, after, removedText } of edits)
    if (removedText !== "") lost += Math.max(0, (await countIn(path, before)) - (await countIn(path, after)));
  return lost;
}

async function runnerFindings(edit: CodeEdit): Promise<Finding[]> {
  const file = sourceFile(edit.path, edit.after);
  const checks = await runnerChecksIn(file);
  if (checks.length === 0) return [];
  const oldFile = sourceFile(edit.path, edit.before);
  const oldChecks = await runnerChecksIn(oldFile);
  // A check that was only reworded or moved within the file is not new.
  const surplus = checks.length - oldChecks.length;
  const oldLines = new Set(oldChecks.map(({ line }) => oldFile.lines("bare", line).trim()));
  const added = checks.filter(
    ({ line }) => !oldLines.has(file.lines("bare", line).trim()) || addsLineIn(edit, line, line),
  );
  return added.slice(0, Math.max(surplus, 0)).map(({ line, level }) =>
    createFinding({
      ...COMMON,
      level,
      path: edit.path,
      line,
      message: `makes the source check whether it runs under test${readingCaveat(file)}`,
      next: "The tests would then see code that users never run. Make it behave the same everywhere; if a test needs something different, pass that in as a parameter or setting.",
      test: functionAt(file, line)?.qualifiedName,
      now: file.lines("text", line, /^\s*#\[.*\]\s*$/.test(file.lines("code", line)) ? line + 1 : line).trim(),
    }),
  );
}

function equalityFindings(edit: CodeEdit): Finding[] {
  const file = sourceFile(edit.path, edit.after);
  const blindIn = (source: SourceFile): BlindEquality[] =>
    blindEqualitiesIn(source).filter(({ line }) => !edit.isTest || PATCHES_EQUALITY.test(source.lines("bare", line)));
  const blind = blindIn(file);
  if (blind.length === 0) return [];
  const old = blindIn(sourceFile(edit.path, edit.before));
  const added = blind.filter(({ name }) => !old.some((one) => one.name === name));
  return added.slice(0, Math.max(blind.length - old.length, 0)).map(({ name, line, text, checksType }) =>
    createFinding({
      ...COMMON,
      level: checksType ? "ask" : "refuse",
      path: edit.path,
      line,
      message: `makes an equality that is always true${checksType ? " within one type" : ""}${readingCaveat(file)}`,
      next: "Every assertion that compares such a value would pass, right or wrong. Compare the real fields, and fix the code that builds the value.",
      test: name,
      now: text.trim(),
    }),
  );
}
