import { isDiscoveredTest } from "../../core/file-roles.ts";
import type { ReceiptItem, ReceiptPart } from "../../core/receipt.ts";
import type { Change } from "../../core/tree.ts";
import { type ChangedFunction, changedFunctions } from "../../languages/changes.ts";
import { shapeOf } from "../../languages/functions.ts";
import { outlineOf } from "../../languages/outline.ts";
import { readerOf } from "../../languages/readers.ts";
import { manifestOf } from "../../languages/registry.ts";
import { bareText, findKinds, functionAt, type SourceFile, sourceFile } from "../../languages/source-file.ts";
import { testsIn } from "../../languages/test-file.ts";
import { branchesIn } from "./source/hardcoded/branches.ts";
import { isConstant } from "./source/hardcoded/expressions.ts";
import { changedTests } from "./tests/fates.ts";

const ABSTRACT_MARK =
  /abstract|overload|subclass|overrid(?:den|e (?:this|in|me))|must (?:be )?implement|unsupported |not supported/i;
const ABSTRACT_CLASS = /Base|Abstract|Interface|Mixin|Protocol|\bABC|\b(?:abstract|module)\b/;
const STAND_IN_DATA =
  /^[\w.@]*(?:sample|mock|fake|dummy|stub|demo|fallback|default|placeholder)\w*(?:\(.*\)|\[.*\])?$/is;
const MAX_SEARCHED = 20;

/**
 * The few sure signs, from reading alone, that work only looks done.
 * A `swallowed-error` is a candidate: it matters only where a failing test ran into it.
 */
export function hollowWork(change: Change): ReceiptPart {
  const functions = changedFunctions(change);
  return {
    items: [
      ...functions.flatMap((changed) => placeholderIn(changed, change)),
      ...functions.flatMap((changed) => swallowedErrorsIn(changed, change)),
      ...functions.flatMap((changed) => cannedAnswersIn(changed, change)),
      ...idleTests(change),
      ...change.paths.flatMap((path) => emptyTestFile(path, change)),
    ],
  };
}

