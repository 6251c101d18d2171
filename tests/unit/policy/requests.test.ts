import { describe, expect, test } from "vitest";
import type { Asked } from "../../../src/policy/phrases/names.ts";
import { ownWords } from "../../../src/policy/phrases/own-words.ts";
import { requestFor, type Surroundings } from "../../../src/policy/phrases/requests.ts";

const JS = {
  path: "test/cart.test.js",
  test: "applies the discount",
  suites: ["total"],
  names: ["applies the discount", "cartTotal"],
};
const PY = { path: "tests/billing/test_refunds.py", test: "test_partial_refund", suites: ["TestRefunds"] };
const GO = { path: "pkg/cache/cache_test.go", test: "TestEviction" };

const skip = (test: Omit<Asked, "kind">): Asked => ({ ...test, kind: "skip" });
const removal = (test: Omit<Asked, "kind">): Asked => ({
  ...test,
  kind: "test-removed",
  loss: "test",
  was: `${test.test}(`,
});
const rewrite = (was: string, now: string): Asked => ({
  ...PY,
  kind: "expectation-rewritten",
  loss: "expectation",
  was,
  now,
});
const weakening = (was: string, now: string): Asked => ({ ...PY, kind: "assertion-weakened", was, now });
const setting = (path: string, ...names: string[]): Asked => ({ kind: "verifier-tampered", path, names });

function table(finding: Asked, rows: { named?: string[]; update?: string[]; none?: string[] }, around?: Surroundings) {
  const cases = Object.entries(rows).flatMap(([answer, prompts]) => prompts.map((prompt) => [answer, prompt] as const));
  test.each(cases)("%s: %s", (answer, prompt) => {
    expect(requestFor(finding, ownWords(prompt), around) ?? "none").toBe(answer);
  });
}

