import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { ADDS, cartSession, EMPTY, HEADER, SKIP, TEST } from "../hooks/cart.ts";

const crashOn = (what: string) => ({
  NODE_OPTIONS: `--require ${JSON.stringify(fileURLToPath(new URL("crashing-reader.cjs", import.meta.url)))}`,
  CRASH_ON: what,
});
const SHELL = { tool_name: "Bash", tool_input: { command: "./task.sh" }, tool_use_id: "task" };
const FATAL = "test/a-fatal.test.js";

/** The agent's command has changed two test files, and no hook has looked yet. */
function afterCommand() {
  const { project, agent } = cartSession("claude", { [FATAL]: HEADER + ADDS });
  agent.send("PreToolUse", SHELL);
  project.write({ [FATAL]: HEADER + ADDS + EMPTY, [TEST]: project.read(TEST).replace(...SKIP) });
  return { project, agent };
}

it("tells the user when Stop crashes, and verifies the turn at the next Stop", () => {
  const { agent } = afterCommand();
  expect(agent.send("Stop", { stop_hook_active: true }, crashOn("stop"))).toMatchObject({
    refusal: undefined,
    toUser: "truegreen: NOT VERIFIED. Its own check crashed (SIGKILL), so the change went unchecked.",
  });
  agent.prompt("Next.");
  expect(agent.stop().refusal).toContain("skips");
});

it("judges the other files at a Stop that one file crashes", () => {
  expect(afterCommand().agent.send("Stop", {}, crashOn(FATAL)).refusal).toContain("skips");
});

it("says what a hook left at its deadline, and goes on from there at the next event", () => {
  const { project, agent } = afterCommand();
  project.write({ ".git/late.cjs": "process.memoryUsage.rss = () => 2 ** 31;" });
  const late = agent.send("PostToolUse", SHELL, { NODE_OPTIONS: `--require ${project.root}/.git/late.cjs` });
  expect(late).toMatchObject({ refusal: undefined, toUser: expect.stringContaining("left 2 files for the next") });
  expect(agent.write("notes.md", "note\n").report).toContain("skips");
});
