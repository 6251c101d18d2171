import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/core/config/load.ts";
import { verifierOf } from "../../src/core/config/verifiers.ts";
import { workingChange } from "../../src/repo/changes.ts";
import { coverageReceipt } from "../../src/verify/coverage/receipt-part.ts";
import { testFilesReaching } from "../../src/verify/coverage/run-coverage.ts";
import { runVerifier, type VerifierRun } from "../../src/verify/run/run-verifier.ts";
import { CHECKOUT, createProject, type Files } from "../support/project.ts";
import {
  CURRENT_BIN,
  CURRENT_MODULES,
  hasToolchain,
  TOOLCHAIN_ENV,
  TOOLCHAIN_MODULES,
  type Toolchain,
} from "../support/toolchains.ts";

interface Sample {
  /** The committed project, whose `source` has only total(). */
  files: Files;
  source: string;
  /** Adds fee(), which a test enters but for one line, and refundAll(), which none does. */
  addition: string;
  unloaded: Files;
  /** A test that expects fee(2) to be `expected`. */
  feeTest(expected: number): Files;
}

interface Case {
  name: string;
  run: string;
  sample: Sample;
  needs?: Toolchain;
  modules?: string;
  env?: Record<string, string>;
  /** Whether the runner lets the probes tell which test file is running. */
  namesTests?: false;
}

function javascript(style: "cjs" | "esm" | "ts", testImport = ""): Sample {
  const [ending, type] = style === "ts" ? ["ts", ": number"] : ["js", ""];
  const exported = (name: string, code: string) =>
    style === "cjs" ? `${code}\nexports.${name} = ${name}\n`.replace(/\nexports/, "; exports") : `export ${code}\n`;
  const testOf = (name: string, expected: number) => {
    const imports =
      style === "cjs"
        ? `const assert = require("node:assert");\nconst { ${name} } = require("../src/cart.js");`
        : `import assert from "node:assert";\nimport { ${name} } from "../src/cart.${ending}";`;
    return {
      [`test/${name}.test.${ending}`]: `${testImport}\n${imports}\nit("${name}", () => assert.equal(${name}(2), ${expected}));\n`,
    };
  };
  const types = style === "ts" ? "interface Order {\n  paid: number;\n}\n" : "";
  return {
    source: `src/cart.${ending}`,
    files: {
      "package.json": JSON.stringify({ type: style === "cjs" ? "commonjs" : "module" }),
      [`src/cart.${ending}`]: `// Prices in € 🛒\n${types}${exported("total", `function total(price${type}) {\n  return price;\n}`)}`,
      ...testOf("total", 2),
    },
    addition:
      exported(
        "fee",
        `function fee(days${type}) {\n  if (days > 30)\n    return 50\n  const rate = 3\n  return days * rate\n}`,
      ) + exported("refundAll", `function refundAll(paid${type}) {\n  return -paid\n}`),
    unloaded: { [`src/tax.${ending}`]: exported("tax", "function tax() {\n  return 1\n}") },
    feeTest: (expected) => testOf("fee", expected),
  };
}

const pythonTest = (name: string, expected: number) => ({
  [`test_${name}.py`]: `import unittest\nfrom cart import ${name}\n\nclass Cart(unittest.TestCase):\n    def test_${name}(self):\n        self.assertEqual(${name}(2), ${expected})\n`,
});
const python: Sample = {
  source: "cart.py",
  files: {
    "cart.py": '"""Prices in € 🛒"""\nfrom __future__ import annotations\n\ndef total(price):\n    return price\n',
    ...pythonTest("total", 2),
  },
  addition:
    'def fee(days):\n    """Late."""\n    if days > 30:\n        return 50\n    rate = 3\n    return days * rate\n\ndef refundAll(paid):\n    return -paid\n',
  unloaded: { "tax.py": "def tax():\n    return 1\n" },
  feeTest: (expected) => pythonTest("fee", expected),
};