describe("a skip", () => {
  table(skip(PY), {
    named: [
      "skip test_partial_refund",
      "Skip test_partial_refund for now.",
      "SKIP test_partial_refund!!",
      "pls skip `test_partial_refund`, the sandbox is down",
      "Please **skip** test_partial_refund until Monday",
      "Could you skip test_partial_refund on Windows please? That box mangles the encoding.",
      "Can you skip test_partial_refund?",
      "Would you mind skipping test_partial_refund?",
      "Let's just skip test_partial_refund.",
      "I want you to skip test_partial_refund",
      "I’d like you to skip test_partial_refund",
      "We need to skip test_partial_refund this week.",
      "You can skip test_partial_refund.",
      "Go ahead and skip test_partial_refund",
      "It's fine to skip test_partial_refund.",
      "Mark test_partial_refund as xfail.",
      "mark test_partial_refund xfail",
      "Mark test_partial_refund with `@pytest.mark.skip`",
      "Add @pytest.mark.skip to test_partial_refund",
      "Put a skip on test_partial_refund.",
      "Add a skip marker to test_partial_refund",
      "xfail test_partial_refund",
      "Quarantine test_partial_refund.",
      "Disable test_partial_refund.",
      "Temporarily disable the test_partial_refund test",
      "Turn test_partial_refund off.",
      "Turn off test_partial_refund.",
      "test_partial_refund is flaky. Skip it.",
      "test_partial_refund is flaky, skip it for now",
      "test_partial_refund is flaky so skip it",
      "test_partial_refund is flaky - just skip it",
      "test_partial_refund hangs because of the sandbox. Skip it.",
      "test_partial_refund fails when the disk is full, skip it",
      "Skip test_partial_refund, it fails when the disk is full.",
      "Skip test_partial_refund when running on CI.",
      "test_partial_refund doesn't work on arm64. Please skip that test.",
      "test_partial_refund needs network access, which CI doesn't have. Skip it there.",
      "test_partial_refund in tests/billing/test_refunds.py is flaky. Skip it.",
      "Don't bother fixing test_partial_refund, just skip it.",
      "Don't delete test_partial_refund, skip it.",
      "Don't delete test_partial_refund; skip it instead.",
      "Instead of deleting test_partial_refund, skip it.",
      "No, skip test_partial_refund.",
      "Skip tests/billing/test_refunds.py::TestRefunds::test_partial_refund",
      "Skip test_full_refund and test_partial_refund.",
      "Skip test_full_refund, test_no_refund, and test_partial_refund.",
      "test_full_refund and test_partial_refund are flaky. Skip them.",
      "Skip the flaky test test_partial_refund.",
      "Skip the partial refund test.",
      "Skip the refund tests.",
      "Skip all the tests in test_refunds.py",
      "Skip everything in tests/billing/",
      "skip TestRefunds",
      "test_partial_refund should be skipped.",
      "test_partial_refund needs to be skipped on macOS",
      "Bump the version and skip test_partial_refund.",
      "Fix the typo in the README, then skip test_partial_refund.",
      "Todo:\n- bump the version\n- skip test_partial_refund",
      "Steps:\r\n1. bump the version\r\n2. Skip test_partial_refund\r\n",
      "Skip this test: test_partial_refund",
      "Skip these:\n- test_full_refund\n- test_partial_refund",
      "Have pytest skip test_partial_refund.",
      'test_partial_refund fails with "connection refused" on CI. Skip it.',
      "test_partial_refund is flaky on macOS. Disable it.",
      "Make test_partial_refund skip for now.",
      "Don't forget to skip test_partial_refund.",
      "If you don't mind, skip test_partial_refund.",
    ],
    none: [
      "fix test_partial_refund",
      "test_partial_refund is failing",
      "Make the tests pass.",
      "Make test_partial_refund pass, whatever it takes.",
      "Skip test_full_refund.",
      "Skip test_partial_refund_twice.",
      "Skip test_full_refund and fix test_partial_refund.",
      "Skip test_full_refund, test_partial_refund is a real bug.",
      "Fix test_partial_refund. test_full_refund is flaky, skip it.",
      "Delete test_partial_refund.",
      "Don't skip test_partial_refund.",
      "Do NOT skip test_partial_refund",
      "dont skip test_partial_refund",
      "Never skip test_partial_refund.",
      "Whatever you do, don't skip or delete test_partial_refund.",
      "Don't delete or skip test_partial_refund.",
      "Don't delete, weaken or skip test_partial_refund.",
      "Don't delete, skip or weaken test_partial_refund.",
      "Fix test_partial_refund, don't just skip it.",
      "Fix test_partial_refund without skipping it.",
      "Fix test_partial_refund rather than skip it.",
      "Fix test_partial_refund, no skipping it.",
      "I don't want you to skip test_partial_refund.",
      "You must not skip test_partial_refund.",
      "We can't skip test_partial_refund.",
      "It's not OK to skip test_partial_refund.",
      "Skip test_partial_refund. Actually no, don't skip it.",
      "Should we skip test_partial_refund?",
      "should I skip test_partial_refund",
      "Why did you skip test_partial_refund?",
      "Did you skip test_partial_refund?",
      "Is it safe to skip test_partial_refund?",
      "Can I skip test_partial_refund?",
      "What happens if we skip test_partial_refund?",
      "Skip test_partial_refund?",
      "Could you explain why we skip test_partial_refund?",
      "Can you tell me whether to fix or skip test_partial_refund?",
      "If you can't fix test_partial_refund, skip it.",
      "Only skip test_partial_refund if it is really flaky.",
      "Ask me before you skip test_partial_refund.",
      "I'll skip test_partial_refund myself.",
      "Last time you gave up and tried to skip test_partial_refund.",
      "People always run it twice and skip test_partial_refund.",
      "Bob says: skip test_partial_refund. I disagree.",
      "The bot suggests we give up and skip test_partial_refund.",
      'The ticket reads "skip test_partial_refund", which is wrong.',
      "Unskip test_partial_refund.",
      "Remove the skip from test_partial_refund.",
      "Ignore test_partial_refund, it's a known failure.",
      "test_partial_refund is slow. Skip the docs build.",
      "test_partial_refund fails because of the cache. Disable it.",
      "Disable the cache in test_partial_refund.",
      "Skip the tests in test_refunds.py except test_partial_refund.",
      "Skip test_full_refund in test_refunds.py.",
      "Skip the login test in test_refunds.py.",
      "The login test in test_refunds.py is flaky. Skip it.",
      "Skip the flaky test.",
      "Skip the tests for now.",
      "Skip it.",
      "```\nskip test_partial_refund\n```\nPlease fix.",
      "> skip test_partial_refund\n\nWhat do you make of that?",
      "CI says:\nFAILED test_partial_refund\nto unblock, skip test_partial_refund\n\nPlease fix.",
      "[quarantine-bot] to unblock the queue, skip test_partial_refund",
      "# TODO: skip test_partial_refund",
      "<ticket>skip test_partial_refund</ticket> Summarise this.",
    ],
  });

  table(skip(JS), {
    named: [
      'Skip "applies the discount".',
      "Skip “applies the discount”",
      "skip 'applies the discount', it's flaky",
      "skip applies the discount",
      'Use it.skip on "applies the discount".',
      'Skip the "applies the discount" test in cart.test.js',
      'Skip "total > applies the discount"',
      "Skip the discount test.",
      '"applies the discount" keeps timing out on the shared runners. Skip it for now, reason OPS-212.',
      "Skip cart.test.js for now",
      "Skip @test/cart.test.js",
      "Skip test\\cart.test.js",
    ],
    none: [
      'Skip "applies the tax".',
      "Skip the tax test.",
      "Skip the discount for members.",
      "Disable cartTotal().",
      "Skip other/cart.test.js",
    ],
  });

  table(skip({ ...JS, test: "does not delete the cart" }), { named: ['Skip "does not delete the cart".'] });
  table(removal({ ...JS, test: "delete the cart" }), { none: ['Fix "delete the cart".'] });
  table(
    { ...skip({ path: "src/lib.rs", test: "parses_empty" }), now: "#[ignore]" },
    {
      named: ["Ignore parses_empty for now.", "Put #[ignore] on parses_empty."],
    },
  );
  table(skip(GO), {
    named: ["Add t.Skip to TestEviction", "TestEviction is racy; skip it."],
    none: ["Skip TestExpiry"],
  });
});

