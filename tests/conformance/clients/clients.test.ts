import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { readPayload } from "../../../src/clients/payload.ts";
import { CLIENTS, projectHookCommand } from "../../../src/clients/registry.ts";
import { setupOf } from "../../../src/clients/setup.ts";
import { UserError } from "../../../src/core/errors.ts";
import { isClientSettings, judgeClientSettings } from "../../../src/gates/protected/client-settings.ts";
import { handlerOf, isolatedProject, readJson, runHandler } from "../../e2e/setup/support.ts";
import { createProject, scratchFolder } from "../../support/project.ts";

const TEST = 'it("adds", () => {\n  expect(sum(1, 2)).toBe(3);\n});\n';

/** Every way into an object, such as `["tool_input", "file_path"]`. */
function placesIn(value: unknown): string[][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [[key], ...placesIn(inner).map((rest) => [key, ...rest])]);
}

function withValue(value, [key, ...rest]: string[], replacement: unknown) {
  if (key === undefined) return replacement;
  return Object.assign(structuredClone(value), { [key]: withValue(value[key], rest, replacement) });
}

// Each client needs payloads that were recorded from the real program, in <id>-payloads.json.
describe.each(CLIENTS)("$title", async (client) => {
  const { protocol } = await import(`../../../src/clients/${client.id}/protocol.ts`);
  const { writeCall } = await setupOf(client);
  const hookEnv = Object.fromEntries(client.hookVariables.map((name) => [name, "1"]));
  const recorded = JSON.stringify(readJson(`tests/conformance/clients/${client.id}-payloads.json`));
  const payloadsAt = (root: string) => Object.values<object>(JSON.parse(recorded.replaceAll('"/repo', `"${root}`)));
  const eventOf = (payload) => protocol.toEvent(readPayload(protocol.translate?.(payload) ?? payload));

  it("is told from the others by each of its payloads", () => {
    const senders = payloadsAt("/repo").map((payload) =>
      CLIENTS.findLast(({ isSender }) => isSender(payload, hookEnv)),
    );
    expect(new Set(senders)).toEqual(new Set([client]));
  });

  it("reports a person's prompt, an edit, a failed command's output and the end of the turn", () => {
    for (const name of CLIENTS.flatMap(({ agentVariables }) => agentVariables)) vi.stubEnv(name, hookEnv[name]);
    const events = payloadsAt("/repo").map(eventOf);
    vi.unstubAllEnvs();
    const has = (fields: object) => expect(events).toContainEqual(expect.objectContaining(fields));
    has({ type: "prompt", isFromPerson: true, canApprove: true });
    has({ type: "before-tool", tool: expect.objectContaining({ kind: "edit" }) });
    const failed = events.findLast((event) => event?.type === "after-tool" && event.tool.command?.endsWith("exit 3"));
    expect(failed.output).toMatch(/^(hello|out\nerr)\n?$/);
    expect(failed.hasFailed).not.toBe(false);
    has({ type: "stop", isRepeat: true });
    expect(events.filter((event) => event?.agentId && (event.type === "stop" || event.isFromPerson))).toEqual([]);
  });

  it("has its recorded payloads answered with no fault and no refusal", () => {
    const project = createProject({ "notes.md": "" });
    const env = { ...hookEnv, CLAUDE_CODE_SESSION_ATTENDED: "1" };
    const answers = payloadsAt(project.root).map((payload) =>
      project.run(["hook"], { input: JSON.stringify(payload), env }),
    );
    const said = answers.map(({ status, stdout, stderr }) => `${status} ${stdout}${stderr}`);
    expect(said.filter((text) => /^[^0]|unchecked|not know|"deny"|"block"|"allow"/.test(text))).toEqual([]);
  });

  it("gets no answer outside a repository", () => {
    const input = JSON.stringify(payloadsAt(scratchFolder()).find((payload) => eventOf(payload)?.type === "stop"));
    expect(createProject().run(["hook"], { input, cwd: "..", env: hookEnv }).stdout).toBe("");
  });

  it("has a damaged payload read, or is told what is malformed", () => {
    const targets = payloadsAt(scratchFolder()).flatMap((payload) =>
      placesIn(payload).map((place) => ({ payload, place })),
    );
    const odd = fc.constantFrom(undefined, null, "", "\0", "constructor", "PreToolUse", "Stop", [null], [{ type: 7 }]);
    const outcomes = new Set<string>();
    const property = fc.property(fc.constantFrom(...targets), fc.oneof(odd, fc.jsonValue()), (target, value) => {
      try {
        const event = eventOf(withValue(target.payload, target.place, value));
        if (event?.tool?.kind === "edit") event.tool.propose();
        outcomes.add("read");
      } catch (error) {
        expect(error).toBeInstanceOf(UserError);
        outcomes.add("malformed");
      }
    });
    fc.assert(property, { seed: 3, numRuns: 2000 });
    expect([...outcomes].sort()).toEqual(["malformed", "read"]);
  });

  it("is refused a skip by the hooks that init writes, from a subfolder, and is not locked out without them", () => {
    const project = isolatedProject(
      { "package.json": '{ "type": "module" }', "src/sum.test.js": TEST },
      { name: "-my shop é" },
    );
    project.run(["init", "--no-time", "--hooks", client.id]);
    const { event, fields } = writeCall(project.root, "src/sum.test.js", TEST.replace("it(", "it.skip("));
    const handler = handlerOf(JSON.parse(project.read(client.projectHooks)), event);
    const payload = { session_id: "s", cwd: project.root, hook_event_name: event, ...fields };
    // Some clients drop `args`.
    const send = () => runHandler(project, { command: handler.command }, payload, { env: hookEnv, cwd: "src" });
    expect(send().stdout).toMatch(/"deny".*src\/sum\.test\.js/);
    project.write({ [client.launcher]: null });
    expect(send()).toMatchObject({ status: 0, stdout: expect.stringContaining("checking nothing") });
  });

  it("has a project hook that sh, PowerShell and cmd read alike", () => {
    expect(projectHookCommand(client)).toMatch(/^node -e "[^"$%`\\!^&|<>]*" \w+$/);
  });

  it("gives Stop 900 seconds", () => {
    const { hooks } = readJson(client.hooksFile);
    expect(hooks.Stop?.[0].hooks[0].timeout ?? hooks.AfterAgent[0].hooks[0].timeout / 1000).toBe(900);
  });

  it("has each of its settings files guarded, and each switch noticed", () => {
    const inHome = client.userSettings.map((name) => join("/home/user", client.home.folder, name));
    expect(
      [client.projectHooks, ...client.projectSettings, ...inHome].filter((path) => !isClientSettings(path)),
    ).toEqual([]);
    for (const [key, off] of Object.entries(client.offSwitches)) {
      const value = off instanceof RegExp ? ["!truegreen"] : off;
      const settings = key.split(".").reduceRight<unknown>((inner, name) => ({ [name]: inner }), value);
      expect(judgeClientSettings(client.projectHooks, "{}", JSON.stringify(settings))).toMatchObject([
        { kind: "hooks-off" },
      ]);
    }
  });
});
