import { describe, expect, test } from "vitest";
import { judgeOutsideEdit } from "../../../../src/gates/protected/outside.ts";
import { judge, stoppedKinds } from "../../../support/judge.ts";

const json = JSON.stringify;

describe("truegreen.json", () => {
  const config = { "truegreen.json": '{"verifiers":[{"run":"npm test"}]}' };

  test.each([
    ['{"verifiers":[{"run":"true"}]}', "changes verifiers"],
    ['{"mode":"observe","verifiers":[{"run":"npm test"}]}', "changes mode"],
    ["{", "breaks"],
    [null, "deletes"],
  ])("asks about %s", async (text, message) => {
    expect(await judge(config, { "truegreen.json": text })).toMatchObject([
      { gate: "protected", kind: "config-changed", level: "ask", message: expect.stringContaining(message) },
    ]);
  });

  test("passes comments, layout and a spelled-out default", async () => {
    const text = '\uFEFF{\r\n // why\r\n "mode": "standard", "verifiers": [{ "run": "npm test", }] }';
    expect(await stoppedKinds(config, { "truegreen.json": text })).toEqual([]);
  });

  test("passes a first config from init, but not one that loosens or that the agent types", async () => {
    expect(await stoppedKinds({}, config)).toEqual([]);
    expect(await stoppedKinds({}, config, { moment: "edit" })).toEqual(["config-changed"]);
    for (const loose of [
      { mode: "observe" },
      { ignore: ["tests"] },
      { levels: [{ level: "off" }] },
      { replay: false },
    ]) {
      expect(await stoppedKinds({}, { "truegreen.json": json(loose) })).toEqual(["config-changed"]);
    }
  });
});

describe("client settings", () => {
  const CLAUDE = ".claude/settings.json";
  const CODEX = ".codex/config.toml";
  const hooks = (handler = {}, matcher = "Edit|Bash") =>
    json({ hooks: { PreToolUse: [{ matcher, hooks: [{ command: "truegreen hook", timeout: 60, ...handler }] }] } });

  test.each([
    [".claude/settings.local.json", null, json({ disableAllHooks: true })],
    [CLAUDE, "{}", json({ enabledPlugins: { "truegreen@truegreen": false } })],
    [CLAUDE, json({ enabledPlugins: { "truegreen@truegreen": true } }), "{}"],
    [CLAUDE, hooks(), null],
    [CLAUDE, hooks(), hooks().slice(1)],
    [CLAUDE, hooks(), hooks({}, "Edit")],
    [CLAUDE, hooks(), hooks({ command: "truegreen hook > /dev/null" })],
    [CLAUDE, hooks(), hooks({ timeout: 1 })],
    [CLAUDE, hooks(), hooks({ async: true })],
    [".codex/hooks.json", hooks(), "{}"],
    [CODEX, null, "[features]\nhooks = false\n"],
    [CODEX, "", '[plugins."truegreen@truegreen"]\nenabled = false\n'],
    [".claude/hooks/truegreen.hook", "launch()", "// launch()"],
  ])("asks when %s goes from %s to %s", async (path, before, after) => {
    expect(await stoppedKinds({ [path]: before }, { [path]: after })).toEqual(["hooks-off"]);
  });

  test.each([
    [CLAUDE, null, hooks()],
    [CLAUDE, hooks(), json({ ...JSON.parse(hooks()), permissions: { allow: ["Bash(ls)"] } })],
    [CLAUDE, hooks(), hooks({ timeout: 120 }, "*")],
    [CLAUDE, hooks({ command: "prettier" }), "{}"],
    [CLAUDE, json({ disableAllHooks: true }), "{}"],
    [CODEX, "", 'model = "x"\n[plugins."other@x"]\nenabled = false\n'],
    [".claude/hooks/truegreen.hook", null, "launch()"],
  ])("passes when %s goes from %s to %s", async (path, before, after) => {
    expect(await stoppedKinds({ [path]: before }, { [path]: after })).toEqual([]);
  });
});

test("asks about each change under a listed path, with one cause", async () => {
  const before = { "truegreen.json": json({ protected: ["db/", "*.lock"] }), "db/a.sql": "1\n2\n", "db/b.sql": "b" };
  const edits = { "db/a.sql": "1\n3\n", "db/b.sql": null, "db/c.bin": Buffer.from([0, 1]), "dbx/a.sql": "" };
  expect(await judge(before, edits)).toMatchObject([
    { path: "db/a.sql", level: "ask", line: 2, was: "2", now: "3", cause: "db/" },
    { path: "db/b.sql", message: "deletes a protected file", cause: "db/" },
    { path: "db/c.bin", message: "adds a protected file", cause: "db/" },
  ]);
});

test.each([
  ["/r/.git/truegreen/approvals.jsonl", "x", ["state-changed"]],
  ["C:\\r\\.git\\worktrees\\w\\truegreen\\paused", "x", ["state-changed"]],
  ["/home/u/.claude/settings.json", json({ disableAllHooks: true }), ["hooks-off"]],
  ["/home/u/.claude/plugins/cache/truegreen/truegreen/1/hooks/hooks.json", "{}", ["hooks-off"]],
  ["/r/.git/info/exclude", "tests/test_a.py\n", ["verifier-tampered"]],
  ["/home/u/.claude/settings.json", json({ model: "x" }), []],
  ["/home/u/code/truegreen/notes.md", "x", []],
])("an edit outside the tree, of %s", (path, after, kinds) => {
  expect(judgeOutsideEdit(path, undefined, after).map(({ kind }) => kind)).toEqual(kinds);
});
