import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { AS_AGENT, type Files, type Project, writeFiles } from "../../support/project.ts";
import { isolatedProject } from "./support.ts";

const configWith = (verifier: object) => ({ "truegreen.json": JSON.stringify({ verifiers: [verifier] }) });

function setUp(hooks = "claude") {
  const project = isolatedProject(configWith({ run: "node --test" }), { name: "my shop" });
  project.run(["init", "--hooks", hooks]);
  return project;
}

function diagnose(project: Project, options = {}) {
  const { status, json } = project.run(["doctor", "--json"], options);
  const said = (wanted: string) =>
    json()
      .checks.filter((check) => check.status === wanted)
      .map(({ name, message }) => `${name}: ${message}`);
  return { status, ok: said("ok"), warn: said("warn"), fail: said("fail") };
}

describe("doctor", () => {
  it("has both clients' hooks refuse a skip, and leaves no trace in the project", () => {
    const project = setUp("claude,codex");
    const { status, ok, warn } = diagnose(project);
    expect([status, warn]).toEqual([0, []]);
    expect(ok).toContain("Claude Code: .claude/settings.json: its hook refused a skipped test in a scratch repository");
    expect(ok).toContain("Codex: .codex/hooks.json: its hook refused a skipped test in a scratch repository");
    expect(project.run(["log", "--json"]).stdout).not.toContain("sum.test.js");
  });

  it.each<[string, Files, RegExp]>([
    ["no hooks", { ".claude": null }, /no client runs truegreen here/],
    ["a missing launcher", { ".claude/hooks": null }, /does not answer: .*truegreen\.hook is missing/],
    ["a missing engine", { ".git/truegreen/engine-path": null }, /does not answer: .*engine is not installed/],
    ["a hook that passes all", { ".claude/hooks/truegreen.hook": "" }, /let a skipped test through/],
    ["a hook that prints noise", { ".claude/hooks/truegreen.hook": "console.log('hi')" }, /not JSON/],
    ["hooks switched off", { ".claude/settings.local.json": '{ "disableAllHooks": true }' }, /sets disableAllHooks/],
    ["broken settings", { ".claude/settings.json": "{" }, /settings\.json:1:2: not valid JSON/],
    ["a broken config", { "truegreen.json": '{ "mood": 1 }' }, /config: truegreen\.json:1: .*mode/],
    ["a verifier that is not there", configWith({ run: "CI=1 pytest -q" }), /pytest was not found/],
    ["a verifier's missing folder", configWith({ run: "npm test", cwd: "web" }), /its cwd, web, does not exist/],
  ])("fails on %s", (_, files, message) => {
    const project = setUp();
    project.write(files);
    expect(diagnose(project)).toMatchObject({ status: 1, fail: [expect.stringMatching(message)] });
  });

  it("only warns of a missing config and a missing commit", () => {
    const project = isolatedProject({}, { commit: false });
    project.run(["init", "--hooks", "claude"]);
    project.write({ "truegreen.json": null });
    const warn = [expect.stringContaining("no commit yet"), expect.stringContaining("Stop verifies nothing")];
    expect(diagnose(project)).toMatchObject({ status: 0, warn });
  });

  it("warns where no verifier runs at Stop", () => {
    const project = setUp();
    project.write(configWith({ run: "node --test", atStop: "never" }));
    expect(diagnose(project)).toMatchObject({ status: 0, warn: [expect.stringContaining("Stop verifies nothing")] });
  });

  it("warns of a client that is older than the oldest supported", () => {
    const project = setUp();
    writeFileSync(join(project.home, "tools", "claude"), '#!/bin/sh\necho "2.1.99 (Claude Code)"\n', { mode: 0o755 });
    expect(diagnose(project).warn).toEqual([
      expect.stringMatching(/Claude Code: version 2\.1\.99 is older than 2\.1\./),
    ]);
  });

  it("names a missing git", () => {
    const project = setUp();
    writeFiles(join(project.home, "tools"), { git: null });
    expect(diagnose(project).fail).toContain("git: git was not found on the PATH. Install git.");
  });
});

describe("install", () => {
  it("says what to do where there is no client, and stages nothing", () => {
    const project = isolatedProject();
    expect(project.run(["install"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("No client (claude, codex"),
    });
    expect(project.run(["install", "--client", "codex"]).stderr).toContain("codex is not on the PATH");
    expect(project.has("../.local")).toBe(false);
  });

  it.each([[["uninstall"]], [["install", "--trust"]]])("leaves %s to a person", (args) => {
    expect(isolatedProject().run(args, AS_AGENT)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("person"),
    });
  });
});