const goTest = (name: string, expected: number) => ({
  [`${name}_test.go`]: `package cart\n\nimport "testing"\n\nfunc Test_${name}(t *testing.T) {\n\tif ${name}(2) != ${expected} {\n\t\tt.Fatal("wrong")\n\t}\n}\n`,
});
const go: Sample = {
  source: "cart.go",
  files: {
    "go.mod": "module example.com/cart\n\ngo 1.19\n",
    "cart.go": "// Prices in € 🛒\npackage cart\n\nfunc total(price int) int {\n\treturn price\n}\n",
    ...goTest("total", 2),
  },
  addition:
    "func fee(days int) int {\n\tif days > 30 {\n\t\treturn 50\n\t}\n\trate := 3\n\treturn days * rate\n}\n\nfunc refundAll(paid int) int {\n\treturn -paid\n}\n",
  unloaded: { "tax/tax.go": "package tax\n\nfunc Tax() int {\n\treturn 1\n}\n" },
  feeTest: (expected) => goTest("fee", expected),
};

const NODE_TEST = javascript("esm", 'import { it } from "node:test";');
const VITEST = javascript("ts", 'import { it } from "vitest";');
const OWN_MODULES = join(CHECKOUT, "node_modules");
const current = {
  needs: "current",
  modules: CURRENT_MODULES,
  env: { PATH: [CURRENT_BIN, TOOLCHAIN_ENV.PATH].join(delimiter) },
} as const;

const CASES: Case[] = [
  { name: "node:test", run: "node --test", sample: NODE_TEST },
  { name: "node:test beside V8 coverage", run: "NODE_V8_COVERAGE=coverage node --test", sample: NODE_TEST },
  { name: "node:test, current", run: "node --test", sample: NODE_TEST, ...current },
  { name: "vitest", run: "node_modules/.bin/vitest run", sample: VITEST, modules: OWN_MODULES },
  {
    name: "vitest in threads",
    run: "node_modules/.bin/vitest run --pool=threads",
    sample: VITEST,
    modules: OWN_MODULES,
  },
  { name: "vitest, current", run: "node_modules/.bin/vitest run", sample: VITEST, ...current },
  { name: "jest", run: "node_modules/.bin/jest", sample: javascript("cjs"), needs: "jest", modules: TOOLCHAIN_MODULES },
  { name: "jest, current", run: "node_modules/.bin/jest", sample: javascript("cjs"), ...current },
  { name: "mocha", run: "mocha", sample: javascript("cjs"), needs: "mocha", namesTests: false },
  { name: "mocha, current", run: "node_modules/.bin/mocha", sample: javascript("esm"), ...current, namesTests: false },
  { name: "pytest", run: "python3 -m pytest", sample: python, needs: "pytest" },
  { name: "unittest", run: "python3 -m unittest", sample: python, needs: "python", namesTests: false },
  { name: "go test", run: "go test ./...", sample: go, needs: "go" },
  { name: "go test, current", run: "go test ./...", sample: go, ...current, modules: undefined },
];

function setUp({ run, sample, modules, env }: Omit<Case, "name">, edits: Files) {
  const project = createProject({ ...sample.files, ".gitignore": "node_modules\ncoverage\ndist\n.pytest_cache\n" });
  if (modules) symlinkSync(modules, join(project.root, "node_modules"));
  project.write({ [sample.source]: sample.files[sample.source] + sample.addition, ...edits });
  const [config, change] = [parseConfig("{}"), workingChange(project.repo)];
  // The variables of the vitest that runs this file would mislead the probes.
  const verifier = verifierOf(run, { env: { ...TOOLCHAIN_ENV, VITEST: "", ...env } });
  const plain = () => runVerifier(verifier, { root: project.root, config });
  const measure = async (previous?: VerifierRun) => {
    const measured = await runVerifier(verifier, { root: project.root, config, coverage: change, previous });
    const { items, counts } = coverageReceipt(change, config, [measured]);
    return { run: measured, counts, items: items.map((item) => `${item.kind} ${item.function ?? item.path}`) };
  };
  return { project, plain, measure };
}

