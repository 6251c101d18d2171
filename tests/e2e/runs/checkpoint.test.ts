import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { requireRepo } from "../../../src/repo/locate.ts";
import { createCheckpoint, listCheckpoints } from "../../../src/workflow/ledger/checkpoint.ts";
import { restoreCheckpoint } from "../../../src/workflow/ledger/checkpoint-restore.ts";
import { syncDeclaredRun } from "../../../src/workflow/ledger/run-events.ts";
import { createProject, type Project } from "../../support/project.ts";
import { runSandboxed } from "../../support/sandbox.ts";

const usersGit = (project: Project) => [
  readFileSync(join(project.repo.gitDir, "index"), "latin1"),
  project.git("for-each-ref", "refs/heads", "refs/stash", "refs/tags"),
];

test("restores edits, deletions and new files, and leaves the index, stash and branches alone", async () => {
  const project = createProject({ "a.txt": "1", "gone.txt": "1", "dir/x": "1", ".gitignore": "*.log" });
  project.write({ "a.txt": "stashed" });
  project.git("stash");
  project.write({ "a.txt": "staged" });
  project.git("add", "a.txt");
  project.write({
    "a.txt": "2\r\n",
    "-é *.bin": Buffer.from([0, 255]),
    "gone.txt": null,
    "run.log": "1",
    ".git/index.lock": "",
  });
  const before = usersGit(project);
  await createCheckpoint(project.repo, "start");
  project.write({ "a.txt": "3", "-é *.bin": null, "gone.txt": "back", dir: null, "new/b.txt": "b", "run.log": "2" });
  project.write({ dir: "now a file" });

  const { saved } = await restoreCheckpoint(project.repo, "start", []);
  expect(["a.txt", "dir/x", "run.log"].map(project.read)).toEqual(["2\r\n", "1", "2"]);
  expect(["-é *.bin", "gone.txt", "new"].map(project.has)).toEqual([true, false, false]);
  await restoreCheckpoint(project.repo, saved.id, []);
  expect(["a.txt", "dir", "new/b.txt"].map(project.read)).toEqual(["3", "now a file", "b"]);
  expect(usersGit(project)).toEqual(before);
});

test("untracked secrets, huge files and nested repositories are neither kept nor touched", async () => {
  const project = createProject({ "a.txt": "1" }, { commit: false });
  await createCheckpoint(project.repo, "start");
  project.write({ ".env": "KEY=1", "huge.bin": Buffer.alloc(11 * 2 ** 20), "nested/file": "" });
  project.git("init", "-q", "nested");
  const { saved } = await restoreCheckpoint(project.repo, "start", []);
  expect(project.git("ls-tree", "-r", "--name-only", saved.id)).toBe("a.txt");
  expect([".env", "huge.bin", "nested/file"].every(project.has)).toBe(true);
});

test("a file that is ignored by now is not overwritten, as no checkpoint would hold it", async () => {
  const project = createProject({ "notes.txt": "old" }, { commit: false });
  await createCheckpoint(project.repo, "start");
  project.write({ "notes.txt": "new", ".gitignore": "notes.txt" });
  await restoreCheckpoint(project.repo, "start", []);
  expect(project.read("notes.txt")).toBe("new");
});

test("a file is not put back over ignored files, whether they lie in a folder of its name or above it", async () => {
  const project = createProject({ ".gitignore": "*.db\n", config: "a file", "data.db/x": "1" });
  project.git("add", "-f", "data.db/x");
  await createCheckpoint(project.repo, "start");
  project.write({ config: null, "data.db": null });
  project.write({ "config/app.json": "{}", "config/deep/dev.db": "rows", "data.db": "rows" });
  const { saved, skipped } = await restoreCheckpoint(project.repo, "start", []);
  expect(skipped).toEqual(["config", "data.db/x"]);
  await restoreCheckpoint(project.repo, saved.id, []);
  expect(["config/app.json", "config/deep/dev.db", "data.db"].map(project.read)).toEqual(["{}", "rows", "rows"]);
});

