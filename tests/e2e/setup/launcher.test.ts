import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it } from "vitest";
import { writeFiles } from "../../support/project.ts";
import { barePlugin, handlerOf, isolatedProject, markedEngine, readJson, runHandler } from "./support.ts";

const PLUGIN_HOOKS = { claude: "hooks/hooks.json", codex: "hooks/codex.json" };

function setUp(host = "claude") {
  const project = isolatedProject({ "src/a.js": "" }, { name: "my shop" });
  const plugin = barePlugin();
  const env = { CLAUDE_PLUGIN_ROOT: plugin, PLUGIN_ROOT: plugin };
  const launch = (payload = {}) =>
    runHandler(project, handlerOf(readJson(PLUGIN_HOOKS[host])), payload, { env, cwd: "src" });
  return { project, plugin, launch };
}

describe.each(["claude", "codex"])("the plugin's launcher in %s", (host) => {
  it("prefers the engine beside it, then the project's, then the installed one, then the PATH", () => {
    const { project, plugin, launch } = setUp(host);
    const bin = join(project.home, "global bin");
    mkdirSync(bin);
    symlinkSync(markedEngine(join(project.home, "global"), "path"), join(bin, "truegreen"));
    project.env.PATH += delimiter + bin;
    expect(launch().json()).toEqual(["path", "hook", "--host", host, "--via", "plugin"]);

    writeFiles(plugin, { "hooks/engine-path": `${markedEngine(join(project.home, "else where"), "installed")}\r\n` });
    expect(launch().json()[0]).toBe("installed");
    markedEngine(join(project.root, "node_modules", "truegreen"), "project");
    expect(launch().json()[0]).toBe("project");
    markedEngine(plugin, "beside");
    expect(launch().json()[0]).toBe("beside");
  });

  it("tells the user what to run when there is no engine", () => {
    const { launch } = setUp(host);
    const start = launch({ hook_event_name: "SessionStart" });
    expect(start.status).toBe(0);
    expect(start.json().systemMessage).toMatch(/checking nothing: its engine is not installed.*npm run setup/);
    expect(start.json().hookSpecificOutput.additionalContext).toContain(start.json().systemMessage);
    const told = { systemMessage: start.json().systemMessage };
    expect(launch({ hook_event_name: "Stop" }).json()).toEqual(told);
    expect(launch({ hook_event_name: "PreToolUse", tool_name: "Edit" }).json()).toEqual(told);
    expect(launch({ hook_event_name: "PostToolUse", tool_name: "Bash" }).stdout).toBe("");
  });
});

describe("the launcher", () => {
  it("finds the package beside the shims that npm writes on Windows", () => {
    const { project, launch } = setUp();
    const prefix = join(project.home, "App Data", "npm");
    writeFiles(prefix, { "truegreen.cmd": "@ECHO off\r\n", truegreen: "#!/bin/sh\n" });
    markedEngine(join(prefix, "node_modules", "truegreen"), "shimmed");
    project.env.PATH += delimiter + prefix;
    expect(launch().json()[0]).toBe("shimmed");
  });

  it("passes over an install that has moved", () => {
    const { project, plugin, launch } = setUp();
    writeFiles(plugin, { "hooks/engine-path": join(project.home, "gone", "dist", "truegreen.cjs") });
    expect(launch({ hook_event_name: "Stop" }).json().systemMessage).toContain("not installed");
  });

  it("names the build command in a clone that was never built", () => {
    const { plugin, launch } = setUp();
    writeFiles(plugin, { "package-lock.json": "{}" });
    expect(launch({ hook_event_name: "Stop" }).json().systemMessage).toContain(`Run: npm ci --prefix "${plugin}"`);
  });

  it("says so when the engine does not load", () => {
    const { plugin, launch } = setUp();
    writeFiles(plugin, { "dist/truegreen.cjs": 'require("./engine.cjs");' });
    expect(launch({ hook_event_name: "Stop" }).json().systemMessage).toContain("Cannot find module './engine.cjs'");
  });
});