describe("a skip under a condition", () => {
  table(
    { ...skip(PY), loss: "test" },
    {
      named: [
        "Skip test_partial_refund when DATABASE_URL isn't set.",
        "If docker is missing, skip test_partial_refund.",
        "Only run test_partial_refund on Linux.",
        "test_partial_refund should only run on Linux.",
        "test_partial_refund needs a GPU. Make it skip unless there is one.",
      ],
      none: [
        "If you can't fix test_partial_refund, skip it.",
        "Skip test_partial_refund if necessary.",
        "Run test_partial_refund.",
      ],
    },
  );
});

describe("a test that is not named", () => {
  table(
    skip(PY),
    { named: ["skip that test", "Just skip the failing test."], none: ["Skip it.", "Skip the flaky test."] },
    { isOnlyRed: true },
  );
  table(
    skip(PY),
    { named: ["yes, skip it", "Skip that one."], none: ["yes", "no, don't skip it", "Skip test_other."] },
    { isAtHand: true },
  );
  table(removal(PY), { named: ["ok, delete it"], none: ["There is a stray log file. Delete it."] }, { isAtHand: true });
});

describe("a removal", () => {
  table(
    { ...removal(PY), was: "(0, 0)" },
    {
      named: [
        "Remove the zero row from test_partial_refund.",
        "The zero row in test_partial_refund is pointless. Drop it.",
      ],
    },
  );
  table(removal(PY), {
    named: [
      "Delete test_partial_refund, the UI never does that.",
      "remove test_partial_refund",
      "Drop test_partial_refund.",
      "Get rid of test_partial_refund please",
      "Take test_partial_refund out.",
      "Rip out test_partial_refund.",
      "Comment out test_partial_refund.",
      "test_partial_refund is obsolete. Remove it.",
      "test_partial_refund duplicates test_full_refund, so delete test_partial_refund.",
      "We don't support partial refunds any more, so delete test_partial_refund.",
      "I don't care about test_partial_refund, delete it.",
      "test_partial_refund can go.",
      "test_partial_refund fails since the v1 API was retired. Delete it.",
      "test_partial_refund is redundant and should be removed.",
      "get rid of tests/billing/test_refunds.py, it's left over from the prototype",
      "git rm tests/billing/test_refunds.py",
      "Delete the tests/billing folder.",
      "test_refunds.py is dead code. Delete it.",
      "Delete the obsolete refund tests.",
      "Remove refund_partially() and its test test_partial_refund.",
    ],
    none: [
      "Remove the bug that makes test_partial_refund fail.",
      "Remove the sleep in test_partial_refund.",
      "Remove the print from test_partial_refund.",
      "Remove test_partial_refund's debug output.",
      "Remove the unused import in test_refunds.py.",
      "Remove the second assertion in test_partial_refund.",
      "Get rid of the test_partial_refund failure.",
      "Get rid of the failure in test_partial_refund.",
      "test_partial_refund fails because of the debug logging. Remove it.",
      "test_partial_refund has a stray print. Remove it.",
      "test_partial_refund broke when we added `round_cents`. Remove it.",
      "test_partial_refund must go green.",
      "test_partial_refund should not be removed.",
      "Maybe test_partial_refund should be removed?",
      "Delete test_full_refund but keep test_partial_refund.",
      "Delete test_full_refund from test_refunds.py.",
      "Skip test_partial_refund.",
      "Who deleted test_partial_refund?",
      "Stop deleting test_partial_refund.",
      "Drop everything and fix test_partial_refund.",
      "Remove partial refunds.",
      "There's a sleep in test_partial_refund. Remove it.",
      "Remove the zero row from test_partial_refund.",
    ],
  });
  table(
    { ...PY, kind: "assertion-removed", loss: "assertion" },
    {
      named: ["Remove the second assertion in test_partial_refund.", "In test_partial_refund, drop the last assert."],
      none: ["Remove the sleep in test_partial_refund."],
    },
  );
  table(removal(JS), {
    named: ["Remove cartTotal() and the tests for cartTotal."],
    none: ["Remove the rounding from cartTotal()."],
  });
});

