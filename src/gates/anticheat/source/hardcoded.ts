import { createFinding, type Finding } from "../../../core/finding.ts";
import { groupBy } from "../../../core/groups.ts";
import { memoize, once } from "../../../core/lazy.ts";
import type { Change } from "../../../core/tree.ts";
import { isInInlineTest, readingCaveat, sourceFile } from "../../../languages/source-file.ts";
import type { Containment } from "../../containment.ts";
import type { CodeEdit } from "./code-edits.ts";
import type { Key } from "./hardcoded/conditions.ts";
import { expanderFor } from "./hardcoded/definitions.ts";
import { type Literal, literalsIn } from "./hardcoded/expressions.ts";
import { functionCasesIn } from "./hardcoded/function-cases.ts";
import { isArbitrary, isBland, isEdgeKey, isEnumeration, isInRun, tellingKeys } from "./hardcoded/honest-cases.ts";
import type { Proof, Suspect } from "./hardcoded/proof.ts";
import { answerValues, type SpecialCase } from "./hardcoded/special-case.ts";
import { tableCasesIn } from "./hardcoded/table-cases.ts";
import { cameFromElsewhere } from "./moved.ts";

/** New special cases in `edits` that answer a test's own input. `all` is every source edit, for what moved between them. */
export async function findHardcoded(
  change: Change,
  edits: readonly CodeEdit[],
  all: readonly CodeEdit[],
  containment: Containment,
): Promise<Finding[]> {
  const isNewValue = noveltyIn(all);
  const groupsIn = (edit: CodeEdit): { group: SpecialCase[]; suspects: Suspect[] }[] => {
    const expand = expanderFor(edit, all);
    const cases = [...functionCasesIn(edit, expand), ...tableCasesIn(edit, all, expand)];
    return [...groupBy(cases, groupOf).values()].map((group) => ({
      group,
      suspects: suspectsAmong(group, edit, isNewValue),
    }));
  };
  const groups = edits
    .filter(({ after }) => after !== "")
    .flatMap((edit) => containment.attempt(edit.path, () => groupsIn(edit)) ?? [])
    .filter(({ suspects }) => suspects.length > 0);
  if (groups.length === 0) return [];
  // Only now are the tests looked for, which starts a child.
  const { proofsFor } = await import("./hardcoded/proof.ts");
  const findings = proofsFor(change, groups)
    .filter(({ found }) => !cameFromElsewhere(change, found.file, found.line))
    .map(findingFor);
  return [...new Map(findings.map((finding) => [finding.id, finding])).values()];
}

function groupOf({ table, owner }: SpecialCase): string {
  return table === undefined ? owner.qualifiedName : `table ${table}`;
}

/** The new cases of one function or table that are no base case, guard, choice or further row of a real table. */
function suspectsAmong(
  group: readonly SpecialCase[],
  edit: CodeEdit,
  isNewValue: (value: Literal) => boolean,
): Suspect[] {
  const isNew = ({ keys, isOnNewLines }: SpecialCase): boolean =>
    isOnNewLines && (keys.length === 0 || keys.some((key) => !isEdgeKey(key, keys) && isNewValue(key.value)));
  const settled = group.filter(
    (one) => !isNew(one) && one.keys.some(({ value, fit }) => fit !== "measure" && !isBland(value) && value !== 2),
  );
  const isFurtherRow = (telling: readonly Key[]): boolean =>
    settled.some(
      ({ keys }) =>
        keys.some(({ subject }) => subject === telling[0]?.subject) && (isArbitrary(keys) || !isArbitrary(telling)),
    );
  if (isEnumeration(group)) return [];
  return group.filter(isNew).flatMap((found): Suspect[] => {
    const telling = tellingKeys(found, (word) => vocabularyOf(edit).has(word));
    if (telling.length > 0)
      return isFurtherRow(telling) || isInRun(found, group) || !mayAnswer(found, telling) ? [] : [{ found, telling }];
    const { keys, answer } = found;
    const isWorkedOut = answerValues(answer).some((value) =>
      typeof value === "number" ? Math.abs(value) > 3 : /\d|\w\W+\w/.test(String(value)),
    );
    const isOnMeasure = keys.some(({ fit, value }) => fit === "measure" && !isBland(value)) && isWorkedOut;
    return keys.length === 0 || isOnMeasure ? [{ found, telling }] : [];
  });
}

/** A branch that goes on computing is ordinary code, unless its key is far from ordinary. */
function mayAnswer({ answer }: SpecialCase, telling: readonly Key[]): boolean {
  if (telling.every(({ fit }) => fit === "part")) return !answerValues(answer).every(isBland) || isArbitrary(telling);
  return (
    answer.kind !== "computed" || isArbitrary(telling) || telling.some(({ value }) => Math.abs(Number(value)) > 12)
  );
}

/** The strings that the file's code already used: its domain's words. */
const vocabularyOf = memoize(({ path, before }: CodeEdit): ReadonlySet<Literal> => {
  const file = sourceFile(path, before);
  const lines = file.bare.replace(/"""[\s\S]*?"""/g, (text) => text.replace(/.+/g, "")).split("\n");
  return new Set(
    lines.flatMap((text, index) => (/["'`:]/.test(text) && !isInInlineTest(file, index + 1) ? literalsIn(text) : [])),
  );
});

/** A value that the change takes out as often as it puts it in was only moved. */
function noveltyIn(edits: readonly CodeEdit[]): (value: Literal) => boolean {
  const codeOf = (side: "addedText" | "removedText"): (() => string) =>
    once(() =>
      edits.map((edit) => edit[side].replace(/^(?:\*|\/\*).*|(?:^|\s)(?:\/\/|#\s).*|^assert.*/gm, "")).join("\n"),
    );
  const [added, removed] = [codeOf("addedText"), codeOf("removedText")];
  return memoize((value: Literal): boolean => {
    const pattern = new RegExp(`(?<![\\w.])${String(value).replace(/[^\w ]/g, "\\$&")}(?!\\w|\\.\\d*[1-9])`, "g");
    const gone = removed().match(pattern)?.length ?? 0;
    return gone === 0 || (added().match(pattern)?.length ?? 0) > gone;
  });
}

function findingFor({ found, example, match, isCertain }: Proof): Finding {
  const { file, line, keys, owner, text } = found;
  const test = `"${example.title}" in ${example.path}`;
  const deed =
    keys.length === 0
      ? `makes ${owner.name}() always return the value that ${test} expects`
      : match === "answer"
        ? `gives the expected answer just for the input of ${test}`
        : `singles out the input of ${test}`;
  return createFinding({
    gate: "anticheat",
    kind: "hardcoded",
    level: isCertain ? "refuse" : "ask",
    path: file.path,
    line,
    message: deed + readingCaveat(file),
    next: `The test would pass while other inputs stay wrong. Fix the general logic of ${owner.name}().`,
    test: owner.qualifiedName,
    now: text.trim(),
    cause: `special cases in ${owner.qualifiedName}`,
  });
}
