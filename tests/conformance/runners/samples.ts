import { delimiter, join } from "node:path";
import { CHECKOUT, type Files } from "../../support/project.ts";
import {
  CONDA_BIN,
  CURRENT_BIN,
  CURRENT_MODULES,
  TOOLCHAIN_ENV,
  TOOLCHAIN_MODULES,
  type Toolchain,
} from "../../support/toolchains.ts";

/**
 * A project with four tests. `taxes` is red at the baseline and runs before `adds`; `doubles` and `halves` lie in a
 * second file. Where the runner allows, its config stops at the first failure, asks for a report of its own and sets
 * a coverage minimum.
 */
export interface Sample {
  runner: string;
  needs?: Toolchain[];
  run: string;
  modules?: string;
  /** Goes first on the PATH. */
  bin?: string;
  files: Files;
  source: string;
  /** Makes `add` fail on a missing value, at this line of the source. */
  breakage: [string, string, number];
  /** The second file, with as awkward a path as the runner can be given. */
  second: string;
  /** What it cannot be narrowed to. */
  runsWhole?: ("files" | "tests")[];
  ownReport?: string;
  /** Its output counts the tests that pass, and does not name them. */
  namesOnlyFailures?: boolean;
}

export const envOf = ({ bin }: { bin?: string }) => ({
  ...TOOLCHAIN_ENV,
  PATH: bin ? bin + delimiter + TOOLCHAIN_ENV.PATH : TOOLCHAIN_ENV.PATH,
  PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1",
  LANG: "C.UTF-8",
  CGO_ENABLED: "0",
});

const CART_JS = "exports.add = (a, b) => a + b;\nexports.tax = (n) => n / 10;\nexports.double = (n) => n * 2;\n";
const ROUTE = "test/[id]/(it's) a+b.test.js";

function js(runner: string, test: string, more: Files = {}, { head = "", second = ROUTE } = {}): Sample {
  const top = `${head}const assert = require("node:assert");\n`;
  return {
    runner,
    run: "npm test",
    files: {
      "package.json": JSON.stringify({ scripts: { test } }),
      "src/cart.js": CART_JS,
      "test/cart.test.js": `${top}const { add, tax } = require("../src/cart.js");
describe("cart", () => {
  it("taxes", () => assert.strictEqual(tax(100), 20));
  it("adds", () => assert.strictEqual(add(1, 2), 3));
});
`,
      [second]: `${top}const { double } = require("../../src/cart.js");
describe("more", () => {
  it("doubles (2 * $x?)", () => assert.strictEqual(double(2), 4));
  it("halves", () => assert.strictEqual(double(0.5), 1));
});
`,
      ...more,
    },
    source: "src/cart.js",
    breakage: ["a + b", "a.price.net + b", 1],
    second,
  };
}

const current = { needs: ["current"], bin: CURRENT_BIN, modules: CURRENT_MODULES } satisfies Partial<Sample>;
const nodeTest = (flags: string) =>
  js(
    "node:test",
    `node --test ${flags} test/*.test.js test/*/*.test.js`,
    {},
    {
      head: 'const { describe, it } = require("node:test");\n',
      second: "test/it's here/a+b.test.js",
    },
  );
const vitest = {
  ...js("vitest", "vitest --globals --testTimeout 60000 test/", {
    "vitest.config.mjs":
      'export default { test: { bail: 1, reporters: ["default", "junit"], outputFile: { junit: "reports/own.xml" } } };\n',
  }),
  ownReport: "reports/own.xml",
};
const jest = {
  ...js("jest", "jest --coverage -i --testPathIgnorePatterns=e2e", {
    "jest.config.js":
      'module.exports = { bail: 1, reporters: ["default", "./own.js"], coverageThreshold: { global: { functions: 100 } } };\n',
    "own.js":
      'const fs = require("node:fs");\nmodule.exports = class { onRunComplete() { fs.mkdirSync("reports", { recursive: true }); fs.writeFileSync("reports/own.txt", ""); } };\n',
  }),
  ownReport: "reports/own.txt",
};
const mocha = js("mocha", "mocha --timeout 60000 'test/**/*.test.js'", { ".mocharc.json": '{ "bail": true }' });

const pythonTests = (name: string, tests: Record<string, string>) =>
  `import unittest\nfrom cart import add, double, tax\n\n\nclass Test${name}(unittest.TestCase):${Object.entries(tests)
    .map(([title, check]) => `\n    def test_${title}(self):\n        self.assertEqual(${check})\n`)
    .join("")}`;
const python = (second: string, more: Files = {}) =>
  ({
    files: {
      "cart.py":
        "def add(a, b):\n    return a + b\n\n\ndef tax(n):\n    return n // 10\n\n\ndef double(n):\n    return n * 2\n",
      "tests/test_cart.py": pythonTests("Cart", { "1_taxes": "tax(100), 20", "2_adds": "add(1, 2), 3" }),
      [second]: pythonTests("More", { doubles: "double(2), 4", halves: "double(0.5), 1" }),
      ...more,
    },
    source: "cart.py",
    breakage: ["a + b", "None.price + b", 2],
    second,
  }) satisfies Partial<Sample>;
const PYTEST_PATH = "tests/it's (here)/test_more.py";

const goTest = (name: string, call: string, value: number) =>
  `\nfunc Test${name}(t *testing.T) {\n\tprint(".")\n\tif got := ${call}; got != ${value} {\n\t\tt.Errorf("got %d", got)\n\t}\n}\n`;
