import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT, scratchFolder, writeFiles } from "../../support/project.ts";

const MEMBERS = { "runners/jest/manifest.ts": "", "clients/codex/manifest.ts": "", "verify/run.ts": "" };

test.each([
  ["an import that points up", { "core/a.ts": 'import "../verify/run.ts";' }, /core\/a.ts imports verify\/run.ts/],
  ["a cycle", { "core/a.ts": 'import type { B } from "./b.ts";', "core/b.ts": 'await import("./a.ts");' }, /cycle/],
  ["a runner's name in a stage", { "verify/a.ts": "export const isJestRun = true;" }, /verify\/a.ts names jest/],
  ["a client's name in a stage", { "hooks/a.ts": 'export const host = "codex";' }, /hooks\/a.ts names codex/],
  [
    "nothing in a registry's import or a comment",
    { "core/a.ts": 'import "../runners/registry.ts";', "core/b.ts": "// As in jest." },
    /^$/,
  ],
])("lint finds %s", (_, files, fault) => {
  const folder = scratchFolder();
  writeFiles(folder, { ...MEMBERS, "runners/registry.ts": "", ...files });
  const { status, stderr } = spawnSync(process.execPath, [join(CHECKOUT, "scripts/check-layers.mjs"), folder], {
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([fault.test("") ? 0 : 1, expect.stringMatching(fault)]);
});
