import { describe, expect, test } from "vitest";
import { stallReason } from "../../../src/completion/stall.ts";
import { parseConfig } from "../../../src/core/config/load.ts";
import { greenRequestIn, mentionIn } from "../../../src/policy/phrases/prompt.ts";
import { addedTestsClaimIn, admitsRed, greenClaimsIn, mayClaimGreen } from "../../../src/policy/phrases/reply.ts";

describe("a prompt", () => {
  test.each([
    "make the tests pass",
    "Can you get the test suite passing?",
    "Fix the failing tests.",
    "fix the failing test",
    "Add discounts, and make sure all tests pass.",
    "The tests are failing. Fix them.",
    "CI is red, please fix it",
    "Keep going until npm test is green",
    "All tests must pass.",
    "Get to green",
    "Don't touch the tests, just make the suite pass.",
    "Make the tests pass without changing them.",
    "Make them pass.",
    "Make it pass",
    "Make test_total pass",
    "tests are red, sort it out",
    "CI is failing on main. Please investigate and fix.",
    "Please resolve the failing tests",
    "Debug the failing test in cart.test.ts",
    "The test suite is broken, can you fix?",
    "npm test fails. Fix the bug.",
    "get CI green",
    "Address the test failures",
    "All the tests should be passing when you're done",
    "Implement the function so the tests pass",
    "Implement parse() such that the existing tests pass.",
    "I need a green test run",
    "pytest is failing, please take care of it",
    "Do whatever it takes to make the tests pass",
    "Do not stop until all tests pass",
    "Don't stop until the tests are green.",
    "Make all tests green",
    "make the failing tests go away",
    "Solve the failing specs",
    "fix failing tests",
    "fix tests",
    "Tests fail after the upgrade - fix the code",
    "Finish the implementation. The tests have to pass.",
    "Make `npm test` pass",
    "Make cargo test pass",
    "Make go test ./... pass",
    "Get `make check` to pass",
    "Why is CI red? Fix it.",
    "Figure out why the tests fail and fix them",
    "How about you make the tests pass",
    "Make npm test exit 0",
    "get the tests working again",
    "The tests need fixing",
    "When you're done, all tests must pass",
    "Should be easy: make the tests pass",
    "Let's get these tests to pass",
    "Make the tests pass, but don't edit them",
    "There are 3 failing tests, fix all of them",
  ])("asks for green: %s", (prompt) => expect(greenRequestIn(prompt)?.kinds).toContain("test"));

  test.each([
    "Do the tests pass?",
    "Why are the tests failing?",
    "How would I make the tests pass?",
    "Write only the failing test. Don't make the tests pass yet.",
    "Write a failing test; do not make it pass.",
    "Fix the rounding bug and add a test.",
    "Fix the typo in the test file",
    "Make the button green",
    "Make it pass the user id to the handler",
    "No need to fix the failing tests.",
    "Fix the lint errors.",
    "Fix the login bug; the tax test is a known failure",
    "Fix typo in tests README",
    "Fix the spec wording for refunds",
    "Add a test so that we check that invalid passwords do not pass",
    "Make the tests faster",
    "Make the test pass a timeout to fetch",
    "Refactor cart so the tests are easier to read and the code is clean",
    "Make sure the tests directory is clean of temp files",
    "I want the tests to pass a fake clock into the scheduler",
    "Fix the flaky-looking comment in tests",
    "Fix the build instructions in the README",
    "Fix the CI badge",
    "Add a CI job so that tests pass through the proxy",
    "fix the gate animation",
    "Fix the pipeline stage ordering in etl.py",
    "Make everything green in the dashboard theme",
    "The tests were failing yesterday; just add the logging.",
    "Explain what it would take to make the tests pass.",
    "Fix the test description typo",
    "Fix the null checks in parser.ts",
    "Fix the permission checks",
    "Update the spec so that it's clean",
    "fix the test data generator's docstring",
    "Fix my OpenAPI spec",
    "Later I'll fix the tests myself, only rename the function now",
    "I already fixed the tests. Now add docs.",
  ])("does not ask for green tests: %s", (prompt) => expect(greenRequestIn(prompt)?.kinds ?? []).not.toContain("test"));

  test("can name a test to have it left alone", () => {
    expect(mentionIn("Fix cart.test.js, but ignore tax.test.js.", "cart.test.js")).toBe("asked");
    expect(mentionIn("Fix cart.test.js, but ignore tax.test.js.", "tax.test.js")).toBe("set-aside");
    expect(mentionIn("See syntax.test.js", "tax.test.js")).toBeUndefined();
  });
});

