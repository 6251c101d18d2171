import { join, relative } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { proposePatch } from "../../../src/clients/patch/apply-patch.ts";
import { scratchFolder, writeFiles } from "../../support/project.ts";
import cases from "./fixtures/apply-patch-cases.json";

function patched(before: Record<string, string>, patch: string, root = scratchFolder()) {
  writeFiles(root, before);
  const edits = proposePatch(patch, root);
  const after = { ...before };
  for (const [file, text] of edits ?? []) {
    if (text === null) delete after[relative(root, file)];
    else after[relative(root, file)] = text;
  }
  return { isProposed: edits !== undefined, after };
}

it("has all the results recorded from the real tool", () => {
  expect(cases).toHaveLength(61);
});

it.each(cases)("leaves what Codex leaves: $name", ({ before, patch, applies, after }) => {
  const isPartial = !applies && JSON.stringify(after) !== JSON.stringify(before);
  expect(patched(before as never, patch)).toEqual({ isProposed: applies || isPartial, after });
});

it("rebuilds any file from a patch that replaces a run of its lines", () => {
  const root = scratchFolder();
  const lines = fc.uniqueArray(fc.stringMatching(/^[a-z+@*-]{1,6}$/), { minLength: 2, maxLength: 12 });
  const property = fc.property(lines, fc.nat(), fc.array(fc.stringMatching(/^[ a-z*@+-]{0,6}$/)), (old, cut, added) => {
    const at = 1 + (cut % (old.length - 1));
    const hunk = [` ${old[at - 1]}`, `-${old[at]}`, ...added.map((line) => `+${line}`)];
    const patch = ["*** Begin Patch", "*** Update File: f", "@@", ...hunk, "*** End Patch"].join("\n");
    expect(patched({ f: `${old.join("\n")}\n` }, patch, root).after.f).toBe(
      `${old.toSpliced(at, 1, ...added).join("\n")}\n`,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("answers any jumble of patch lines without throwing, and only about files that it names", () => {
  const root = scratchFolder();
  const pieces = fc.constantFrom(...new Set(cases.flatMap(({ patch }) => patch.split("\n"))));
  const property = fc.property(fc.array(fc.oneof(pieces, fc.string({ unit: "binary" })), { maxLength: 10 }), (body) => {
    const { after } = patched({ f: "a\nb\n" }, ["*** Begin Patch", ...body, "*** End Patch"].join("\n"), root);
    expect(
      Object.keys(after).filter((path) => !["f", "g", join("d", "e", "f"), join("f", "x")].includes(path)),
    ).toEqual([]);
  });
  fc.assert(property, { seed: 2, numRuns: 1000 });
});
