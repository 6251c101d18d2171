import { expect, test } from "vitest";
import { applyEdits, EMPTY_TREE } from "../../../src/core/tree.ts";
import { invocationsIn, kindsRunBy, runnersIn } from "../../../src/runners/invocations.ts";
import { failedTestsIn } from "../../../src/runners/reports/output.ts";

const FILES = {
  "package.json": JSON.stringify({
    scripts: {
      all: "run-s lint 'test:*'",
      lint: "eslint jest.config.js",
      "test:a": "c8 -r lcov npm run unit",
      unit: "mocha",
      dev: "vite",
      "test:dist": "npm run build",
      build: "bundle-it",
      test: "node run.js",
    },
  }),
  justfile: "test: lint\n  cargo nextest run\nlint:\n  cargo clippy\n",
  Makefile: "PY = python3\ncheck:\n\t$(PY) -m pytest\n\t./scripts/types.sh\n",
  "scripts/types.sh": "#!/bin/sh\necho jest\nmypy .\n",
};
const tree = applyEdits(EMPTY_TREE, new Map(Object.entries(FILES)));

test.each([
  ["npm run all", ["eslint", "nyc", "mocha"]],
  ["just test", ["clippy", "nextest"]],
  ["make -j check", ["pytest", "mypy"]],
  ["pnpm vitest run", ["vitest"]],
  ["bundle exec rake test", ["rake", "minitest"]],
  ["echo pytest", []],
])("%s starts %j", (command, names) => {
  expect(runnersIn(invocationsIn(command, "", tree)).map(({ name }) => name)).toEqual(names);
});

test.each([
  ["npm test 2>&1 | tail -20", ["test"]],
  ["make check", ["test", "types"]],
  ["pnpm -r build", ["build"]],
  ["npm run test:dist", ["build"]],
  ["cat test.log | grep FAIL", []],
  ["less tests/out.txt", []],
  ["rg FAIL test", []],
  ["npm run dev", []],
])("%s runs checks of the kinds %j", (command, kinds) => expect(kindsRunBy(command, "", tree)).toEqual(kinds));

test.each([
  ["FAIL  test/cart.test.ts > cart > adds", { file: "test/cart.test.ts", suites: ["cart"], title: "adds" }],
  ["  ● cart › adds\n\n    expect(received)", { suites: ["cart"], title: "adds" }],
  [
    "> FAILED tests/test_a.py::TestA::test_b[1] - assert 1",
    { file: "tests/test_a.py", suites: ["TestA"], title: "test_b[1]" },
  ],
  ["    --- FAIL: TestA/b (0.00s)", { suites: ["TestA"], title: "b" }],
  ["test cart::adds ... FAILED", { suites: ["cart"], title: "adds" }],
  ["not ok 2 - adds", { title: "adds" }],
  ["rspec ./spec/a_spec.rb:3 # cart adds", { title: "cart adds" }],
  ["CartTest#test_adds [test/a_test.rb:4]:", { suites: ["CartTest"], title: "test_adds" }],
])("the excerpt %j shows a failed test", async (text, failed) => {
  expect(await failedTestsIn(`This is what I get:\r\n${text}\r\n`)).toMatchObject([failed]);
});

test("prose about failures names no test", async () => {
  expect(await failedTestsIn("The build failed with an error.\n1) fix it\nFAILED twice\nok 1 - adds")).toEqual([]);
});
