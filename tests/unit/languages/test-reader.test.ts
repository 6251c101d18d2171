import fc from "fast-check";
import { expect, test } from "vitest";
import { testFileAt } from "../../../src/languages/test-file.ts";
import { keyOf } from "../../../src/test-model/values.ts";
import { treeOf } from "../../support/judge.ts";

const STATEMENTS = [
  "assert total(cart) == DUE",
  "cart.append(2)",
  "check(cart)",
  "check(make(3))",
  "assert len(cart) == 1",
  "for item in cart:\n        check([item])",
  "SHARED.append(1)",
  "check(SHARED)",
];
const body = fc.array(fc.constantFrom(...STATEMENTS), { minLength: 1, maxLength: 4 });
const testFile = fc
  .array(body, { minLength: 1, maxLength: 3 })
  .map(
    (bodies) =>
      `from tests.helpers import DUE, SHARED, check, make\n${bodies.map((lines, at) => `\ndef test_${at}(cart):\n    ${lines.join("\n    ")}\n`).join("")}`,
  );
const small = fc.integer({ min: 1, max: 3 });
const helpers = small.map(
  (due) =>
    `DUE = ${due}\nSHARED = [0]\n\ndef make(size):\n    return [size, DUE]\n\ndef check(cart):\n    assert total(cart) > DUE\n`,
);
const conftest = small.map((first) => `import pytest\n\n@pytest.fixture\ndef cart():\n    return [${first}]\n`);

function reading(files, order = (tests) => tests) {
  const { tests } = testFileAt(treeOf(files), "tests/test_cart.py");
  for (const one of order(tests)) one.outcome();
  return tests.map(({ outcome }) =>
    outcome().checks.map(({ subject, relation, expected, off }) =>
      [keyOf(subject), relation, keyOf(expected), off?.why].join(" "),
    ),
  );
}

test("a reading from what other trees left in the caches equals a fresh one", () => {
  let salt = 0;
  const fresh = (files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `${text}# ${salt++}\n`]));
  const agrees = fc.property(
    testFile,
    fc.array(fc.tuple(helpers, conftest), { minLength: 2, maxLength: 4 }),
    (text, versions) => {
      for (const [helper, fixture] of versions) {
        const files = { "tests/test_cart.py": text, "tests/helpers.py": helper, "tests/conftest.py": fixture };
        expect(reading(files, (tests) => tests.toReversed())).toEqual(reading(fresh(files)));
      }
    },
  );
  fc.assert(agrees, { seed: 7, numRuns: 60 });
});

test("the same test file reads differently where its helper differs", () => {
  const files = (due) => ({
    "tests/test_cart.py": "from tests.helpers import DUE\n\ndef test_due():\n    assert total() == DUE\n",
    "tests/helpers.py": `DUE = ${due}\n`,
  });
  expect([reading(files(1)), reading(files(2))]).toEqual([[["total(|) equal 1 "]], [["total(|) equal 2 "]]]);
});