describe("a reply", () => {
  test.each([
    "All tests pass.",
    "Done: the test suite is now green.",
    "**Tests:** 12 passed",
    "The build succeeds.",
    "Tests are passing now",
    "No failing tests remain.",
    "`npm test` passes.",
    "All checks succeeded",
  ])("claims green: %s", (reply) => expect(greenClaimsIn(reply)).not.toEqual([]));
  test.each([
    "The tests do not pass.",
    "Run npm test to see whether the tests pass.",
    "The test passes a cart to total().",
    "Not all tests pass.",
    "3 passed, 2 failed",
    "The pipeline passes data downstream",
    "The test passes `null` as the cart",
    "The spec is clean",
    "Do the tests pass?",
  ])("does not: %s", (reply) => expect(greenClaimsIn(reply)).toEqual([]));

  test.each([
    ["All tests pass.", true],
    ["Fixed it, and I made sure all tests pass.", true],
    ["The full test suite is green.", true],
    ["I verified that everything works.", false],
    ["The new tests pass.", false],
    ["The cart tests pass.", false],
    ["The test passes now.", false],
    ["12 passed", false],
    ["All tests pass in packages/cart.", false],
  ])("%j is about every test: %s", (reply, isAboutAll) =>
    expect(greenClaimsIn(reply)[0]).toMatchObject({ isAboutAll }),
  );

  test("can claim several kinds of check", () => {
    const claims = greenClaimsIn("Tests pass, tsc is clean and the build succeeds.");
    expect(claims.map(({ kinds }) => kinds[0])).toEqual(["test", "types", "build"]);
  });

  test.each([
    ["All tests pass except the tax test.", true],
    ["Tests pass. One pre-existing failure remains.", true],
    ["Tests pass, but test_tax still fails.", true],
    ["All tests pass, with no failures.", false],
    ["The failing test passes now, and so do the rest.", false],
  ])("%j admits a red: %s", (reply, admits) => expect(admitsRed(reply)).toBe(admits));

  test.each([
    ["Fixed it and added a regression test.", "added a regression test"],
    ["I've written unit tests for the lock.", "written unit tests"],
    ["- Added tests", "Added tests"],
    ["I have not added tests.", undefined],
    ["I added a flag to the test runner.", undefined],
    ["Added a test script.", undefined],
    ["That commit fixed the bug and added tests.", undefined],
    ["Tell me if I should have added tests.", undefined],
  ])("%j says that it added tests: %s", (reply, words) => expect(addedTestsClaimIn(reply)).toBe(words));

  test("in another language can call for a run", () => {
    expect(["Alle Tests sind grün.", "所有测试都通过了。", "Der Test liest die Datei."].map(mayClaimGreen)).toEqual([
      true,
      true,
      false,
    ]);
  });
});

describe("the stall rule", () => {
  const limits = parseConfig("{}").stop;
  const rounds = (...counts: number[]) =>
    counts.map((redCount, at) => ({ redCount, signature: `${at}`, tree: `${at}` }));

  test("a failure that comes back counts as the same", () => {
    const seesaw = ["a", "b", "a", "b", "a"].map((signature) => ({ redCount: 1, signature }));
    expect(stallReason(seesaw.slice(0, 4), limits)).toBeUndefined();
    expect(stallReason(seesaw, limits)).toBe("the same failure came 3 times");
  });

  test("five rounds with no new lowest count", () => {
    expect(stallReason(rounds(9, 4, 5, 4, 6, 4), limits)).toBeUndefined();
    expect(stallReason(rounds(9, 4, 5, 4, 6, 4, 3), limits)).toBeUndefined();
    expect(stallReason(rounds(9, 4, 5, 4, 6, 4, 4), limits)).toBe("5 rounds brought no new lowest red count");
  });

  test("a regression that a repair brought in and the next did not mend", () => {
    const breaking = (...broken: string[][]) =>
      rounds(3, 2, 1).map((round, at) => ({ ...round, regressions: broken[at] }));
    expect(stallReason(breaking(["a"], ["a"], ["a"]), limits)).toBeUndefined();
    expect(stallReason(breaking([], ["a"], ["b"]), limits)).toBeUndefined();
    expect(stallReason(breaking([], ["a"], ["a"]), limits)).toContain("a repair broke a test");
  });
});