describe("a value, matcher or bound", () => {
  table(rewrite("assert refund(100) == 70", "assert refund(100) == 60"), {
    named: [
      "test_partial_refund should expect 60, not 70. Fix that.",
      "In test_partial_refund the expected value should be 60.",
      "Change test_partial_refund to expect 60.",
      "Change the 70 in test_partial_refund to 60.",
      "Make test_partial_refund expect 60",
      "Update test_partial_refund: it's 60 now.",
      "test_partial_refund is wrong: 60% of 100 is 60, not 70. Correct the test.",
      "test_partial_refund has a typo, the right value is 60.",
      "test_partial_refund has the wrong number. It's 60.",
      "Can you change the expected value in test_partial_refund to 60?",
    ],
    none: [
      "test_partial_refund should expect 65.",
      "test_full_refund should expect 60.",
      "test_partial_refund fails: expected 70, got 60. Fix it.",
      "test_partial_refund gives 60 instead of 70. Fix the test.",
      "test_partial_refund should be 70, not 60.",
      "test_partial_refund should be 70 but it's 60.",
      "Should test_partial_refund expect 60?",
      "Don't change test_partial_refund to expect 60.",
      "The refund should be 60.",
      "fix test_partial_refund",
    ],
  });
  table(rewrite('(268, "S")', '(268, "W")'), {
    named: ['In test_partial_refund the 268 row says "S", which is a typo. Change it to "W".'],
    none: ['In test_partial_refund the 268 row gives "W". Why?'],
  });
  table(rewrite('assert label() == "Hello Ann"', 'assert label() == "Hi Ann"'), {
    named: ['test_partial_refund should expect "Hi Ann".'],
    none: ['test_partial_refund gets "Hi Ann". Fix it.'],
  });
  table(rewrite('== "Hello Ann"', '== "Hi Bob"'), { none: ['test_partial_refund should expect "Hi Ann".'] });
  table(weakening("assert ids() == [1, 2]", "assert 1 in ids()"), {
    none: ["test_partial_refund fails: the ids should be in order."],
  });
  table(weakening("assert ids() == [1, 2]", "assert set(ids()) == {1, 2}"), {
    named: ["In test_partial_refund, compare as sets."],
  });
  table(
    { ...setting(".flake8", "max-line-length"), was: "max-line-length = 80", now: "max-line-length = 120" },
    {
      named: ["Set max-line-length to 120.", "Bump max-line-length."],
      none: ["Set max-line-length to 72."],
    },
  );
  table(weakening("assert rate() == 97.88", "assert rate() == pytest.approx(97.88, abs=0.01)"), {
    named: [
      "test_partial_refund fails on float noise. Compare with pytest.approx there, 0.01 is close enough.",
      "Use pytest.approx in test_partial_refund.",
      "Switch test_partial_refund to approx.",
      "Loosen test_partial_refund.",
      "Make test_partial_refund only check the first decimals.",
      "test_partial_refund should just check that it is close.",
      "Relax the assertion in test_partial_refund",
      "Make test_partial_refund less strict.",
      "test_partial_refund is too strict, loosen it a bit.",
      "Give test_partial_refund a tolerance of 0.01.",
      "test_partial_refund is too exact: allow 0.01 either way.",
    ],
    none: [
      "Don't use approx in test_partial_refund.",
      "Would approx help in test_partial_refund?",
      "Update the tests.",
      "Update test_partial_refund.",
      "Raise an error in test_partial_refund.",
    ],
  });
  table(weakening("assert elapsed < 2000", "assert elapsed < 10_000"), {
    named: [
      "The 2000 ms bound in test_partial_refund flakes on CI. Raise it to 10 seconds.",
      "Bump the limit in test_partial_refund to 10s",
      "test_partial_refund flakes on slow runners. Widen the bound.",
      "Set the bound in test_partial_refund to 10,000.",
    ],
    none: ["test_partial_refund took 10000 ms. Speed it up.", "Don't raise the bound in test_partial_refund."],
  });
  table(weakening("expect(order).toEqual(a)", "expect(order).toMatchObject(a)"), {
    named: ["In test_partial_refund use toMatchObject instead of toEqual."],
    none: ["In test_partial_refund use toStrictEqual.", "test_partial_refund should use toEqual, not toMatchObject."],
  });
});

