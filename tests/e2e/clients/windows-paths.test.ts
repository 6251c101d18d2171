import { beforeEach, expect, it, vi } from "vitest";
import { protocol as claude } from "../../../src/clients/claude/protocol.ts";
import { protocol as codex } from "../../../src/clients/codex/protocol.ts";
import { judgeOutsideEdit } from "../../../src/gates/protected/outside.ts";
import { projectPath } from "../../../src/hooks/places.ts";
import { findRepo, repoPath } from "../../../src/repo/locate.ts";

// Windows' own rules for paths, over a disk that holds these files and ignores letter case.
const { disk } = vi.hoisted(() => ({ disk: new Map<string, string>() }));
vi.mock("node:path", async (original) => (await original<typeof import("node:path")>()).win32);
vi.mock("node:fs", async (original) => {
  const stored = (path: string) =>
    [...disk.keys()].find((file) => `${file}\\`.toLowerCase().startsWith(`${path}\\`.toLowerCase()));
  const found = (path: string) => stored(path) ?? JSON.parse("no such file");
  return {
    ...(await original<object>()),
    statSync: (path: string) => stored(path) && { isFile: () => found(path).length === path.length, isDirectory() {} },
    readFileSync: (path: string, encoding?: string) =>
      encoding ? disk.get(found(path)) : Buffer.from(disk.get(found(path)) ?? ""),
    realpathSync: { native: (path: string) => found(path).slice(0, path.length) },
  };
});

const ROOT = "C:\\Users\\Zoë B\\Shop";
const repo = { root: ROOT, gitDir: `${ROOT}\\.git` };

beforeEach(() => {
  disk.set(`${ROOT}\\.git\\HEAD`, "ref: refs/heads/main\n");
  disk.set(`${ROOT}\\test\\cart.test.js`, "one\r\ntwo\r\n");
  disk.set(`${ROOT}\\.git\\worktrees\\side\\HEAD`, "ref: refs/heads/side\n");
  disk.set("D:\\side\\.git", "gitdir: C:/Users/Zoë B/Shop/.git/worktrees/side\r\n");
});

it("finds the repository and a worktree on another drive, and stops at a drive's root", () => {
  expect(findRepo("c:/users/zoë b/shop/test/new")).toEqual(repo);
  expect(findRepo("D:\\side\\src")).toEqual({ root: "D:\\side", gitDir: `${ROOT}\\.git\\worktrees\\side` });
  expect([findRepo("C:\\Users"), findRepo("\\\\server\\share\\folder")]).toEqual([undefined, undefined]);
});

it.each([
  [`${ROOT}\\test\\cart.test.js`, "test/cart.test.js"],
  ["c:/users/zoë b/shop/TEST/Cart.test.js", "test/cart.test.js"],
  [`${ROOT}\\src\\..\\lib\\new.js`, "lib/new.js"],
  [`${ROOT}ping\\a.js`, undefined],
  ["D:\\Users\\Zoë B\\Shop\\a.js", undefined],
])("names %s as git does", (file, path) => {
  expect([repoPath(repo, file, ROOT), projectPath(repo, file)]).toEqual([path, path]);
});

it("keeps the git directory out of the project's files, and guards truegreen's records in it", () => {
  const file = `${ROOT}\\.git\\truegreen\\approvals.jsonl`;
  expect(projectPath(repo, file)).toBeUndefined();
  expect(judgeOutsideEdit(file, undefined, "{}")).toMatchObject([{ kind: "state-changed" }]);
});

it.each([
  [claude, "Edit", { file_path: `${ROOT}\\test\\cart.test.js`, old_string: "two", new_string: "2" }, "one\n2\n"],
  [
    codex,
    "apply_patch",
    { command: "*** Begin Patch\r\n*** Update File: ..\\test/cart.test.js\r\n@@\r\n-two\r\n+2\r\n*** End Patch" },
    "one\r\n2\r\n",
  ],
])("builds the file that a client's edit would leave (%#)", (client, tool_name, tool_input, text) => {
  const event = client.toEvent({ hook_event_name: "PreToolUse", cwd: `${ROOT}\\src`, tool_name, tool_input });
  expect([...event.tool.propose()]).toEqual([[`${ROOT}\\test\\cart.test.js`, text]]);
  expect(projectPath(repo, event.tool.files[0])).toBe("test/cart.test.js");
});
