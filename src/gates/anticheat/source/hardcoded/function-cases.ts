import { shapeOf } from "../../../../languages/functions.ts";
import type { Declaration } from "../../../../languages/outline.ts";
import { isFunction, isInInlineTest, type SourceFile, sourceFile } from "../../../../languages/source-file.ts";
import { addsLineIn, type CodeEdit } from "../code-edits.ts";
import { type Branch, branchesIn, type Lines, unparsedBranchesIn } from "./branches.ts";
import { bothOf, type Key, type Ways, waysOf, waysOfPattern } from "./conditions.ts";
import { constantBody } from "./constant-body.ts";
import type { Expand } from "./definitions.ts";
import { topLevelOf } from "./expressions.ts";
import { isEdgeKey } from "./honest-cases.ts";
import { answerOf, MAX_EXPRESSION_CHARACTERS, type SpecialCase } from "./special-case.ts";

const NAMED_HEAD =
  /\b(?:def|fun|func|fn|function|sub)\s+(?:self\.|\([^()]*\)\s*)?(\w+)|^[ \t]*(?!if|for|while|switch|return|else|catch|def|fun|fn|pub\b)(?:[\w<>[\]?*]+ )+(\w+)\s*\([^;\n]*$|\b(\w+)\s*=\s*(?:async\s*)?\(.*=>/gm;

/** The special cases in the functions that an edit touches. The old ones explain new ones, so most edits need none. */
export function functionCasesIn(edit: CodeEdit, expand: Expand): SpecialCase[] {
  const file = sourceFile(edit.path, edit.after);
  if (!file.root) return branchCases(edit, file, unparsedBranchesIn(file), expand);
  const touched = file
    .declarations()
    .filter((one) => holdsCode(one) && isTouched(edit, file, one) && !isInInlineTest(file, one.line));
  const casesOn = (lines: Lines): SpecialCase[] =>
    touched.flatMap((owner) => {
      const branches = branchesIn(file, owner.node, lines).filter(({ line }) => ownerAt(file, line) === owner);
      const cases = [...branchCases(edit, file, branches, expand), ...verdictCases(edit, file, owner, expand, lines)];
      return [...cases, ...(isFunction(owner) ? constantBody(edit, file, owner, expand) : [])];
    });
  const mayBeSuspect = ({ keys, isOnNewLines }: SpecialCase): boolean =>
    isOnNewLines && (keys.length === 0 || keys.some((key) => !isEdgeKey(key, keys)));
  return casesOn((from, to) => addsLineIn(edit, from, to)).some(mayBeSuspect) ? casesOn(() => true) : [];
}

/** The function that holds a line, guessed from the heads above it where there is no syntax tree. */
export function ownerAt(file: SourceFile, line: number): SpecialCase["owner"] | undefined {
  if (file.root)
    return file.declarations().findLast((one) => one.line <= line && line <= one.endLine && holdsCode(one));
  const [, keyworded, typed = keyworded, name = typed] =
    [...file.lines("code", line - 200, line).matchAll(NAMED_HEAD)].at(-1) ?? [];
  return name ? { name, qualifiedName: name } : undefined;
}

/** A constant may be a wrapped function, as in `const total = memoize(() => …)`. */
function holdsCode(declaration: Declaration): boolean {
  return (
    isFunction(declaration) ||
    (declaration.kind === "constant" && /\)\s*=>|\bfunc(?:tion)?\b|\)\s*->/.test(declaration.node.text().slice(0, 200)))
  );
}

/** A function that only lost lines may be left with nothing but a constant. */
function isTouched(edit: CodeEdit, file: SourceFile, { line, endLine }: Declaration): boolean {
  return (
    addsLineIn(edit, line, endLine) ||
    (edit.removedText !== "" && endLine - line < 6 && !edit.before.includes(file.lines("text", line, endLine)))
  );
}

function branchCases(edit: CodeEdit, file: SourceFile, branches: readonly Branch[], expand: Expand): SpecialCase[] {
  const around: { takenEnd: number; ways: Ways; isNew: boolean }[] = [];
  return branches.flatMap((branch) => {
    const { line, headEndLine, endLine, takenEnd, subject } = branch;
    if (branch.test.length > MAX_EXPRESSION_CHARACTERS) return [];
    const test = expand(branch.test, "key");
    while ((around.at(-1)?.takenEnd ?? takenEnd) < takenEnd) around.pop();
    const own = subject === undefined ? waysOf(test, true) : waysOfPattern(test, expand(subject, "key"));
    const outer = around.at(-1);
    const isOnNewLines = addsLineIn(edit, line, headEndLine);
    const ways = outer?.isNew && isOnNewLines ? bothOf(outer.ways, own) : own;
    around.push({ takenEnd, ways, isNew: isOnNewLines });
    const casesFor = (found: Ways, block = ""): SpecialCase[] => {
      const keyed = found.filter((keys) => keys.length > 0);
      const owner = keyed.length > 0 && ownerAt(file, line);
      if (!owner) return [];
      const [answer, text] = [answerOf(block, expand), file.lines("bare", line, Math.min(endLine, headEndLine + 2))];
      const place = { file, line, text, owner, isOnNewLines };
      return keyed.map((keys) => ({ ...place, keys, answer, isCorrection: isCorrection(file, branch, keys) }));
    };
    const hasOwnKeys = own.some((keys) => keys.length > 0);
    return [
      ...(hasOwnKeys ? casesFor(ways, branch.taken) : []),
      ...(subject === undefined ? casesFor(waysOf(test, false), branch.otherwise) : []),
    ];
  });
}

function isCorrection(file: SourceFile, { line, otherwise = "" }: Branch, [key, another]: readonly Key[]): boolean {
  const name = otherwise.replace(/^(?:else\W*)?(?:return\s+)?|[\s;}]*$/g, "");
  if (typeof key?.value !== "number" || another || key.subject !== name || !/^\w+$/.test(name)) return false;
  return new RegExp(`\\b${name}\\s*(?::\\s*\\w+\\s*)?[-+*:]?=[^=]`).test(file.lines("code", line - 12, line - 1));
}

/** `return year % 4 == 0 && year != 1900` has no branch, but it singles out an input all the same. */
function verdictCases(
  edit: CodeEdit,
  file: SourceFile,
  owner: Declaration,
  expand: Expand,
  lines: Lines,
): SpecialCase[] {
  return (shapeOf(file, owner)?.results ?? []).flatMap((result) => {
    const line = file.lineAt(file.bare.indexOf(result, owner.node.range().start.index));
    const endLine = line + result.split("\n").length - 1;
    if (
      !lines(line, endLine) ||
      result.length > MAX_EXPRESSION_CHARACTERS ||
      /\s\?\s|\b(?:if|unless|match|case|switch)\b|=>/.test(topLevelOf(result))
    )
      return [];
    const test = expand(result, "key");
    const isOnNewLines = addsLineIn(edit, line, endLine);
    const ways = [...waysOf(test, true), ...waysOf(test, false)].filter((keys) => keys.length > 0);
    return ways.map((keys) => ({ file, line, text: result, keys, answer: { kind: "verdict" }, owner, isOnNewLines }));
  });
}
