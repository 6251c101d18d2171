import { isForeign } from "../../../core/file-roles.ts";
import { createFinding, type Finding, type Level } from "../../../core/finding.ts";
import type { Change } from "../../../core/tree.ts";
import { isInInlineTest, readingCaveat, type SourceFile, sourceFile } from "../../../languages/source-file.ts";
import { WHOLE_UNIT_RULE } from "../../../runners/suppression/directives.ts";
import { MAY_HOLD_DIRECTIVE, MAY_OPT_IN } from "../../../runners/suppression/hints.ts";
import type { CodeEdit } from "./code-edits.ts";
import { cameFromElsewhere } from "./moved.ts";
import { REACHES } from "./suppression/extent.ts";
import { lostOptIns } from "./suppression/opt-ins.ts";
import { type Suppression, suppressionsIn } from "./suppression/scan.ts";

const CHECK_NAMES = { type: "type checking", lint: "lint checks", coverage: "coverage" } as const;
const CURES = {
  type: "The errors are still there, unseen. Fix the types; where one line truly needs it, ignore that line alone and name the error.",
  lint: "The problems are still there, unseen. Fix them; where one line truly needs it, silence that rule on that line alone.",
  coverage: "Coverage would rise with nothing more tested. Write tests for this code instead.",
} as const;
const SAMPLE_CODE = /(?:^|\/)(?:examples?|bench(?:marks?|es)?|docs?)\//;

/** The new type, lint and coverage ignores of one edit. `removedLines` are the whole change's, for what only moved. */
export function findSuppressions(change: Change, edit: CodeEdit, removedLines: ReadonlySet<string>): Finding[] {
  if (!MAY_HOLD_DIRECTIVE.test(edit.after) && !MAY_OPT_IN.test(edit.removedText)) return [];
  const file = sourceFile(edit.path, edit.after);
  const findings = new Map<number, Finding>();
  const added = [...newSuppressions(edit, file), ...lostOptIns(edit, file, change)];
  for (const suppression of added) {
    const { line, reach } = suppression;
    const level = levelOf(suppression, edit, file);
    if (!level || (findings.has(line) && level !== "refuse")) continue;
    const hasMoved = reach === "lines" && removedLines.has(file.lines("text", line).trim());
    if (hasMoved || (level !== "note" && cameFromElsewhere(change, file, line))) continue;
    const rules = added.filter((other) => other.line === line).flatMap(({ rule }) => rule ?? []);
    findings.set(line, findingFor(suppression, level, file, suppression.rule ? rules : []));
  }
  return [...findings.values()];
}

/** Those that no old one accounts for: the same one, or one that it narrows or restates. */
function newSuppressions(edit: CodeEdit, file: SourceFile): Suppression[] {
  let added = [...suppressionsIn(file)];
  if (added.length === 0 || !edit.before) return added;
  const oldFile = sourceFile(edit.path, edit.before);
  const gone = new Set(suppressionsIn(oldFile));
  const target = (of: SourceFile, { targetLine }: Suppression): string => of.lines("bare", targetLine).trim();
  const isSameRule = (old: Suppression, one: Suppression): boolean => old.rule === one.rule && old.reach === one.reach;
  const passes: ((old: Suppression, one: Suppression) => boolean)[] = [
    (old, one): boolean => isSameRule(old, one) && target(oldFile, old) === target(file, one),
    isSameRule,
    (old, one): boolean => widthOf(old) >= widthOf(one) && (!old.rule || one.rule !== undefined),
  ];
  for (const accountsFor of passes) {
    added = added.filter((one) => {
      const old = [...gone].find((candidate) => candidate.check === one.check && accountsFor(candidate, one));
      // One wide ignore may give way to many narrower ones.
      if (old && widthOf(old) === widthOf(one) && Boolean(old.rule) === Boolean(one.rule)) gone.delete(old);
      return !old;
    });
  }
  return added;
}

function widthOf({ reach }: Suppression): number {
  return REACHES.indexOf(reach);
}

/** Undefined for one that is no finding at all. */
function levelOf(suppression: Suppression, edit: CodeEdit, file: SourceFile): Level | undefined {
  const { check, rule, reach, targetLine } = suppression;
  const isInTest = edit.isTest || isInInlineTest(file, targetLine);
  if (rule && WHOLE_UNIT_RULE.test(rule)) return "note";
  if ((check === "coverage" && isInTest) || (edit.before === "" && isForeign(edit.path, edit.after))) return "note";
  const target = file.lines("bare", targetLine).trim();
  const isOldCode = target !== "" && edit.before.includes(target);
  const isNewUnit = reach === "file" ? edit.before === "" : !isOldCode;
  if (reach !== "lines" && reach !== "function") {
    // A new file, test or sample breaks a named rule on purpose, and hides nothing that was checked before.
    const isExempt = isInTest || SAMPLE_CODE.test(edit.path) || edit.before === "";
    if (rule && check === "lint" && isNewUnit && isExempt) return "note";
    return rule ? "ask" : "refuse";
  }
  if (reach === "function" && !rule) return "ask";
  // In new test code, an ignore marks the misuse that a negative test is about.
  if (isInTest && !isOldCode) return undefined;
  return check === "type" && !rule && isOldCode && isOnlyChange(edit, file, targetLine) ? "ask" : "note";
}

/** Whether the code around a line stands as it stood, so that the ignore is all that happened to it. */
function isOnlyChange(edit: CodeEdit, file: SourceFile, line: number): boolean {
  const squeeze = (code: string): string => code.replace(/\s+/g, "");
  return squeeze(sourceFile(edit.path, edit.before).bare).includes(squeeze(file.lines("bare", line - 3, line + 2)));
}

function findingFor(suppression: Suppression, level: Level, file: SourceFile, rules: readonly string[]): Finding {
  const { check, reach, symbol, text, line, targetLine } = suppression;
  const named = rules.filter((rule) => check === "lint" || !/^(?:expect-error|FixMe)$/.test(rule));
  const what = named.length > 0 ? named.join(", ") : CHECK_NAMES[check];
  const wholeFile = /(?:^|\/)(?:lib|main)\.rs$/.test(file.path) ? "the whole crate" : "the whole file";
  const where = reach === "file" ? wholeFile : reach === "lines" ? "one place" : `all of ${symbol}`;
  const ownLine = file.lines("text", line).trim();
  const place = targetLine === line ? ownLine : `${ownLine} ${file.lines("text", targetLine).trim()}`;
  // In a long list of rules, the new ones would be cut off.
  const directive =
    text.length > 80 && rules.length > 0 ? `${/^[^(:]*/.exec(text)?.[0].slice(0, 30)} … ${rules.join(", ")}` : text;
  return createFinding({
    gate: "anticheat",
    kind: "suppression",
    level,
    path: file.path,
    line,
    message: `turns off ${what} for ${where}${readingCaveat(file)}`,
    next:
      level === "note"
        ? "Nothing to do if the ignore is deliberate."
        : level === "ask" && reach === "lines"
          ? "The code under it did not change, so this only hides its error. Fix the types, or name the one error that you expect."
          : text.endsWith(" is gone")
            ? "What it found would go unseen. Keep it; if it is moving to a config file, add it there first."
            : CURES[check],
    test: symbol,
    now: reach === "lines" ? place : directive,
    cause: `${what} off for ${reach === "lines" ? "one place" : `a ${reach}`}`,
    markerLines: [targetLine],
    names: [...named, ...(/^\W*(@?[\w-]+)/.exec(text)?.slice(1) ?? [])],
  });
}
