import { expect, test } from "vitest";
import { runnerNamed } from "../../../src/runners/registry.ts";
import { readPrinted } from "../../../src/runners/reports/output.ts";

test("a project with no test script is run with bun test", async () => {
  const { detector } = (await runnerNamed("bun test")?.detect?.()) ?? {};
  const found = (text: string) =>
    detector?.findWithoutProject?.({
      path: ".",
      read: () => text,
      has: () => false,
      files: () => ["a.test.ts"],
      upwards: () => [],
    });
  expect(found('import { test } from "bun:test";')).toMatchObject([{ run: "bun test" }]);
  expect(found('import { test } from "vitest";')).toEqual([]);
});

test("a file that does not load is a red, a repeated failure counts once, and bailing out is seen", async () => {
  const rule = "-".repeat(31);
  const { reports } = await readPrinted(`a.test.js:

# Unhandled error between tests
${rule}
error: Cannot find module './gone.js'
${rule}

b.test.js:
1 | test("adds", () => null.a);
                       ^
TypeError: null is not an object
(fail) cart > adds [8.28ms]

1 tests failed:
(fail) cart > adds [8.28ms]
Ran 2 tests across 2 files. [54.00ms]
Bailed out after 2 failures`);
  expect(reports).toMatchObject([
    {
      isCutShort: true,
      tests: [
        { file: "a.test.js", isWholeFile: true, message: "error: Cannot find module './gone.js'" },
        { file: "b.test.js", suites: ["cart"], title: "adds", message: "TypeError: null is not an object" },
      ],
    },
  ]);
});
