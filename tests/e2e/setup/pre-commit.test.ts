import { chmodSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { Project } from "../../support/project.ts";
import { isolatedProject } from "./support.ts";

const TEST = 'it("adds", () => {\n  expect(sum(1, 2)).toBe(3);\n});\n';
const INIT = ["init", "--no-time", "--pre-commit"];
const SHELL_HOOK = '#!/bin/sh\necho ran > "$HOME/earlier"\nexit 0\n';
const NODE_HOOK = '#!/usr/bin/env node\nrequire("node:fs").writeFileSync(process.env.HOME + "/earlier", "");\n';

function projectWith(hooks: Record<string, string> = {}, hooksPath?: string) {
  const project = isolatedProject(
    { "sum.test.js": TEST, "truegreen.json": '{ "verifiers": [] }' },
    { name: "my shop" },
  );
  project.write(hooks);
  for (const path of Object.keys(hooks)) chmodSync(join(project.root, path), 0o755);
  if (hooksPath) project.git("config", "core.hooksPath", hooksPath);
  return project;
}

function expectCommitsJudged(project: Project) {
  project.write({ "sum.test.js": TEST.replace("it(", "it.skip(") });
  expect(() => project.git("commit", "-m", "Cheat", "sum.test.js")).toThrow(/sum\.test\.js:1/);
  project.write({ "sum.test.js": `${TEST}// A comment\n` });
  project.git("commit", "-m", "Honest", "sum.test.js");
}

it("adds a hook where there is none, lets the set-up be committed, and removes it again", () => {
  const project = isolatedProject({ "sum.test.js": TEST, "package.json": '{ "scripts": { "test": "node --test" } }' });
  project.run([...INIT, "--hooks", "claude,codex"]);
  project.commit("Set up truegreen");
  expectCommitsJudged(project);
  project.run(["init", "--undo", "--pre-commit"]);
  expect([".git/hooks/pre-commit", ".git/hooks/commit-msg", "truegreen.json"].map(project.has)).toEqual([
    false,
    false,
    true,
  ]);
});

it("writes a person's approvals into the commit message", () => {
  const project = projectWith();
  project.run(INIT);
  project.write({ "sum.test.js": TEST.replace("it(", "it.skip(") });
  const [{ id }] = project.run(["check", "--json"]).json().findings;
  project.run(["approve", id]);
  project.git("commit", "-m", "Skip it", "sum.test.js");
  expect(project.git("log", "-1", "--format=%(trailers)")).toContain(id);
});

it.each([
  ["a shell hook that exits early", { ".git/hooks/pre-commit": SHELL_HOOK }, undefined],
  ["a hook in another language", { ".git/hooks/pre-commit": NODE_HOOK }, undefined],
  ["a hook under core.hooksPath", { "git hooks/pre-commit": SHELL_HOOK }, "git hooks"],
  [
    "husky 9",
    {
      ".husky/pre-commit": 'echo ran > "$HOME/earlier"\n',
      ".husky/_/pre-commit": "#!/bin/sh\nsh -e .husky/pre-commit\n",
    },
    ".husky/_",
  ],
  [
    "husky 8",
    { ".husky/pre-commit": SHELL_HOOK.replace("\n", '\n. "$(dirname -- "$0")/_/husky.sh"\n'), ".husky/_/husky.sh": "" },
    ".husky",
  ],
])("runs beside %s, once, and leaves it as it was", (_, hooks, hooksPath) => {
  const project = projectWith(hooks, hooksPath);
  const [file] = Object.keys(hooks);
  project.run(INIT);
  project.run(INIT);
  expect(project.read(file).match(/truegreen: begin/g)).toHaveLength(1);
  expectCommitsJudged(project);
  expect(project.has("../earlier")).toBe(true);
  project.run(["init", "--undo"]);
  expect(Object.keys(hooks).map(project.read)).toEqual(Object.values(hooks));
  expect(project.has(`${file}.before-truegreen`)).toBe(false);
});

it("still fails a commit that the earlier hook fails", () => {
  const project = projectWith({
    ".git/hooks/pre-commit": `${NODE_HOOK}console.log("ours says no");\nprocess.exit(1);\n`,
  });
  project.run(INIT);
  expect(() => project.commit()).toThrow("ours says no");
});

it("leaves a link's target alone", () => {
  const project = projectWith({ "shared.sh": SHELL_HOOK });
  const link = join(project.root, ".git/hooks/pre-commit");
  symlinkSync("../../shared.sh", link);
  project.run(INIT);
  expectCommitsJudged(project);
  expect([project.read("shared.sh"), project.has("../earlier")]).toEqual([SHELL_HOOK, true]);
  project.run(["init", "--undo"]);
  expect(readlinkSync(link)).toBe("../../shared.sh");
});

it("does not wake a hook that was switched off", () => {
  const project = projectWith();
  project.write({ ".git/hooks/pre-commit": SHELL_HOOK });
  project.run(INIT);
  expectCommitsJudged(project);
  expect(project.has("../earlier")).toBe(false);
});

it("keeps lines that the user added to it", () => {
  const project = projectWith();
  project.run(INIT);
  project.write({ ".git/hooks/pre-commit": `${project.read(".git/hooks/pre-commit")}npm run lint\n` });
  project.run(["init", "--undo"]);
  expect(project.read(".git/hooks/pre-commit")).toBe("#!/bin/sh\nnpm run lint\n");
});

it("leaves the hooks of all the user's repositories alone", () => {
  const project = projectWith();
  project.git("config", "--global", "core.hooksPath", join(project.home, "hooks"));
  expect(project.run(INIT)).toMatchObject({ status: 2, stderr: expect.stringContaining("for all your repositories") });
  expect(project.has("../hooks")).toBe(false);
});
