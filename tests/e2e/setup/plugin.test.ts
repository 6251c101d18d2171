import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { isReadOnlyCall } from "../../../src/clients/read-only-tools.ts";
import { CHECKOUT } from "../../support/project.ts";
import { handlerOf, readJson } from "./support.ts";

const [claude, codex, example] = ["hooks/hooks.json", "hooks/codex.json", "settings.example.json"].map(readJson);

describe("the manifests", () => {
  const source = readJson("plugin.json");

  it("agree with the package", () => {
    const { name, version, description, license, keywords } = readJson("package.json");
    expect(source).toMatchObject({ name, version, description, license, keywords });
  });

  it("are equal, but for the paths that Copilot CLI and Codex need", () => {
    expect({ ...readJson(".claude-plugin/plugin.json"), hooks: "./hooks/copilot.json" }).toEqual(source);
    expect(readJson(".codex-plugin/plugin.json")).toEqual({
      ...source,
      skills: "./skills/",
      hooks: "./hooks/codex.json",
    });
  });

  it("have no $schema, with which Codex would load no hooks", () => {
    expect(source).not.toHaveProperty("$schema");
    expect(Object.keys(codex)).toEqual(["description", "hooks"]);
  });
});

describe("the hooks files", () => {
  const shapeOf = ({ hooks }) =>
    Object.entries(hooks).map(([event, [{ matcher, hooks }]]) => [event, matcher, hooks[0].timeout]);

  it("register the same events, less those that Codex lacks", () => {
    expect(shapeOf(example)).toEqual(shapeOf(claude));
    const missing = Object.keys(claude.hooks).filter((event) => !(event in codex.hooks));
    expect(missing).toEqual(["UserPromptExpansion", "PostToolUseFailure", "ConfigChange"]);
  });

  it("use one handler for every event of a client", () => {
    for (const file of [claude, codex, example]) {
      const lines = Object.keys(file.hooks).map((event) => handlerOf(file, event).command);
      expect(new Set(lines).size).toBe(1);
    }
  });

  it.each(["PreToolUse", "PostToolUse", "PostToolUseFailure"])("send %s for all but read-only tools", (event) => {
    // Copilot CLI, which reads the same settings, matches the whole name.
    const isSent = (tool: string) => new RegExp(`^(?:${claude.hooks[event][0].matcher})$`).test(tool);
    const writers = [
      "Edit",
      "Write",
      "NotebookEdit",
      "Bash",
      "CronCreate",
      "PowerShell",
      "mcp__files__Read",
      "ReadAndRewrite",
    ];
    expect(writers.filter(isSent)).toEqual(writers);
    expect(["Read", "Grep", "Glob", "WebFetch"].filter(isSent)).toEqual([]);
    const heldBack = claude.hooks[event][0].matcher.match(/\w+/g);
    expect(heldBack.filter((tool_name) => !isReadOnlyCall({ hook_event_name: event, tool_name }))).toEqual([]);
  });
});

it.each(["approve", "pause", "resume"])("keeps the skill %s from the model in both clients", (name) => {
  const read = (path: string) => readFileSync(join(CHECKOUT, "skills", name, path), "utf8");
  expect(parse(read("SKILL.md").split("---")[1])).toMatchObject({ name, "disable-model-invocation": true });
  expect(parse(read("agents/openai.yaml"))).toEqual({ policy: { allow_implicit_invocation: false } });
});