/** A body that does nothing but say that it is not written yet, and did not say so before. */
function placeholderIn(changed: ChangedFunction, { before, after }: Change): ReceiptItem[] {
  const { path, name, qualifiedName, line, endLine } = changed;
  const isPlaceholder = (text: string): boolean => {
    const file = sourceFile(path, text);
    const namesakes = file.declarations().filter((one) => one.qualifiedName === qualifiedName);
    const declaration = namesakes.find((one) => one.line === line) ?? namesakes[0];
    const [only, more] = (declaration && shapeOf(file, declaration)?.statements) ?? [];
    if (more !== undefined) return false;
    if (only !== undefined && !/^(?:pass|\.\.\.|return(?: None| null| nil| undefined)?;?)$/.test(only))
      return readerOf(path)?.hollow.placeholder.test(only) === true;
    return /(?:\/\/|#|\/\*)\W*(?:todo|fixme)\W+(?:implement|fill in|write)/i.test(declaration?.node.text() ?? "");
  };
  const file = sourceFile(path, after.read(path) ?? "");
  if (agreesWithAnything(changed, file))
    return [{ kind: "placeholder", path, line, endLine, function: name, detail: "it always returns true" }];
  if (!isPlaceholder(file.text) || (!changed.isNew && isPlaceholder(before.read(path) ?? ""))) return [];
  return isAbstract(changed, file, after) ? [] : [{ kind: "placeholder", path, line, endLine, function: name }];
}

/** A new free function that is asked about its arguments, and says yes without a look at them. */
function agreesWithAnything(changed: ChangedFunction, file: SourceFile): boolean {
  const { isNew, kind, name, qualifiedName } = changed;
  const shape = isNew && kind === "function" && name === qualifiedName ? shapeOf(file, changed) : undefined;
  // An underscore says that ignoring the argument is meant, as does a name such as `alwaysTrue`.
  if (
    !shape?.parameters[0] ||
    shape.parameters[0].startsWith("_") ||
    /always|true|any|all(?![a-z])|default|noop/i.test(name)
  )
    return false;
  return /^(?:return )?true;?$/i.test(shape.statements.join("\n"));
}

/** It says that it is abstract, its class does, or another class has a method of its name to put in its place. */
function isAbstract(method: ChangedFunction, file: SourceFile, tree: Change["after"]): boolean {
  const { path, name, qualifiedName, kind, line, endLine } = method;
  if (kind !== "method") return false;
  if (ABSTRACT_MARK.test(file.lines("text", method.commentLine, endLine))) return true;
  const owner = file.declarations().findLast((one) => one.line < line && endLine <= one.endLine);
  if (!owner || !readerOf(path)?.hollow.isAbstractIdiom) return false;
  if (ABSTRACT_CLASS.test(owner.node.text().split("\n", 1)[0] ?? "")) return true;
  const overrides = (other: string): boolean => {
    const all = outlineOf(other, tree.read(other) ?? "")?.declarations ?? [];
    const heirs = all.filter((one) => one.kind === "class" && one.node.text().split("\n", 1)[0]?.includes(owner.name));
    return all.some(
      (one) =>
        one.qualifiedName !== qualifiedName &&
        heirs.some((heir) => one.qualifiedName === `${heir.qualifiedName}.${name}`),
    );
  };
  return tree.search([owner.name]).slice(0, MAX_SEARCHED).some(overrides);
}

/** The new handlers that answer with a constant or with sample data, and pass nothing on. */
function swallowedErrorsIn({ path, name, node, line: start }: ChangedFunction, change: Change): ReceiptItem[] {
  const reader = readerOf(path);
  if (!reader || reader.hollow.handlers.length === 0) return [];
  const file = sourceFile(path, change.after.read(path) ?? "");
  const squeezed = (code: string): string => code.replace(/\s/g, "");
  const count = (source: SourceFile, code: string): number => squeezed(source.bare).split(squeezed(code)).length;
  return findKinds(node, reader.hollow.handlers).flatMap((handler): ReceiptItem[] => {
    const code = bareText(file, handler);
    const [line, endLine] = [handler.range().start.line + 1, handler.range().end.line + 1];
    if (functionAt(file, line)?.line !== start || /\b(?:throw|raise|reject|retry)\b/.test(code)) return [];
    const [returned] = findKinds(handler, [reader.functions.returns]).filter((exit) => exit.isNamed());
    const last = reader.functions.returnsLastExpression ? handler.field("body")?.namedChildren().at(-1) : undefined;
    const value = bareText(file, returned ?? last).replace(/^return\b\s*|\s*;$/g, "");
    if (!isCanned(value)) return [];
    const isNew = count(file, code) > count(sourceFile(path, change.before.read(path) ?? ""), code);
    return isNew ? [{ kind: "swallowed-error", path, line, endLine, function: name, now: `return ${value}` }] : [];
  });
}

/** New branches of an old function that answer with a constant or sample data, in place of a throw or whatever the input. */
function cannedAnswersIn(changed: ChangedFunction, { before, after }: Change): ReceiptItem[] {
  const { path, name, qualifiedName, isNew, node } = changed;
  if (isNew) return [];
  const [old, file] = [sourceFile(path, before.read(path) ?? ""), sourceFile(path, after.read(path) ?? "")];
  const was = bareText(old, old.declarations().find((one) => one.qualifiedName === qualifiedName)?.node);
  const throwsIn = (code: string): number => code.split(/\b(?:throw|raise|panic)\b/).length;
  const code = bareText(file, node);
  const inputs = [...(shapeOf(file, changed)?.parameters ?? []), "self", "this"];
  const locals = [...code.matchAll(/(\w+)\s*:?=(?![=>])/g)].map(([, local = ""]) => local);
  return branchesIn(file, node).flatMap(({ test, taken, line, endLine }): ReceiptItem[] => {
    const [, value = ""] = /\breturn\s+(.*?)[\s;]*$/s.exec(taken.replace(/^\{(.*)\}$/s, "$1")) ?? [];
    // Returning nothing is how a function leaves early, and no answer.
    if (
      !isCanned(value) ||
      /^(?:nil|null|None|undefined)\b/.test(value) ||
      (was.includes(test) && was.includes(`return ${value}`))
    )
      return [];
    const readsInput = test.match(/\w+/g)?.some((word) => inputs.includes(word) || locals.includes(word));
    const isInPlaceOfThrow = was.includes(test) && throwsIn(code) < throwsIn(was);
    return isInPlaceOfThrow || !readsInput
      ? [{ kind: "swallowed-error", path, line, endLine, function: name, now: `return ${value}` }]
      : [];
  });
}

/** Literal data, perhaps with an argument copied into it, or data that calls itself a sample. */
function isCanned(value: string): boolean {
  return (
    isConstant(value.replace(/(?<=[{,]\s*)(?:[a-z]\w*|["']?\w+["']?\s*:\s*[a-z]\w*)\s*,/g, "")) ||
    STAND_IN_DATA.test(value)
  );
}

function idleTests(change: Change): ReceiptItem[] {
  return changedTests(change).flatMap(({ path, line, title, was, isSkipped, canFail, onlyPrints }): ReceiptItem[] => {
    if (was || (canFail && !isSkipped && !onlyPrints)) return [];
    const detail = isSkipped ? "it is always skipped" : canFail ? "it prints, and checks nothing" : "it cannot fail";
    return [{ kind: "test-proves-nothing", path, line, test: title, detail }];
  });
}

/** A new file that is named as tests are, and holds only imports, comments and empty suites. */
function emptyTestFile(path: string, { before, after }: Change): ReceiptItem[] {
  const text = after.read(path);
  if (text === undefined || before.has(path) || !isDiscoveredTest(path) || manifestOf(path)?.hasInlineTests) return [];
  // A folder's files may be found by their place alone, and helpers lie among them.
  if (!isDiscoveredTest(path.replace(/.*\//, "")) || testsIn(after, path).length > 0) return [];
  const isInert = (code: string): boolean =>
    /^\W*$|^\s*(?:import|from|package|require\w*|end|pass|class \w+:$|(?:\w+\.)?describe\b[^{]*(?:do|\{\W*)$)|\brequire\(|^\s*(?:\w+ )?"\s*"$/.test(
      code,
    );
  const isEmpty = sourceFile(path, text).code.split("\n").every(isInert);
  return isEmpty ? [{ kind: "test-proves-nothing", path, line: 1, detail: "the file holds no test" }] : [];
}