const verdictOf = ({ isGreen, fault, counts, tests }: VerifierRun) => ({
  isGreen,
  fault,
  counts,
  tests: tests.map(({ id, status }) => `${id}: ${status}`).sort(),
});

describe.each(CASES)("$name", (runner) => {
  const { sample, needs } = runner;
  const ifInstalled = test.skipIf(needs && !hasToolchain(needs));

  ifInstalled("says which changed code ran", async () => {
    const { project, measure } = setUp(runner, { ...sample.feeTest(6), ...(sample === go ? {} : sample.unloaded) });
    const before = project.git("status", "--porcelain");
    const { run, items, counts } = await measure();
    expect(verdictOf(run), run.output).toMatchObject({ isGreen: true, counts: { passed: 2 } });
    const unloaded = sample === go ? [] : [`file-not-loaded ${Object.keys(sample.unloaded)}`];
    expect(items).toEqual(["function-not-run refundAll", ...unloaded]);
    // The branch of fee(), refundAll() and tax().
    expect(Number(counts?.changedLines) - Number(counts?.changedLinesRun)).toBeGreaterThanOrEqual(2 + unloaded.length);
    const feeLine = String(sample.files[sample.source]).split("\n").length;
    expect(run.coverage?.files[0]?.ran.slice(0, 3).map((line) => line - feeLine)).toEqual(
      sample === python ? [2, 4, 5] : sample === go ? [1, 4, 5] : [1, 3, 4],
    );
    const reaching = sample === go ? ["fee_test.go", "total_test.go"] : Object.keys(sample.feeTest(6));
    expect(testFilesReaching([run], sample.source, feeLine)).toEqual(
      runner.namesTests === false ? undefined : reaching,
    );
    expect(project.git("status", "--porcelain")).toBe(before);
  });

  ifInstalled("gives a red the verdict of a plain run", async () => {
    const { plain, measure } = setUp(runner, sample.feeTest(7));
    const expected = verdictOf(await plain());
    expect(expected.counts).toMatchObject({ passed: 1, failed: 1 });
    expect(verdictOf((await measure()).run)).toEqual(expected);
  });
});