test("the undo brings back, byte for byte, what git's filters and flags hide", async () => {
  const names = ["a.ipynb", "assumed.json", "skipped.json", 'odd "name".txt'];
  const attributes = "*.ipynb filter=strip\n*.txt text eol=lf\n";
  const project = createProject({
    ".gitattributes": attributes,
    ...Object.fromEntries(names.map((name) => [name, "1\n"])),
  });
  project.git("config", "filter.strip.clean", "sed /OUTPUT/d");
  await createCheckpoint(project.repo, "start");
  project.write({ "assumed.json": "2\n", "skipped.json": "2\n" });
  project.commit();
  project.git("update-index", "--assume-unchanged", "assumed.json");
  project.git("update-index", "--skip-worktree", "skipped.json");
  const mine = ["2\nOUTPUT\n", "mine\n", "mine too\n", "2\r\n"];
  project.write(Object.fromEntries(names.map((name, at) => [name, mine[at] as string])));

  const { saved } = await restoreCheckpoint(project.repo, "start", []);
  expect(names.map(project.read)).toEqual(["1\n", "1\n", "1\n", "1\n"]);
  await restoreCheckpoint(project.repo, saved.id, []);
  expect(names.map(project.read)).toEqual(mine);
});

test("the commands restore single paths, and name an unknown checkpoint", () => {
  const project = createProject({ "src/a.txt": "1", "src/b.txt": "1" });
  const usersConfig = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "credential.helper", GIT_CONFIG_VALUE_0: "" };
  const env = { EDITOR: "vi", GIT_EDITOR: "true", GIT_PAGER: "cat", GIT_INDEX_FILE: "elsewhere", ...usersConfig };
  expect(project.run(["checkpoint", "save", "before the refactor"], { env })).toMatchObject({ status: 0, stderr: "" });
  project.write({ "src/a.txt": "2", "src/b.txt": "2" });
  expect(project.run(["checkpoint", "restore", "before the refactor", "a.txt"], { cwd: "src" }).stdout).toContain(
    "Restored 1 file",
  );
  expect(["src/a.txt", "src/b.txt"].map(project.read)).toEqual(["1", "2"]);
  expect(project.run(["checkpoint", "list"]).stdout).toMatch(/before restoring \w+\n.*before the refactor\n$/);
  expect(project.run(["checkpoint", "restore", "green"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("checkpoint list"),
  });
});

test("with a read-only git directory, restore still checkpoints first, and a hook keeps that checkpoint", async () => {
  const project = createProject({ "a.txt": "1" });
  await createCheckpoint(project.repo, "start");
  project.write({ "a.txt": "2", "b.txt": "new" });
  const { saved } = runSandboxed(project, ["checkpoint", "restore", "start", "--json"]).json();
  expect([project.read("a.txt"), project.has("b.txt")]).toEqual(["1", false]);
  expect(runSandboxed(project, ["checkpoint", "restore", saved.id, "b.txt"]).status).toBe(0);
  expect(project.read("b.txt")).toBe("new");

  expect(await syncDeclaredRun(project.repo)).toBeUndefined();
  rmSync(join(project.root, ".truegreen"), { recursive: true });
  await restoreCheckpoint(project.repo, saved.id, []);
  expect(project.read("a.txt")).toBe("2");
});

test("each worktree has its own, an unchanged tree adds none, and old ones go except the start", async () => {
  const project = createProject({ "a.txt": "1" });
  project.git("worktree", "add", "-q", "--detach", "../other one");
  const start = await createCheckpoint(project.repo, "start");
  expect(await createCheckpoint(project.repo, "start")).toEqual(start);
  expect(await listCheckpoints(requireRepo(join(project.home, "other one")))).toEqual([]);

  const head = project.git("rev-parse", "HEAD");
  const later = Array.from({ length: 60 }, (_, at) =>
    start.ref.replace(/\d+$/, (time) => String(Number(time) + at + 1)),
  );
  project.write(Object.fromEntries(later.map((ref) => [`.git/${ref}`, `${head}\n`])));
  await createCheckpoint(project.repo, "green");
  const labels = (await listCheckpoints(project.repo)).map(({ label }) => label);
  expect([labels.length, labels[0], labels.at(-1)]).toEqual([51, "green", "start"]);
});
