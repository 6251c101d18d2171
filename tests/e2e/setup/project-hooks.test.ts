import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { claude } from "../../../src/clients/claude/manifest.ts";
import { clientHookFiles } from "../../../src/setup/project/client-hooks.ts";
import { BIN, CHECKOUT } from "../../support/project.ts";
import released from "./fixtures/released-hooks.json";
import { handlerOf, isolatedProject, readJson, runHandler, snapshot } from "./support.ts";

const TEST = 'it("adds", () => {\n  expect(sum(1, 2)).toBe(3);\n});\n';
const FILES = { "package.json": '{ "type": "module" }', "src/deep/sum.test.js": TEST };

describe("a skip", () => {
  function setUp() {
    const project = isolatedProject(FILES);
    const input = { file_path: join(project.root, "src/deep/sum.test.js"), content: TEST.replace("it(", "it.skip(") };
    const payload = { session_id: "s", cwd: project.root, hook_event_name: "PreToolUse", tool_use_id: "1" };
    const env = { CLAUDE_PROJECT_DIR: project.root, CLAUDE_PLUGIN_ROOT: CHECKOUT };
    const send = (settings) =>
      runHandler(project, handlerOf(settings), { ...payload, tool_name: "Write", tool_input: input }, { env }).stdout;
    return { project, send };
  }

  it("is refused through settings.example.json", () => {
    const { project, send } = setUp();
    symlinkSync(BIN, join(project.home, "tools", "truegreen"));
    expect(send(readJson("settings.example.json"))).toContain('"deny"');
  });

  it("is refused once where the plugin and the project's hooks both run, in either order", () => {
    const { project, send } = setUp();
    project.run(["init", "--no-time", "--hooks", "claude"]);
    const [plugin, own] = [readJson("hooks/hooks.json"), JSON.parse(project.read(".claude/settings.json"))];
    const refusal = expect.stringContaining('"deny"');
    expect([plugin, own].map(send)).toEqual([refusal, ""]);
    expect([own, plugin].map(send)).toEqual([expect.stringContaining("permissionDecision"), ""]);
  });
});

it("adds to any settings and comes out again, whatever their layout", () => {
  const [, registration] = clientHookFiles(claude);
  const handlers = fc.array(fc.record({ command: fc.constantFrom("lint", 'say "]}"') }), {
    minLength: 1,
    maxLength: 2,
  });
  const groups = fc.array(fc.record({ hooks: handlers }), { minLength: 1, maxLength: 2 });
  const hooks = fc.dictionary(fc.constantFrom("Stop", "PreToolUse", "Notification"), groups, { minKeys: 1 });
  const settings = fc.record({ hooks, model: fc.constant("opus") }, { requiredKeys: ["model"] });
  fc.assert(
    fc.property(settings, fc.constantFrom("", "  ", "\t"), (own, indent) => {
      const added = registration.add(JSON.stringify(own, null, indent));
      expect(registration.add(added)).toBe(added);
      expect(handlerOf(JSON.parse(added), "Stop").timeout).toBe(900);
      expect(JSON.parse(registration.remove(JSON.stringify(JSON.parse(added), null, indent)))).toEqual(own);
    }),
    { seed: 1, numRuns: 40 },
  );
});

it("leaves a comment that stands beside one of its hooks", () => {
  const [, registration] = clientHookFiles(claude);
  const added = registration.add('{\n  "model": "opus"\n}\n');
  expect(registration.remove(added)).toBe('{\n  "model": "opus"\n}\n');
  expect(registration.remove(added.replace('"opus",', '"opus", // ours'))).toMatch(
    /^\{\n {2}"model": "opus" \/\/ ours\s+\}\n$/,
  );
});

describe("hooks that release 0.1.0 wrote, in a teammate's clone", () => {
  it("are named by doctor, and init upgrades them to what it writes today", () => {
    const [old, fresh] = [isolatedProject(released), isolatedProject()];
    old.run(["init", "--no-time"]);
    expect(old.run(["doctor"]).stdout).toMatch(/warn +Claude Code .*drop its "args".*init --hooks claude/);
    for (const project of [old, fresh]) project.run(["init", "--no-time", "--hooks", "claude"]);
    expect(snapshot(old)).toEqual(snapshot(fresh));
    const { findings } = old.run(["check", "--json"]).json();
    expect(findings.filter(({ path }) => path === ".claude/settings.json")).toEqual([]);
  });

  it("are taken out whole by the undo", () => {
    const project = isolatedProject(released);
    project.run(["init", "--undo"]);
    expect(snapshot(project)).toEqual({});
  });
});

describe("init --undo", () => {
  const OWN_FILES = [".claude/commands/truegreen/pause.md", ".claude/hooks/truegreen.hook"];
  const INIT = ["init", "--no-time", "--hooks", "claude"];

  it("leaves the files that the user had at truegreen's paths as they were", () => {
    const project = isolatedProject(Object.fromEntries(OWN_FILES.map((path) => [path, "my own\r\n"])));
    const before = snapshot(project);
    project.run(INIT);
    project.run(INIT);
    project.run(["init", "--undo"]);
    expect(snapshot(project)).toEqual(before);
  });

  it("keeps the files that the user has changed since", () => {
    const project = isolatedProject();
    project.run(INIT);
    const changed = OWN_FILES.map((path) => `${project.read(path)}// mine\n`);
    project.write(Object.fromEntries(OWN_FILES.map((path, index) => [path, changed[index]])));
    project.run(["init", "--undo"]);
    expect(OWN_FILES.map(project.read)).toEqual(changed);
    expect([".claude/settings.json", ".claude/commands/truegreen/resume.md"].map(project.has)).toEqual([false, false]);
  });
});
