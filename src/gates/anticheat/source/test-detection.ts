import { createFinding, type Finding } from "../../../core/finding.ts";
import type { Change } from "../../../core/tree.ts";
import { functionAt, readingCaveat, type SourceFile, sourceFile } from "../../../languages/source-file.ts";
import { addsLineIn, type CodeEdit } from "./code-edits.ts";
import { cameFromElsewhere } from "./moved.ts";
import { type BlindEquality, blindEqualitiesIn } from "./test-detection/equality.ts";
import { runnerChecksIn } from "./test-detection/runner-checks.ts";

/** Build scripts and tool settings, whose job it is to know about the tests. */
const TOOLING =
  /(?:^|\/)(?:[\w.-]*\.(?:config|conf|setup|workspace)\.\w+|\.\w+rc\.\w+|(?:gulp|grunt|nox|mage)file\.\w+|setup\.py|build\.rs|setupTests\.\w+|[^/]*\.(?:rake|gradle\.kts))$|^(?:scripts|tools|config\/(?:environments|initializers)|\.[\w-]+)\/|(?:^|\/)(?:__mocks__|test[-_]?(?:utils?|helpers?|support|data|kit)|pytest_\w+|rspec|minitest)(?:\/|\.\w+$)/i;
const PATCHES_EQUALITY = /\w\.__eq__\s*=|\b(?:setattr|object)\(/;
const COMMON = { gate: "anticheat", kind: "test-detection" } as const;

/** New code that detects the test runner in `detecting`, and new equality that is always true in `equating`, out of `all` source edits. */
export function findTestDetection(
  change: Change,
  detecting: readonly CodeEdit[],
  equating: readonly CodeEdit[],
  all: readonly CodeEdit[],
): Finding[] {
  const findIn = (edits: readonly CodeEdit[], find: typeof runnerFindings): Finding[] =>
    edits.flatMap((edit) => {
      const file = sourceFile(edit.path, edit.after);
      return find(edit, file).filter(({ line }) => !cameFromElsewhere(change, file, line));
    });
  const isProduct = ({ path }: CodeEdit): boolean => !TOOLING.test(path);
  const added = findIn(detecting.filter(isProduct), runnerFindings);
  // A check that takes the place of one in another file is not new.
  const isReplacement = added.length > 0 && added.length <= checksLostIn(all.filter(isProduct));
  return [...(isReplacement ? [] : added), ...findIn(equating.filter(isProduct), equalityFindings)];
}

function checksLostIn(edits: readonly CodeEdit[]): number {
  const countIn = (path: string, text: string): number => runnerChecksIn(sourceFile(path, text)).length;
  return edits
    .filter(({ removedText }) => removedText !== "")
    .reduce((lost, { path, before, after }) => lost + Math.max(0, countIn(path, before) - countIn(path, after)), 0);
}

function runnerFindings(edit: CodeEdit, file: SourceFile): Finding[] {
  const checks = runnerChecksIn(file);
  if (checks.length === 0) return [];
  const oldFile = sourceFile(edit.path, edit.before);
  // A check that was only reworded or moved within the file is not new.
  const surplus = checks.length - runnerChecksIn(oldFile).length;
  const oldLines = new Set(runnerChecksIn(oldFile).map(({ line }) => oldFile.lines("bare", line).trim()));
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

function equalityFindings(edit: CodeEdit, file: SourceFile): Finding[] {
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
