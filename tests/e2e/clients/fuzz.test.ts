import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { protocol as codex } from "../../../src/clients/codex/protocol.ts";
import { scratchFolder, writeFiles } from "../../support/project.ts";
import cases from "./fixtures/apply-patch-cases.json";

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
