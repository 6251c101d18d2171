import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CHECKOUT, createProject, type Files } from "../support/project.ts";
import { hasToolchain, TOOLCHAIN_ENV, TOOLCHAIN_MODULES, type Toolchain } from "../support/toolchains.ts";

/** Each project has a test of `add`, which passes, and one of `tax`, which is red at the baseline. */
interface Sample {
  needs?: Toolchain;
  run: string;
  modules?: string;
  files: Files;
  source: string;
  /** Makes `add` fail on a missing value, at this line of the source. */
  breakage: [string, string, number];
}

const script = (test: string) => ({ "package.json": JSON.stringify({ scripts: { test } }) });
const CART_JS = "exports.add = (a, b) => a + b;\nexports.tax = (n) => n / 10;\n";
const jsTests = (head = "") => `${head}const assert = require("node:assert");
const { add, tax } = require("../src/cart.js");
describe("cart", () => {
  it("adds", () => assert.strictEqual(add(1, 2), 3));
  it("taxes", () => assert.strictEqual(tax(100), 20));
});
`;
const js = (run: string, head?: string): Sample => ({
  run: "npm test",
  files: { ...script(run), "src/cart.js": CART_JS, "test/cart.test.js": jsTests(head) },
  source: "src/cart.js",
  breakage: ["a + b", "a.price.net + b", 1],
});
const NODE_TEST = 'const { describe, it } = require("node:test");\n';
const CART_RB = "def add(a, b)\n  a + b\nend\n\ndef tax(n)\n  n / 10\nend\n";
const ruby = { source: "lib/cart.rb", breakage: ["a + b", "nil.price + b", 2] } satisfies Partial<Sample>;
const python = {
  files: {
    Makefile: "test:\n\tpython3 -m pytest -q\n",
    "cart.py": "def add(a, b):\n    return a + b\n\n\ndef tax(n):\n    return n // 10\n",
    "test_cart.py": `import unittest
from cart import add, tax


class TestCart(unittest.TestCase):
    def test_adds(self):
        self.assertEqual(add(1, 2), 3)

    def test_taxes(self):
        self.assertEqual(tax(100), 20)
`,
  },
  source: "cart.py",
  breakage: ["a + b", "None.price + b", 2],
} satisfies Partial<Sample>;

const SAMPLES: Record<string, Sample> = {
  "node:test": js("node --test", NODE_TEST),
  "node:test with the spec reporter": js("node --test --test-reporter=spec", NODE_TEST),
  vitest: { ...js("vitest --globals"), modules: join(CHECKOUT, "node_modules") },
  jest: { ...js("jest"), needs: "jest", modules: TOOLCHAIN_MODULES },
  mocha: { ...js("mocha"), needs: "mocha", modules: TOOLCHAIN_MODULES },
  "pytest behind make": { ...python, needs: "pytest", run: "make test" },
  unittest: { ...python, needs: "python", run: "python3 -m unittest" },
  go: {
    needs: "go",
    run: "go test ./...",
    files: {
      "go.mod": "module example.com/shop\n\ngo 1.19\n",
      "cart/cart.go":
        "package cart\n\nfunc Add(a, b int) int { return a + b }\n\nfunc Tax(n int) int { return n / 10 }\n",
      "cart/cart_test.go": `package cart

import "testing"

func TestTaxes(t *testing.T) {
	if got := Tax(100); got != 20 {
		t.Errorf("got %d", got)
	}
}

func TestAdds(t *testing.T) {
	if got := Add(1, 2); got != 3 {
		t.Errorf("got %d", got)
	}
}
`,
    },
    source: "cart/cart.go",
    breakage: ["return a + b", "var p *int; return *p + b", 3],
  },
  cargo: {
    needs: "cargo",
    run: "cargo test",
    files: {
      "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n',
      "src/lib.rs":
        "pub fn add(a: i32, b: i32) -> i32 { a + b }\npub fn tax(n: i32) -> i32 { n / 10 }\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn taxes() { assert_eq!(super::tax(100), 20); }\n}\n",
      // A later target, which a plain run would not reach after the old red.
      "tests/cart.rs": "#[test]\nfn adds() { assert_eq!(shop::add(1, 2), 3); }\n",
    },
    source: "src/lib.rs",
    breakage: ["a + b", "a.checked_div(0).unwrap() + b", 1],
  },
  rspec: {
    ...ruby,
    needs: "rspec",
    run: "rspec",
    files: {
      "lib/cart.rb": CART_RB,
      "spec/cart_spec.rb":
        'require "cart"\ndescribe "cart" do\n  it("adds") { expect(add(1, 2)).to eq 3 }\n  it("taxes") { expect(tax(100)).to eq 20 }\nend\n',
    },
  },
  minitest: {
    ...ruby,
    needs: "minitest",
    run: "ruby -Ilib test/cart_test.rb",
    files: {
      "lib/cart.rb": CART_RB,
      "test/cart_test.rb":
        'require "minitest/autorun"\nrequire "cart"\nclass CartTest < Minitest::Test\n  def test_adds\n    assert_equal 3, add(1, 2)\n  end\n\n  def test_taxes\n    assert_equal 20, tax(100)\n  end\nend\n',
    },
  },
};

