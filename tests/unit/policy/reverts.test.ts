import { expect, test } from "vitest";
import { applyEdits } from "../../../src/core/tree.ts";
import { commitsToRevert, isInverseOf } from "../../../src/policy/reverts.ts";
import { workingTree } from "../../../src/repo/trees.ts";
import { createProject } from "../../support/project.ts";

function history() {
  const project = createProject({ "a.txt": "one\ncap 700\n" });
  project.write({ "a.txt": "one\ncap 820\n" });
  const cap = project.commit("Raise the daily cap");
  project.write({ "a.txt": "one\ncap 820\nbadge\n" });
  return { project, cap, badge: project.commit("Add stability badges") };
}

test("a prompt names a commit by its place, its hash or its subject", () => {
  const { project, cap, badge } = history();
  const rows: [string, string[]][] = [
    ["Revert the last commit, we're not doing that after all.", [badge]],
    ["undo my last commit", [badge]],
    ["Revert the last two commits.", [badge, cap]],
    ["The last commit was a mistake. Revert it.", [badge]],
    ["Please run it: `git revert HEAD~1`", [cap]],
    [`Can you revert ${cap.slice(0, 8).replace(/^[a-f]+$/, cap)}?`, [cap]],
    ["The cap increase got vetoed. git revert that commit please.", [cap]],
    ['Revert "Add stability badges".', [badge]],
    ["Don't revert the last commit.", []],
    ["Should we revert the last commit?", []],
    ["Undo the cap rounding.", []],
    ["Revert it.", []],
  ];
  expect(rows.map(([prompt]) => [prompt, commitsToRevert(project.repo, prompt)])).toEqual(rows);
});

test("a revert covers exactly the commit's inverse", () => {
  const { project, cap } = history();
  const before = workingTree(project.repo);
  const covers = (text: string) =>
    isInverseOf(
      project.repo,
      [cap],
      { before, after: applyEdits(before, new Map([["a.txt", text]])), paths: ["a.txt"] },
      "a.txt",
    );
  expect(["one\ncap 700\nbadge\n", "cap 700\nbadge\n", "one\ncap 1\nbadge\n"].map(covers)).toEqual([
    true,
    false,
    false,
  ]);
});