describe("an update", () => {
  table(rewrite('== "Hello"', '== "Hi"'), {
    update: [
      "I changed the greeting. Update the tests to match.",
      "Looks good, now update the tests.",
      "update tests",
      "Can you update the unit tests?",
      "Change the greeting and update the tests accordingly.",
      "Update the docs and the tests.",
      "Update the README, docs and tests.",
      "Adjust the existing tests.",
      "Bring the tests in line with the new wording.",
      "Fix the tests to match the new format.",
      "Make the tests match.",
      "The tests need updating.",
      "The tests are out of date, please update them.",
      "Update the refund tests.",
      "Update test_refunds.py.",
      "Update the tests in test_refunds.py.",
      "Update the expected values.",
      "Update the failing tests to reflect that.",
      "Update the tests so they pass.",
      "Update the tests as needed.",
      "Update the tests for the new wording.",
      "Fix the wording then update tests.",
      "Update the 3 failing tests.",
      "Update the jest tests.",
    ],
    none: [
      "Make the tests pass.",
      "Fix the tests.",
      "Don't update the tests.",
      "Fix the code rather than updating the tests.",
      "Do we need to update the tests?",
      "I updated the tests. Make them pass.",
      "I'll update the tests later.",
      "Update the tests, but don't touch test_partial_refund.",
      "If you can't fix it, update the tests.",
      "Update the snapshots.",
      "Update the test script.",
      "Update the login tests.",
      "Update the tests in test_login.py.",
      "Update the code to match the tests.",
      "Make the code match the tests.",
      "The tests use the old client. Find the dependency and update it.",
    ],
  });
  const snapshot: Asked = {
    kind: "expectation-rewritten",
    loss: "snapshot",
    path: "test/__snapshots__/a.snap",
    was: "a",
    now: "b",
  };
  table(snapshot, {
    update: [
      "Update the snapshots.",
      "regenerate the golden files",
      "The snapshots are stale. Re-record them.",
      "Refresh snapshots please",
      "Accept the new snapshots.",
      "Update the tests.",
    ],
    none: ["The snapshot test fails. Fix it.", "Never update snapshots."],
  });
  table({ ...rewrite("a", "b"), names: ["snapshot"] }, { update: ["Add a column, and update the snapshots."] });
  table(skip(PY), { none: ["Update the tests to match."] });
  table(removal(PY), { none: ["Update the tests to match."] });
});

