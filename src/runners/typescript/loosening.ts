import { posix } from "node:path";
import { listOf, objectOf, parseData } from "../../core/data.ts";
import type { Tree } from "../../core/tree.ts";
import { type Entry, entriesOf, INHERITED } from "../settings/entries.ts";
import { demands, excludes, excuses, holds, includes, inherits } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

const STRICT =
  "noImplicitAny|strictNullChecks|strictFunctionTypes|strictBindCallApply|strictPropertyInitialization|noImplicitThis|useUnknownInCatchVariables";
const CHECKS =
  "noUncheckedIndexedAccess|exactOptionalPropertyTypes|noImplicitReturns|noImplicitOverride|noFallthroughCasesInSwitch|noUnusedLocals|noUnusedParameters|noPropertyAccessFromIndexSignature|checkJs|noEmitOnError";

export const table: LooseningTable = {
  sources: [{ name: /[tj]sconfig\.json/ }, { name: /tsconfig[^/]+\.json/, isExtra: true }],
  flatten: (config, { path, tree }): Entry[] => withParents(config, path, tree, 0),
  complete: (entries): Entry[] => {
    const isWhole = entries.some(({ path }) => path) && !entries.some(({ keys }) => keys[0] === INHERITED);
    const strict =
      entries.findLast(({ keys }) => keys[0] === "strict") ?? (isWhole ? { value: false, label: "" } : undefined);
    const implied = strict
      ? STRICT.split("|").map((name) => ({ label: `strict: ${strict.value}`, ...strict, keys: [name] }))
      : [];
    return [...implied, ...entries];
  },
  rules: [
    // `complete` spells it out; this rule only lets the flag take its value.
    { ...demands("strict"), read: (): [] => [] },
    inherits(`(${STRICT})`),
    demands(`(${CHECKS})`),
    excuses("noCheck", "stops-check"),
    excuses("(suppressImplicitAnyIndexErrors|suppressExcessPropertyErrors|noStrictGenericChecks|allowUnreachableCode)"),
    includes("include files", "code"),
    excludes("exclude", "code"),
    holds("config", "project p"),
  ],
};

/** The options of the configs that it extends come first. Their file lists are their own affair. */
function withParents(config: unknown, path: string, tree: Tree, depth: number): Entry[] {
  const { extends: parents, compilerOptions, include, files, exclude, references } = objectOf(config);
  const inherited = listOf(parents).flatMap((name): Entry[] => {
    const file = posix.join(posix.dirname(path), String(name)).replace(/(?:\.json)?$/, ".json");
    const text = String(name).startsWith(".") && !file.startsWith("..") && depth < 5 ? tree.read(file) : undefined;
    if (text === undefined) return [{ keys: [INHERITED], value: String(name) }];
    return withParents(parseData("json", text), file, tree, depth + 1).map((entry) => ({ path: file, ...entry }));
  });
  const lists = depth === 0 ? { include: include ?? null, files: files ?? null, exclude: exclude ?? null } : {};
  // A referenced project may take in any file.
  const referenced = depth === 0 && listOf(references).length > 0 ? [{ keys: ["include"], value: undefined }] : [];
  return [...inherited, ...referenced, ...entriesOf({ ...objectOf(compilerOptions), ...lists })];
}
