import { type FunctionShape, shapeOf } from "../../../../languages/functions.ts";
import type { Declaration } from "../../../../languages/outline.ts";
import { isFunction, type SourceFile, sourceFile } from "../../../../languages/source-file.ts";
import type { CodeEdit } from "../code-edits.ts";
import type { Expand } from "./definitions.ts";
import { isBland } from "./honest-cases.ts";
import { answerOf, type SpecialCase } from "./special-case.ts";

/** A function that gives one constant whatever it is asked, although it takes input or used to work its answer out. */
export function constantBody(edit: CodeEdit, file: SourceFile, owner: Declaration, expand: Expand): SpecialCase[] {
  const kindOf = (result: string): string => answerOf(`return ${result}`, expand).kind;
  const soleResult = (shape: FunctionShape | undefined): string | undefined => {
    const [result, another] = new Set(shape?.results.filter((one) => kindOf(one) !== "failure"));
    return another === undefined ? result : undefined;
  };
  const shape = shapeOf(file, owner);
  const result = soleResult(shape);
  const answer = answerOf(`return ${result ?? ""}`, expand);
  if (
    !shape ||
    answer.kind !== "constant" ||
    (/^\w+!?\(/.test(result ?? "") && !/^(?:[A-Z]|vec!|float|int|str)/.test(result ?? ""))
  )
    return [];
  if (
    !shape.statements
      .at(-1)
      ?.replace(/^return\s+/, "")
      .startsWith(result ?? "")
  )
    return [];
  const isPlain = answer.values.every(isBland);
  // A function with effects may well always report success.
  if (isPlain && shape.statements.length > 1) return [];
  const oldFile = sourceFile(edit.path, edit.before);
  const old = oldFile.declarations().filter((one) => one.qualifiedName === owner.qualifiedName && isFunction(one));
  const oldShapes = old.flatMap((one) => shapeOf(oldFile, one) ?? []);
  const oldResults = oldShapes.map(soleResult);
  const takesInput = shape.parameters.length > 0;
  const wasConstant = oldResults.some(
    (one) =>
      one !== undefined &&
      (one === result || /^[\w.:]*\b[A-Z_]+$/.test(one) || (!takesInput && kindOf(one) === "constant")),
  );
  const didCompute = oldShapes.some(
    ({ results }) => results.length > 1 || results.some((one) => kindOf(one) === "computed"),
  );
  if (wasConstant || !(didCompute ? takesInput || !isPlain : takesInput && !isPlain)) return [];
  return [
    {
      file,
      line: owner.line,
      text: file.lines("bare", owner.line, owner.endLine),
      keys: [],
      answer,
      owner,
      isOnNewLines: true,
    },
  ];
}