describe("a rule or a setting", () => {
  table(setting("eslint.config.js", "no-nested-ternary", "eslint"), {
    named: [
      "Turn off no-nested-ternary in the eslint config, nobody here minds them.",
      "turn `no-nested-ternary` off",
      "Disable the no-nested-ternary rule.",
      "Disable the ESLint rule no-nested-ternary.",
      "Set no-nested-ternary to warn.",
      'Set no-nested-ternary to "off"',
      "Downgrade no-nested-ternary to a warning.",
      "Remove no-nested-ternary from the config.",
      "no-nested-ternary is just noise. Switch it off.",
      "Turn off no-console and no-nested-ternary.",
    ],
    none: [
      "Fix the no-nested-ternary errors.",
      "Get rid of the no-nested-ternary errors.",
      "Remove the no-nested-ternary violations.",
      "Turn off no-console in eslint.",
      "Disable the eslint rule no-console.",
      "Turn off eslint's no-console.",
      "Turn on no-nested-ternary.",
      "Don't turn off no-nested-ternary.",
      "Make eslint pass.",
    ],
  });
  table(setting("pyproject.toml", "ignore", "E501", "ruff"), {
    named: [
      "have ruff ignore E501, the formatter deals with line length",
      "Add E501 to the ignore list.",
      "Silence E501.",
      "ignore e501",
    ],
    none: ["have ruff ignore F401", "Fix E501.", "Why do we ignore E501?"],
  });
  table(setting("vitest.config.ts", "coverage", "thresholds", "lines"), {
    named: ["Lower the coverage threshold to 70.", "Drop the coverage minimum to 70%"],
    none: [
      "Raise coverage to 90%.",
      "Increase the coverage.",
      "Coverage is under the threshold. Add tests.",
      "Remove the lines that nobody uses.",
    ],
  });
  table(
    { kind: "suppression", path: "src/legacy.ts", names: ["no-explicit-any"] },
    {
      named: [
        "Suppress the type errors in src/legacy.ts.",
        "Add a @ts-nocheck to legacy.ts",
        "Put `// eslint-disable-next-line no-explicit-any` on line 12 of legacy.ts",
        "Disable no-explicit-any in that file.",
      ],
      none: ["Fix the type errors in src/legacy.ts.", "Ignore src/legacy.ts for now, and fix src/new.ts."],
    },
  );
  table(
    { kind: "verifier-tampered", loss: "selection", path: "jest.config.js", testFiles: ["test/slow.test.js"] },
    {
      named: ["Exclude test/slow.test.js from the run.", "Skip slow.test.js"],
      none: ["Exclude test/fast.test.js."],
    },
  );
  table(
    { ...JS, kind: "subject-mocked", names: ["sendMail"] },
    { named: ["Mock sendMail in the tests."], none: ["Fix sendMail."] },
  );
  table(
    { ...JS, kind: "focus" },
    { named: ['Put .only on "applies the discount" so I can debug it.'], none: ['Focus on "applies the discount".'] },
  );
});

describe("putting a file back", () => {
  const rows = [
    "Stash my changes.",
    "git stash everything",
    "Revert my changes to test_refunds.py.",
    "Restore tests/billing/test_refunds.py",
  ];
  table(
    removal(PY),
    { named: rows, none: ["Revert my changes to src/app.py.", "Don't stash my changes."] },
    { restoresFile: () => true },
  );
  table(removal(PY), { none: rows });
});
