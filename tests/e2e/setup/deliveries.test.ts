import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { isAnsweredByTwin } from "../../../src/repo/deliveries.ts";
import { scratchFolder, writeFiles } from "../../support/project.ts";

const STOP = JSON.stringify({ session_id: "s", hook_event_name: "Stop" });
const tool = (event: string, id: string) =>
  JSON.stringify({ session_id: "s", hook_event_name: event, tool_use_id: id });

function setUp() {
  const repo = { root: "", gitDir: scratchFolder() };
  const folder = join(repo.gitDir, "truegreen", "deliveries");
  const answers = (via: string, payload = STOP) => !isAnsweredByTwin(repo, via, payload);
  const age = () => {
    for (const name of readdirSync(folder)) utimesSync(join(folder, name), 0, 0);
  };
  return { repo, folder, answers, age };
}

it("lets whichever comes first answer, each time that the same event comes", () => {
  const { answers } = setUp();
  const order = ["plugin", "project", "project", "plugin", "plugin", "project"];
  expect(order.map((via) => answers(via))).toEqual([true, false, true, false, true, false]);
});

it("answers every repeat of a lone registration", () => {
  const { answers } = setUp();
  expect([1, 2, 3].map(() => answers("plugin"))).toEqual([true, true, true]);
});

it("keeps overlapping tool calls, and the two ends of one, apart", () => {
  const { answers } = setUp();
  expect(answers("plugin", tool("PreToolUse", "a"))).toBe(true);
  expect(answers("project", tool("PreToolUse", "b"))).toBe(true);
  expect(answers("project", tool("PostToolUse", "a"))).toBe(true);
  expect(answers("project", tool("PreToolUse", "a"))).toBe(false);
});

it("does not yield to a registration that has gone", () => {
  const { answers, age } = setUp();
  answers("plugin");
  age();
  expect(answers("project")).toBe(true);
});

it("prunes old claims", () => {
  const { answers, age, folder } = setUp();
  for (const id of "abc") answers("plugin", tool("PreToolUse", id));
  age();
  answers("plugin");
  expect(readdirSync(folder)).toHaveLength(1);
});

it("answers when it cannot write a claim", () => {
  const { repo, answers } = setUp();
  writeFiles(repo.gitDir, { truegreen: "a file in the way" });
  expect([answers("plugin"), answers("project")]).toEqual([true, true]);
});

it("lets one of three answer where the client runs them in turn, however long the first takes", () => {
  const { answers, age } = setUp();
  const stop = JSON.stringify({ hook_event_name: "Stop", timestamp: "2026-12-25T11:57:06.614Z" });
  expect(answers("project claude", stop)).toBe(true);
  age();
  expect([answers("project copilot", stop), answers("plugin copilot", stop)]).toEqual([false, false]);
});