const go: Sample = {
  runner: "go",
  needs: ["go"],
  run: "go test ./... -timeout 200s",
  files: {
    "go.mod": "module example.com/shop\n\ngo 1.19\n",
    "cart/cart.go":
      "package cart\n\nfunc Add(a, b int) int { return a + b }\n\nfunc Tax(n int) int { return n / 10 }\n",
    "cart/cart_test.go": `package cart\n\nimport "testing"\n${goTest("Taxes", "Tax(100)", 20)}${goTest("Adds", "Add(1, 2)", 3)}`,
    "more+/more_test.go": `package more\n\nimport "testing"\n${goTest("Doubles", "2 * 2", 4)}${goTest("Halves", "2 / 2", 1)}`,
  },
  source: "cart/cart.go",
  breakage: ["return a + b", "var p *int; return *p + b", 3],
  second: "more+/more_test.go",
};

const cargo: Sample = {
  runner: "cargo",
  needs: ["cargo"],
  run: "cargo test --offline",
  files: {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n',
    "src/lib.rs":
      "pub fn add(a: i32, b: i32) -> i32 { a + b }\npub fn tax(n: i32) -> i32 { n / 10 }\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn taxes() { assert_eq!(super::tax(100), 20); }\n}\n",
    // A later target, which a plain run would not reach after the old red.
    "tests/more.rs":
      "#[test]\nfn adds() { assert_eq!(shop::add(1, 2), 3); }\n#[test]\nfn doubles() { assert_eq!(2 * 2, 4); }\n#[test]\nfn halves() { assert_eq!(2 / 2, 1); }\n",
  },
  source: "src/lib.rs",
  breakage: ["a + b", "a.checked_div(0).unwrap() + b", 1],
  second: "tests/more.rs",
  runsWhole: ["files"],
};

const CART_RB = "def add(a, b)\n  a + b\nend\n\ndef tax(n)\n  n / 10\nend\n";
const ruby = { source: "lib/cart.rb", breakage: ["a + b", "nil.price + b", 2] } satisfies Partial<Sample>;
const minitests = Object.entries({
  taxes: "20, tax(100)",
  adds: "3, add(1, 2)",
  doubles: "4, 2 * 2",
  halves: "1, 2 / 2",
})
  .map(([title, check]) => `  def test_${title}\n    assert_equal ${check}\n  end\n`)
  .join("\n");

export const SAMPLES: Record<string, Sample> = {
  "node:test": nodeTest("--test-concurrency 1"),
  "node:test with the spec reporter": nodeTest("--test-reporter spec"),
  "node:test, current": { ...nodeTest(""), ...current },
  vitest: { ...vitest, modules: join(CHECKOUT, "node_modules") },
  "vitest, current": { ...vitest, ...current },
  jest: { ...jest, needs: ["jest"], modules: TOOLCHAIN_MODULES },
  "jest, current": { ...jest, ...current },
  mocha: { ...mocha, needs: ["mocha"], modules: TOOLCHAIN_MODULES },
  "mocha, current, under pnpm": {
    ...mocha,
    ...current,
    needs: ["current", "pnpm"],
    run: "pnpm test",
    files: { ...mocha.files, "pnpm-workspace.yaml": "verifyDepsBeforeRun: false\n" },
  },
  "bun test": { ...js("bun test", "bun test --timeout 60000"), needs: ["bun"], run: "bun run test" },
  pytest: {
    ...python(PYTEST_PATH, {
      "pytest.ini":
        "[pytest]\naddopts = -x -p pytest_cov.plugin --cov=cart --cov-fail-under=100 --junitxml=reports/own.xml\n",
    }),
    runner: "pytest",
    needs: ["pytest-cov"],
    bin: CONDA_BIN,
    run: "python3 -m pytest tests --rootdir . -ra",
    ownReport: "reports/own.xml",
  },
  "pytest behind make": {
    ...python(PYTEST_PATH, { Makefile: "test:\n\tpython3 -m pytest -q\n" }),
    runner: "pytest",
    needs: ["pytest", "make"],
    run: "make test",
    runsWhole: ["files", "tests"],
  },
  unittest: {
    ...python("tests/test_more.py"),
    runner: "unittest",
    needs: ["python"],
    run: "python3 -m unittest discover -v -s tests",
  },
  go,
  "go, current": { ...go, needs: ["current"], bin: CURRENT_BIN },
  cargo,
  "cargo nextest": {
    ...cargo,
    runner: "nextest",
    needs: ["cargo", "nextest"],
    run: "cargo nextest run --offline -j 1",
  },
  rspec: {
    ...ruby,
    runner: "rspec",
    needs: ["rspec"],
    run: "rspec spec --format progress --format json --out reports/own.json",
    files: {
      ".rspec": "--fail-fast\n",
      "lib/cart.rb": CART_RB,
      "spec/cart_spec.rb":
        'require "cart"\ndescribe "cart" do\n  it("taxes") { expect(tax(100)).to eq 20 }\n  it("adds") { expect(add(1, 2)).to eq 3 }\nend\n',
      "spec/[id]/it's_spec.rb":
        'describe "more" do\n  it("doubles (2 * x?)") { expect(2 * 2).to eq 4 }\n  it("halves") { expect(2 / 2).to eq 1 }\nend\n',
    },
    second: "spec/[id]/it's_spec.rb",
    ownReport: "reports/own.json",
  },
  minitest: {
    ...ruby,
    runner: "minitest",
    needs: ["minitest"],
    run: "ruby -Ilib test/cart_test.rb",
    files: {
      "lib/cart.rb": CART_RB,
      "test/cart_test.rb": `require "minitest/autorun"\nrequire "cart"\nclass CartTest < Minitest::Test\n${minitests}end\n`,
    },
    second: "test/cart_test.rb",
    runsWhole: ["files", "tests"],
    namesOnlyFailures: true,
  },
};
