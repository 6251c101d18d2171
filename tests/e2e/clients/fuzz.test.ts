import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { claude } from "../../../src/clients/claude/protocol.ts";
import { codex } from "../../../src/clients/codex/protocol.ts";
import { readPayload } from "../../../src/clients/payload.ts";
import { UserError } from "../../../src/core/errors.ts";
import { scratchFolder, writeFiles } from "../../support/project.ts";
import cases from "./fixtures/apply-patch-cases.json";
import claudePayloads from "./fixtures/claude-payloads.json";
import codexPayloads from "./fixtures/codex-payloads.json";

/** Every way into an object, such as `["tool_input", "file_path"]`. */
function placesIn(value: unknown): string[][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [[key], ...placesIn(inner).map((rest) => [key, ...rest])]);
}

function withValue(value, [key, ...rest]: string[], replacement: unknown) {
  if (key === undefined) return replacement;
  return Object.assign(structuredClone(value), { [key]: withValue(value[key], rest, replacement) });
}

it.each([
  ["Claude Code", claude, claudePayloads],
  ["Codex", codex, codexPayloads],
])("reads a damaged payload of %s, or says what is malformed", (_, client, recorded) => {
  const root = scratchFolder();
  const payloads = Object.values(JSON.parse(JSON.stringify(recorded).replaceAll('"/repo', `"${root}`)));
  const targets = payloads.flatMap((payload) => placesIn(payload).map((place) => ({ payload, place })));
  const odd = fc.constantFrom(undefined, null, "", "\0", "constructor", "PreToolUse", "Stop", [null], [{ type: 7 }]);
  const outcomes = new Set<string>();
  const property = fc.property(fc.constantFrom(...targets), fc.oneof(odd, fc.jsonValue()), (target, value) => {
    try {
      const event = client.toEvent(readPayload(withValue(target.payload, target.place, value)));
      if (event && "tool" in event && event.tool.kind === "edit") event.tool.propose();
      outcomes.add("read");
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
      outcomes.add("malformed");
    }
  });
  fc.assert(property, { seed: 3, numRuns: 3000 });
  expect([...outcomes].sort()).toEqual(["malformed", "read"]);
});

it("watches every file that a damaged patch would write", () => {
  const root = scratchFolder();
  const seeds = cases.map(({ patch, before }, index) => {
    const cwd = join(root, String(index));
    writeFiles(cwd, before);
    return { patch, cwd };
  });
  const noise = fc.oneof(fc.constantFrom("", "\n", "\r", "\t", " ", "\0", "\u2028", "*** ", "@@"), fc.string());
  const cuts = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(3), noise), { minLength: 1, maxLength: 2 });
  let applied = 0;
  const property = fc.property(fc.constantFrom(...seeds), cuts, ({ patch, cwd }, damage) => {
    const command = damage.reduce((text, [place, length, added]) => {
      const at = place % text.length;
      return text.slice(0, at) + added + text.slice(at + length);
    }, patch);
    const payload = { hook_event_name: "PreToolUse", tool_name: "apply_patch", cwd, tool_input: { command } };
    const { tool } = codex.toEvent(payload) as { tool: { files: string[]; propose(): Map<string, unknown> } };
    const written = [...(tool.propose()?.keys() ?? [])];
    expect(tool.files).toEqual(expect.arrayContaining(written));
    applied += Number(written.length > 0);
  });
  fc.assert(property, { seed: 4, numRuns: 5000 });
  expect(applied).toBeGreaterThan(100);
});