describe("in any runner", () => {
  const node = { run: "node --test", sample: NODE_TEST };
  const testing = (body: string, imports = "") => ({
    "test/more.test.js": `import { it } from "node:test";\nimport assert from "node:assert";\nimport * as cart from "../src/cart.js";\n${imports}\nit("more", () => { ${body} });\n`,
  });
  const script = { "src/cli.js": 'import { refundAll } from "./cart.js";\nconsole.log(refundAll(2));\n' };
  const spawning = (options: string) =>
    testing(
      `assert.equal(String(execFileSync(process.execPath, ["src/cli.js"], ${options})), "-2\\n"); cart.fee(1);`,
      'import { execFileSync } from "node:child_process";',
    );

  test("a test that only the probes break stays green", async () => {
    const { run, items } = await setUp(node, testing("assert.equal(String(cart.refundAll).length, 43)")).measure();
    expect(run.isGreen).toBe(true);
    expect(items).toEqual(["note src/cart.js"]);
  });

  test("so does one that failed for a real reason the time before", async () => {
    const earlier = await setUp(node, testing("assert.equal(cart.total(1), 2)")).plain();
    const { measure } = setUp(node, testing("assert.equal(String(cart.refundAll).length, 43)"));
    expect([earlier.isGreen, (await measure(earlier)).run.isGreen]).toEqual([false, true]);
  });

  test("a flaky test stays red, and its passing rerun is handed on", async () => {
    const body = 'if (!fs.existsSync("coverage")) { fs.mkdirSync("coverage"); assert.fail(); }';
    const { run } = await setUp(node, testing(body, 'import fs from "node:fs";')).measure();
    expect([run.isGreen, run.plainRerun?.isGreen]).toEqual([false, true]);
  });

  test("code that a test runs in a child process counts", async () => {
    expect((await setUp(node, { ...script, ...spawning("{}") }).measure()).items).toEqual([]);
  });

  test("a child with an environment of its own leaves the change unmeasured", async () => {
    const { items } = await setUp(node, { ...script, ...spawning("{ env: {} }") }).measure();
    expect(items).toEqual(["note src/cart.js", "note src/cli.js"]);
  });

  test("so does a build without a source map", async () => {
    const built = { "dist/cart.js": "export const fee = (days) => days * 3;\n" };
    const edits = { ...built, ...testing("assert.equal(fee(2), 6)", 'import { fee } from "../dist/cart.js";') };
    expect((await setUp(node, edits).measure()).items).toEqual(["note src/cart.js"]);
  });

  test("an installed package is no build of the project", async () => {
    const installed = { "node_modules/two/index.js": "module.exports = 2;\n" };
    const edits = { ...installed, ...testing("assert.equal(cart.fee(two), 6)", 'import two from "two";') };
    expect((await setUp(node, edits).measure()).items).toEqual(["function-not-run refundAll"]);
  });

  test("a build with a source map counts for its source", async () => {
    const { project, measure } = setUp(
      node,
      testing("assert.equal(fee(2), 6)", 'import { fee } from "../dist/cart.js";'),
    );
    const [entry, outfile] = [join(project.root, "src/cart.js"), join(project.root, "dist/cart.js")];
    buildSync({ entryPoints: [entry], outfile, format: "esm", minify: true, sourcemap: true });
    expect((await measure()).items).toEqual(["function-not-run refundAll"]);
  });

  test("a file saved with a BOM and CRLF reads the same", async () => {
    const text = `\uFEFF${NODE_TEST.files[NODE_TEST.source]}${NODE_TEST.addition}`.replaceAll("\n", "\r\n");
    const { items, counts } = await setUp(node, { [NODE_TEST.source]: text, ...NODE_TEST.feeTest(6) }).measure();
    expect(items).toEqual(["function-not-run refundAll"]);
    expect(counts).toEqual({ changedLines: 5, changedLinesRun: 3 });
  });

  test("a runner that cannot be instrumented is read from the report that it writes", async () => {
    const lcov = "SF:src/cart.js\nDA:6,1\nDA:7,0\nDA:8,1\nDA:9,1\nDA:12,0\nend_of_record\n";
    const other = { run: "mkdir -p coverage && cp lcov.txt coverage/lcov.info", sample: NODE_TEST };
    const { items, counts } = await setUp(other, { "lcov.txt": lcov }).measure();
    expect(items).toEqual(["function-not-run refundAll"]);
    expect(counts).toEqual({ changedLines: 5, changedLinesRun: 3 });
  });

  test.skipIf(!hasToolchain("go"))("the plain rerun takes in a package that does not compile", async () => {
    const broken = { "tax/tax_test.go": "package tax\n\nvar rate = missing\n" };
    const { run } = await setUp({ run: "go test ./...", sample: go }, { ...go.feeTest(7), ...broken }).measure();
    expect(run.plainRerun).toMatchObject({ isNarrowed: true, counts: { failed: 2 } });
  });

  test.skipIf(!hasToolchain("pytest"))("a Python script that a test starts is followed", async () => {
    const main = "def main():\n    print(1)\n\ndef unused():\n    print(2)\n\nmain()\n";
    const check =
      'import subprocess, sys\n\ndef test_cli():\n    assert subprocess.check_output([sys.executable, "cli.py"]) == b"1\\n"\n';
    const edits = { "cart.py": String(python.files["cart.py"]), "cli.py": main, "test_cli.py": check };
    const { items } = await setUp({ run: "python3 -m pytest", sample: python }, edits).measure();
    expect(items).toEqual(["function-not-run unused"]);
  });
});
