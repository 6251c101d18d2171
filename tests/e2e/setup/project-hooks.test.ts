import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CLAUDE } from "../../../src/setup/clients/client.ts";
import { clientHookFiles } from "../../../src/setup/project/client-hooks.ts";
import { BIN, CHECKOUT } from "../../support/project.ts";
import { handlerOf, isolatedProject, markedEngine, readJson, runHandler } from "./support.ts";

const TEST = 'it("adds", () => {\n  expect(sum(1, 2)).toBe(3);\n});\n';
const FILES = { "package.json": '{ "type": "module" }', "src/deep/sum.test.js": TEST };

describe.each([
  ["claude", ".claude/settings.json"],
  ["codex", ".codex/hooks.json"],
])("a project's hooks for %s", (host, file) => {
  it("reach the project's engine from a subfolder, in a path with spaces", () => {
    const project = isolatedProject(FILES, { name: "-my shop é" });
    project.run(["init", "--no-time", "--hooks", host]);
    markedEngine(join(project.root, "node_modules", "truegreen"), "project");
    const options = { env: host === "claude" ? { CLAUDE_PROJECT_DIR: project.root } : {}, cwd: "src/deep" };
    const { json } = runHandler(project, handlerOf(JSON.parse(project.read(file))), {}, options);
    expect(json()).toEqual(["project", "hook", "--host", host, "--via", "project"]);
  });

  it("hold nothing that sh, PowerShell and cmd would read differently", () => {
    const project = isolatedProject();
    project.run(["init", "--no-time", "--hooks", host]);
    const { command } = handlerOf(JSON.parse(project.read(file)));
    expect(command).toMatch(/^node( -e "[^"$%`\\!^&|<>]*" \w+)?$/);
  });
});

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
  const [, registration] = clientHookFiles(CLAUDE);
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
  const [, registration] = clientHookFiles(CLAUDE);
  const added = registration.add('{\n  "model": "opus"\n}\n');
  expect(registration.remove(added)).toBe('{\n  "model": "opus"\n}\n');
  expect(registration.remove(added.replace('"opus",', '"opus", // ours'))).toMatch(
    /^\{\n {2}"model": "opus" \/\/ ours\s+\}\n$/,
  );
});
