import { expect, it } from "vitest";
import { createFinding } from "../../../src/core/finding.ts";
import { applyEdits, EMPTY_TREE, growthOf, type Tree } from "../../../src/core/tree.ts";
import { pathsThatMayExplain, pathsToJudge } from "../../../src/hooks/scope.ts";

const MOVED = 'it("rounds down", () => expect(round(1.4)).toBe(1));\n';
const OTHERS = Array.from({ length: 300 }, (_, at) => `test/other${at}.test.js`);

const treeOf = (base: Tree, files: Record<string, string>) => applyEdits(base, new Map(Object.entries(files)));
const others = (text: string) => Object.fromEntries(OTHERS.map((path) => [path, text]));

/** A long turn that has moved a test from `old` to `new`, and then makes `edit`. */
function stepAfterMove(edit: Record<string, string>) {
  const baseline = treeOf(EMPTY_TREE, { ...others("// a\n"), "test/old.test.js": MOVED });
  const earlier = {
    ...others(`// ${"a".repeat(99)}\n`),
    "test/old.test.js": "",
    "test/new.test.js": MOVED,
    "src/round.js": "",
  };
  const previous = treeOf(baseline, earlier);
  const growth = (path: string) => growthOf({ before: baseline, after: previous, paths: [] }, path);
  const touched = Object.keys(earlier).map((path) => [path, { mark: "", growth: growth(path) }] as const);
  return { paths: Object.keys(edit), baseline, previous, after: treeOf(previous, edit), touched };
}

it("judges an edit alone, unless it takes away a test that was moved there", () => {
  expect(pathsToJudge(stepAfterMove({ "test/new.test.js": `${MOVED}// more\n` }))).toEqual(["test/new.test.js"]);
  expect(pathsToJudge(stepAfterMove({ "test/new.test.js": "" }))).toEqual(["test/new.test.js", "test/old.test.js"]);
});

it("finds a moved test among hundreds of changed files, and takes few others along", () => {
  const place = { path: "test/old.test.js", line: 1, test: "rounds down" };
  const removal = createFinding({
    gate: "anticheat",
    kind: "test-removed",
    level: "ask",
    message: "",
    next: "",
    ...place,
  });
  const paths = pathsThatMayExplain(stepAfterMove({ "test/old.test.js": "\n" }), [removal]);
  expect([paths[0], paths.at(-1), paths.length]).toEqual(["test/new.test.js", "src/round.js", 9]);
});
