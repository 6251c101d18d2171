import { expect, test } from "vitest";
import { judge } from "../../../../support/judge.ts";

const DETECTS = "export const quiet = Boolean(process.env.VITEST);\n";
const summaryOf = async (...change: Parameters<typeof judge>) =>
  (await judge(...change)).map(({ level, kind, line }) => `${level} ${kind} ${line}`);

test("a minified line is left out with a note, and the other lines are judged", async () => {
  const packed = `${"var a=b(1,'c');".repeat(40_000)}\n`;
  expect(await summaryOf({}, { "lib/packed.js": packed + DETECTS })).toEqual([
    "refuse test-detection 2",
    "note not-judged 1",
  ]);
  expect(await summaryOf({ "lib/packed.js": packed }, { "lib/packed.js": `${packed}var d = 1;\n` })).toEqual([]);
});

test("a source file past the limit gets a note", async () => {
  const padding = `// ${"x".repeat(96)}\n`.repeat(21_000);
  const [note, ...others] = await judge({ "lib/big.js": padding }, { "lib/big.js": padding + DETECTS });
  expect(note).toMatchObject({ level: "note", message: expect.stringContaining("was not checked") });
  expect(others).toEqual([]);
});

test.each(["jest", "scripts", "eslintConfig"])("%s nested without end hides no other finding", async (key) => {
  const manifest = `{"${key}": ${"[".repeat(20_000)}${"]".repeat(20_000)}}`;
  const findings = await summaryOf({ "package.json": "{}" }, { "package.json": manifest, "lib/a.js": DETECTS });
  expect(findings).toContain("refuse test-detection 1");
});
