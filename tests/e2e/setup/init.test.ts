import { chmodSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { AS_AGENT } from "../../support/project.ts";
import { isolatedProject, snapshot } from "./support.ts";

const NODE_PROJECT = {
  "package.json": JSON.stringify({ scripts: { test: "node --test" } }),
  "a.test.js":
    'require("node:test")("works", () => require("node:fs").writeFileSync(process.env.HOME + "/ran", ""));\n',
};
const GUIDED = { "CLAUDE.md": "Do not modify `legacy/`.\n", "legacy/old.js": "" };
const ALL_HOOKS = ["init", "--no-time", "--hooks", "claude,codex"];

describe("init", () => {
  it("finds and times the verifiers, and protects what the guide names", () => {
    const project = isolatedProject({ ...NODE_PROJECT, ...GUIDED });
    const { status, stdout } = project.run(["init"], { cwd: "legacy" });
    expect(status).toBe(0);
    expect(stdout).toMatch(/test: npm (run )?test \(green in \d/);
    expect(stdout).toContain("legacy/ (CLAUDE.md:1)");
    expect(JSON.parse(project.read("truegreen.json"))).toMatchObject({
      verifiers: [{ name: "test" }],
      protected: ["legacy/"],
    });
    expect(project.git("status", "--porcelain")).toBe("?? truegreen.json");
    expect(project.read("truegreen.json")).toContain('\n  "protected": ["legacy/"]\n');
  });

  it("says what to do about a verifier that cannot run", () => {
    const project = isolatedProject({ "package.json": JSON.stringify({ scripts: { test: "no-such-runner" } }) });
    expect(project.run(["init"]).stdout).toMatch(/Red now: test\. .*mend or remove it in truegreen\.json/);
  });

  it("runs and writes nothing in a dry run", () => {
    const project = isolatedProject(NODE_PROJECT);
    const before = snapshot(project);
    const { files } = project.run(["init", "--dry-run", "--hooks", "codex", "--pre-commit", "--json"]).json();
    expect(files.map(({ action }) => action)).toEqual(Array(5).fill("created"));
    expect(snapshot(project)).toEqual(before);
    expect([project.has("../ran"), project.has(".git/hooks/pre-commit")]).toEqual([false, false]);
  });

  it("says how to name a verifier where it finds none, even before the first commit", () => {
    const project = isolatedProject({}, { commit: false });
    expect(project.run(["init"]).stdout).toContain("No verifier was found");
    expect(JSON.parse(project.read("truegreen.json"))).toEqual({ verifiers: [] });
  });

  it("keeps the user's verifiers, list of paths and comments", () => {
    const config = '{\n  // ours\n  "verifiers": [{ "run": "make check" }],\n  "protected": []\n}\n';
    const project = isolatedProject({ ...NODE_PROJECT, ...GUIDED, "truegreen.json": config });
    expect(project.run(["init"]).stdout).toContain('You could add to "protected":\n  legacy/');
    expect(project.read("truegreen.json")).toBe(config);
  });

  it("only lists the paths with --no-protect", () => {
    const project = isolatedProject(GUIDED);
    expect(project.run(["init", "--no-protect"]).stdout).toContain("legacy/ (CLAUDE.md:1)");
    expect(project.read("truegreen.json")).not.toContain("protected");
  });

  it("writes no absolute path, and changes nothing the second time", () => {
    const project = isolatedProject(NODE_PROJECT);
    project.run(ALL_HOOKS);
    const first = snapshot(project);
    expect(Object.values(first).join()).not.toMatch(/["' ]\/(tmp|home|Users|usr|work|private|var)\b/);
    const { files } = project.run([...ALL_HOOKS, "--json"]).json();
    expect(files.map(({ action }) => action)).toEqual(Array(8).fill("unchanged"));
    expect(snapshot(project)).toEqual(first);
  });

  it("says when git ignores the hooks", () => {
    const project = isolatedProject({ ".gitignore": ".claude/\n" });
    expect(project.run(ALL_HOOKS).stdout).toContain("git ignores .claude/settings.json");
  });

  it("writes through a link and keeps the file's mode", () => {
    const project = isolatedProject({ "shared/settings.json": "{}\n", ".claude/notes.md": "" });
    chmodSync(join(project.root, "shared/settings.json"), 0o600);
    symlinkSync("../shared/settings.json", join(project.root, ".claude/settings.json"));
    project.run(ALL_HOOKS);
    expect(lstatSync(join(project.root, ".claude/settings.json")).isSymbolicLink()).toBe(true);
    expect(project.read("shared/settings.json")).toContain("truegreen.hook");
    expect(statSync(join(project.root, "shared/settings.json")).mode & 0o777).toBe(0o600);
  });

  it.each([
    [{ ".codex/hooks.json": '{ "hooks": ' }, ALL_HOOKS, /\.codex\/hooks\.json:1:\d+: not valid JSON/],
    [{ ".claude/settings.json": '{ "hooks": [] }' }, ALL_HOOKS, /\.claude\/settings\.json:1: .*hooks/],
    [{ ".claude/settings.json": Buffer.from('{"a":"\xe9"}', "latin1") }, ALL_HOOKS, /not UTF-8/],
    [{ "truegreen.json": '{ "mode": "loose" }' }, ALL_HOOKS, /truegreen\.json:1: .*mode/],
    [{}, ["init", "--hooks", "cursor"], /"cursor" is not a client/],
  ])("names the fault and changes nothing on bad input (%#)", (files, args, message) => {
    const project = isolatedProject(files);
    const before = snapshot(project);
    const { status, stderr } = project.run(args);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(snapshot(project)).toEqual(before);
  });

  it("needs a repository", () => {
    const { status, stderr } = isolatedProject().run(["init"], { cwd: ".." });
    expect([status, stderr]).toEqual([2, expect.stringContaining("not in a git repository")]);
  });
});

describe("init --undo", () => {
  const SETTINGS =
    '{\n\t"model": "opus",\n\t"hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "say é" }] }] }\n}';

  it.each([
    ["no files", {}],
    ["tabs", { ".claude/settings.json": SETTINGS, "truegreen.json": '// ours\n{ "mode": "strict", }' }],
    ["a BOM and CRLF", { ".claude/settings.json": `\uFEFF${SETTINGS.replaceAll("\n", "\r\n")}` }],
    ["UTF-16", { "truegreen.json": Buffer.from('\uFEFF{ "mode": "strict" }', "utf16le") }],
    ["empty files", { ".codex/hooks.json": "", ".claude/settings.json": "{}", "truegreen.json": "// later\n" }],
  ])("restores every byte after two runs: %s", (_, files) => {
    const project = isolatedProject({ ...NODE_PROJECT, ...files });
    const before = snapshot(project);
    expect(project.run(["init", "--no-time", "--hooks", "claude"]).status).toBe(0);
    expect(project.run(ALL_HOOKS).stdout).toContain("The verifiers in truegreen.json stay");
    expect(project.read(".claude/settings.json")).toContain("truegreen.hook");
    expect(project.run(["init", "--undo"]).status).toBe(0);
    expect(snapshot(project)).toEqual(before);
  });

  it("keeps all that the user has added since", () => {
    const project = isolatedProject({ ...NODE_PROJECT, ".claude/settings.json": SETTINGS });
    project.run(ALL_HOOKS);
    const settings = JSON.parse(project.read(".claude/settings.json"));
    const own = { type: "command", command: "lint" };
    settings.hooks.SessionStart[0].hooks.push(own);
    const config = project.read("truegreen.json").replace("{", '{ "mode": "strict",');
    project.write({
      ".claude/settings.json": JSON.stringify({ ...settings, env: { A: "1" } }),
      "truegreen.json": config,
    });

    expect(project.run(["init", "--undo"]).stdout).toContain("truegreen.json stays");
    const { model, hooks } = JSON.parse(SETTINGS);
    expect(JSON.parse(project.read(".claude/settings.json"))).toEqual({
      model,
      hooks: { ...hooks, SessionStart: [{ hooks: [own] }] },
      env: { A: "1" },
    });
    expect(project.read("truegreen.json")).toBe(config);
  });

  it("works in a teammate's clone, and for one client alone", () => {
    const project = isolatedProject();
    project.run(ALL_HOOKS);
    project.write({ ".git/truegreen": null });
    project.run(["init", "--undo", "--hooks", "codex"]);
    expect([".codex", ".claude/settings.json", "truegreen.json"].map(project.has)).toEqual([false, true, true]);
  });

  it("is refused to an agent", () => {
    const project = isolatedProject();
    project.run(ALL_HOOKS);
    expect(project.run(["init", "--undo"], AS_AGENT)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Only a person"),
    });
    expect(project.has(".codex/hooks.json")).toBe(true);
  });
});