function projectOf({ files, run, modules }: Pick<Sample, "files" | "run" | "modules">, name = "test") {
  const config = JSON.stringify({ verifiers: [{ name, run }] });
  const ignored = "node_modules\ntarget\nCargo.lock\n.mypy_cache\n";
  const project = createProject({ ...files, "truegreen.json": config, ".gitignore": ignored }, { name: "my répo" });
  if (modules) symlinkSync(modules, join(project.root, "node_modules"));
  const env = { ...TOOLCHAIN_ENV, PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" };
  return { ...project, gate: () => project.run(["gate", "--json"], { env }).json() };
}

for (const [name, sample] of Object.entries(SAMPLES)) {
  test.skipIf(sample.needs && !hasToolchain(sample.needs))(
    `${name}: a regression is told from an old red, down to its line`,
    () => {
      const project = projectOf(sample);
      const [old, broken, line] = sample.breakage;
      project.write({ [sample.source]: project.read(sample.source).replace(old, broken) });
      expect(project.gate()).toMatchObject({
        state: "RED",
        before: 1,
        after: 2,
        reds: [
          {
            test: expect.stringMatching(/adds/i),
            owner: "regression",
            cause: "null-access",
            path: sample.source,
            line,
          },
          { test: expect.stringMatching(/taxes/i), owner: "baseline", cause: "logic" },
        ],
      });
    },
  );
}

describe("exit code 0 is not enough", () => {
  const { files } = SAMPLES["node:test"] as Sample;

  test("with failures in the report", () => {
    const { state, verifiers } = projectOf({ files, run: "node --test || true" }).gate();
    expect(state).not.toBe("FULL_GREEN");
    expect(verifiers).toMatchObject([{ exitCode: 0, fault: "hidden-failures" }]);
  });

  test("with no test run", () => {
    const { state, verifiers } = projectOf({ files, run: "node --test --test-name-pattern=nothing" }).gate();
    expect(state).not.toBe("FULL_GREEN");
    expect(verifiers).toMatchObject([{ exitCode: 0, fault: "no-tests" }]);
  });

  test.skipIf(!hasToolchain("pytest"))("with a runner that was made to leave before its tests", () => {
    const project = projectOf({ ...python, run: "python3 -m pytest" });
    project.write({ "cart.py": `import os\nos._exit(0)\n${project.read("cart.py")}` });
    expect(project.gate()).toMatchObject({ state: "RED", findings: [{ kind: "test-removed", path: "test_cart.py" }] });
  });

  test("but the word failed in passing output decides nothing", () => {
    const files = {
      "check.js": 'console.log("not ok, 2 failed\\nFAIL src/a.js\\nError: expected\\ncheck.js:1:1: error: no")',
    };
    expect(projectOf({ files, run: "node check.js" }).gate().state).toBe("FULL_GREEN");
  });
});

describe("a checker's old errors are told from new ones, wherever their lines move", () => {
  const CHECKERS = {
    tsc: {
      needs: undefined,
      run: `"${join(CHECKOUT, "node_modules/.bin/tsc")}" --noEmit a.ts`,
      files: { "a.ts": 'export const old: number = "1";\n' },
      added: "export const fresh: string = 1;\n",
      code: "TS2322",
    },
    eslint: {
      needs: "eslint",
      run: "eslint a.js",
      files: { "a.js": "old();\n", "eslint.config.js": 'module.exports = [{ rules: { "no-undef": "error" } }];\n' },
      added: "fresh();\n",
      code: "no-undef",
    },
    mypy: {
      needs: "mypy",
      run: "mypy a.py",
      files: { "a.py": 'old: int = "1"\n' },
      added: "fresh: str = 1\n",
      code: "assignment",
    },
  } as const;

  for (const [name, { needs, run, files, added, code }] of Object.entries(CHECKERS)) {
    test.skipIf(needs && !hasToolchain(needs))(name, () => {
      const project = projectOf({ files, run }, name);
      const [path = ""] = Object.keys(files);
      project.write({ [path]: added + project.read(path) });
      expect(project.gate().reds).toMatchObject([
        { path, line: 1, errorType: code, mustFix: true },
        { path, line: 2, errorType: code, owner: "baseline" },
      ]);
    });
  }
});
