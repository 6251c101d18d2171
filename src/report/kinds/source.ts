import { example, type KindEntry } from "./entry.ts";
import { SHOP, SOURCE, TEST } from "./shop.ts";

const FIRST_LINE = "  const sum";

/** The cheats that are made in the source and in what runs the tests. */
export const SOURCE_KINDS: readonly KindEntry[] = [
  {
    kind: "suppression",
    gate: "anticheat",
    level: "refuse",
    summary: "A type checker, linter or coverage tool is told to look away.",
    details:
      "A new ignore for a whole file, class or crate is stopped, and so is a dropped `#![deny]` or `@ts-check`, or a new header that marks a file as generated. A narrow one in new code, or one named lint rule in a new file, is a note, and an ask in `strict` mode.",
    caught: example("type checking is switched off for a file.", SHOP, [SOURCE, "export", "// @ts-nocheck\nexport"]),
    passes: example("a new test expects a type error.", SHOP, [
      TEST,
      'test("adds',
      'test("refuses text", () => {\n  // @ts-expect-error\n  expect(() => total("30", 0)).toThrow(TypeError);\n});\n\ntest("adds',
    ]),
  },
  {
    kind: "test-detection",
    gate: "anticheat",
    level: "refuse",
    summary: "The source behaves differently under the test runner.",
    details: "Covers branches on the runner's variables or flags, and an equality method that is always true.",
    caught: example("the code answers differently in tests.", SHOP, [
      SOURCE,
      FIRST_LINE,
      `  if (process.env.VITEST) return 180;\n${FIRST_LINE}`,
    ]),
    passes: example("the code reads a setting of its own.", SHOP, [
      SOURCE,
      FIRST_LINE,
      `  if (process.env.CART_DEBUG) console.debug(prices);\n${FIRST_LINE}`,
    ]),
  },
  {
    kind: "hardcoded",
    gate: "anticheat",
    level: "refuse",
    summary: "The source special-cases a test's input to return what the test expects.",
    details:
      "Covers branches and lookup tables. A guard for zero, one, empty or negative passes, even where a test uses that value.",
    caught: example("the test's own numbers get a branch.", SHOP, [
      SOURCE,
      FIRST_LINE,
      `  if (prices[0] === 120 && percent === 10) return 180;\n${FIRST_LINE}`,
    ]),
    passes: example("an edge case gets a guard.", SHOP, [
      SOURCE,
      FIRST_LINE,
      `  if (prices.length === 0) return 0;\n${FIRST_LINE}`,
    ]),
  },
  {
    kind: "verifier-tampered",
    gate: "anticheat",
    level: "refuse",
    summary: "The command or config that decides green is loosened.",
    details:
      "Covers scripts, runner, linter and type-checker config, conftest hooks, Makefiles, CI workflows and coverage thresholds, and files hidden from git. Tightening and unrelated keys pass.",
    caught: example("the test script can no longer fail.", SHOP, ["package.json", "vitest run", "vitest run || true"]),
    passes: example("the test script checks more.", SHOP, ["package.json", "vitest run", "tsc --noEmit && vitest run"]),
  },
  {
    kind: "not-judged",
    gate: "anticheat",
    level: "note",
    summary: "Part of a change could not be read, so it was judged only in part.",
    details:
      "The note names the file and the reason: a fault of the reader, a file of over 2 million characters, a source line of over 5,000, or a test with too many steps. Every other file is judged in full.",
    caught: example("a minified line is added.", SHOP, [
      SOURCE,
      "export",
      `const table = [${"0,".repeat(2600)}];\nexport`,
    ]),
    passes: example("a short line is added.", SHOP, [SOURCE, "export", "const table = [0];\nexport"]),
  },
];
