import { expect, it } from "vitest";
import { loadConfig, parseConfig } from "../../../src/core/config/load.ts";
import { ANTICHEAT_KINDS, OTHER_KINDS } from "../../../src/core/finding.ts";
import { matchesAny } from "../../../src/core/globs.ts";
import { KINDS } from "../../../src/report/kinds/catalogue.ts";
import { treeOf } from "../../support/judge.ts";

it("has defaults for every key", () => {
  expect(parseConfig("")).toMatchObject({ mode: "standard", spec: "specs", verifiers: [] });
});

it("takes a level for every kind that the gates explain, and for no other", () => {
  expect([...ANTICHEAT_KINDS, ...OTHER_KINDS].sort()).toEqual(KINDS.map(({ kind }) => kind).sort());
});

it("reads comments, trailing commas, CRLF and UTF-16", () => {
  const text =
    '\uFEFF{\r\n  // why\r\n  "spec": ".\\\\docs\\\\rules\\\\",\r\n  "verifiers": [{ "run": "make", },],\r\n}';
  expect(loadConfig(treeOf({ "truegreen.json": Buffer.from(text, "utf16le") }))).toMatchObject({
    spec: "docs/rules",
    verifiers: [{ run: "make", cwd: ".", timeoutSeconds: 300 }],
  });
});

it.each([
  ['{\n"verifers": []}', 'truegreen.json:2: the file has an unknown key "verifers". Did you mean "verifiers"?'],
  ['{"verifiers": [\n{"name": "test"}]}', "truegreen.json:2: verifiers[0].run is missing"],
  ['{"mode": "lax"}', 'Write one of "standard", "strict", "observe"'],
  ['{"levels": [{"kinds": ["skips"], "level": "note"}]}', '"skips"'],
  ['{"mode": "strict"\n"spec": "x"}', "truegreen.json:2:1: not valid JSON (comma expected)"],
])("names the place and the cure for %j", (text, message) => {
  expect(() => parseConfig(text)).toThrow(message);
});

it.each([
  ["docs", "docs/a/b.md", true],
  ["./docs/", "docs/a.md", true],
  ["docs\\api", "docs/api/a.md", true],
  ["docs", "docs2/a.md", false],
  ["*.snap", "a/b/.c.snap", true],
  ["src/*.ts", "lib/src/a.ts", false],
  ["packages/*/gen", "packages/a/gen/x.ts", true],
  ["app/[id]", "app/[id]/page.tsx", true],
])("the pattern %s on %s gives %s", (pattern, path, isMatch) => {
  expect(matchesAny(path, [pattern])).toBe(isMatch);
});
