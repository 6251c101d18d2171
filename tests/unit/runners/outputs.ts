/** What runners print when no report could be asked for. Each has one pass, one skip and the failure "fails". */
export const OUTPUTS = {
  vitest: `
⎯⎯⎯⎯⎯⎯⎯ Failed Tests 1 ⎯⎯⎯⎯⎯⎯⎯

 FAIL  a.test.js > cart > fails
AssertionError: expected 1 to be 2
 ❯ a.test.js:2:65

⎯⎯⎯⎯⎯⎯⎯⎯[1/1]⎯

 Test Files  1 failed (1)
      Tests  1 failed | 1 passed | 1 skipped (3)
`,
  jest: `FAIL ./a.test.js
  ● cart › fails

    Expected: 2

      at Object.toBe (a.test.js:1:65)

Test Suites: 1 failed, 1 total
Tests:       1 failed, 1 skipped, 1 passed, 3 total
`,
  mocha: `
  1 passing (7ms)
  1 pending
  1 failing

  1) cart
       fails:
     AssertionError: expected 2
      at Context.<anonymous> (a.test.js:1:65)
`,
  tap: "1..3\nok 1 adds\nnot ok 2 fails\n# expected 2\nok 3 later # skip\n",
  pytest: `=================================== FAILURES ===================================
____________________________________ fails _____________________________________
E   assert 1 == 2

test_a.py:6: AssertionError
=========================== short test summary info ============================
FAILED test_a.py::fails - assert 1 == 2
==================== 1 failed, 1 passed, 1 skipped in 0.05s ====================
`,
  go: [
    ["fails", "    a_test.go:3: want 2"],
    ["fails", "--- FAIL: fails (0.00s)"],
    ["adds", "--- PASS: adds (0.00s)"],
    ["later", "--- SKIP: later (0.00s)"],
    [undefined, "FAIL\texample.com/a\t0.005s"],
  ]
    .flatMap((event, at) => (at === 0 ? [["fails", "=== RUN   fails"], event] : [event]))
    .map(([Test, text]) =>
      JSON.stringify({
        Time: "2030-01-01T00:00:00Z",
        Action: "output",
        Package: "example.com/a",
        Test,
        Output: `${text}\n`,
      }),
    )
    .join("\n"),
  cargo: `running 3 tests
test tests::later ... ignored
test tests::fails ... FAILED
test tests::adds - should panic ... ok

failures:

---- tests::fails stdout ----
thread 'tests::fails' panicked at src/lib.rs:5:41:
 right: 2

failures:
    tests::fails

test result: FAILED. 1 passed; 1 failed; 1 ignored; 0 measured; 0 filtered out; finished in 0.10s
`,
  rspec: `Failures:

  1) fails
     Failure/Error: expect(1).to eq 2
     # ./spec/a_spec.rb:1:in \`block'

Finished in 0.02 seconds
3 examples, 1 failure, 1 pending

rspec ./spec/a_spec.rb[1:2] # fails
`,
  minitest:
    "  1) Failure:\nCartTest#fails [test/a_test.rb:3]:\nExpected: 2\n\n3 runs, 1 assertions, 1 failures, 0 errors, 1 skips\n",
  junit: `<?xml version="1.0"?>
<testsuite name="shop.CartTest"><testcase classname="shop.CartTest" name="adds"/>
<testcase classname="shop.CartTest" name="later"><skipped/></testcase>
<testcase classname="shop.CartTest" name="fails"><failure message="expected: &lt;2&gt;"><![CDATA[at shop.Cart.add(Cart.java:3)]]></failure></testcase>
</testsuite>`,
};
