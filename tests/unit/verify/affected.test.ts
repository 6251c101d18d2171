import { expect, test } from "vitest";
import { type Verifier, verifierOf } from "../../../src/core/config/verifiers.ts";
import { canAffectTests, relatedTestsOf } from "../../../src/verify/affected/related.ts";
import { untestedCode } from "../../../src/verify/affected/untested.ts";
import { testsReachingNothing } from "../../../src/verify/coverage/idle-tests.ts";
import { changeOf, treeOf } from "../../support/judge.ts";
import { type Files, scratchFolder, writeFiles } from "../../support/project.ts";

function onDisk(files: Files) {
  const root = scratchFolder();
  writeFiles(root, files);
  return { root, tree: treeOf(files) };
}

const MONOREPO = {
  "package.json": JSON.stringify({ scripts: { test: "vitest run", build: "tsc", check: "tsc && eslint ." } }),
  "cart/package.json": JSON.stringify({ name: "cart", dependencies: { money: "*" } }),
  "cart/cart.js": "",
  "cart/cart.test.js": 'spawn("report.py")',
  "money/package.json": JSON.stringify({ name: "money" }),
  "money/money.js": "",
  "web/package.json": JSON.stringify({ name: "web" }),
  "web/page.js": "",
  "tools/report.py": "",
  "tools/backup.py": "",
  "docs/demo.js": "",
};
const ALL_SOURCE = ["cart/cart.js", "money/money.js", "web/page.js", "tools/report.py", "tools/backup.py"];

test.each<[string, Partial<Verifier>, string[]]>([
  ["npm test", {}, ["web/page.js", "tools/backup.py"]],
  ["npm test", { paths: ["."] }, []],
  ["./run-all.sh", {}, []],
  ["grep -q ok result.txt", {}, []],
  ["npm run build", {}, ALL_SOURCE],
  ["npm run check", {}, ALL_SOURCE],
])("%s %j leaves untested: %j", (run, rest, untested) => {
  const { root, tree } = onDisk(MONOREPO);
  expect(untestedCode([verifierOf(run, rest)], root, tree, Object.keys(MONOREPO))).toEqual(untested);
});

test("a related test that the verifier leaves out is not chosen", async () => {
  const test = "import cart\n\ndef test_total():\n    assert cart.total()\n";
  const { root, tree } = onDisk({ "cart.py": "", "tests/test_a.py": test, "tests/slow/test_b.py": test });
  const verifier = verifierOf("pytest tests --ignore tests/slow");
  expect(await relatedTestsOf(verifier, root, tree, ["cart.py"])).toEqual(["tests/test_a.py"]);
});

test.each([
  ["a.js", "f(1);\n", "// Why.\nf( 1 );\n", false],
  ["a.js", "f(1);\n", "f(2);\n", true],
  ["a.go", "package a\n", "//go:build linux\n\npackage a\n", true],
  [
    "a.py",
    'def f():\n    """\n    >>> f()\n    1\n    """\n',
    'def f():\n    """\n    >>> f()\n    2\n    """\n',
    true,
  ],
  ["a.json", "[1]", "[ 1 ]", true],
])("%s: %j → %j can affect tests: %s", (path, before, after, expected) => {
  expect(canAffectTests(changeOf({ [path]: before }, { [path]: after }), path)).toBe(expected);
});

const JS = 'import { test, expect } from "vitest";\nimport { LIMIT, total } from "../src/cart.js";\n';
test.each<[string, string, boolean]>([
  [
    "test/a.test.js",
    `${JS}function fee(n) { return Math.round(n * 3); }\ntest("a", () => expect(fee(Date.now())).toBe(6));\n`,
    true,
  ],
  ["test/a.test.js", `${JS}test("a", () => expect(total(2)).toBe(6));\n`, false],
  ["test/a.test.js", `${JS}test("a", () => expect(LIMIT).toBe(6));\n`, false],
  ["test/a.test.js", `${JS}const sum = () => total(2);\ntest("a", () => expect(sum()).toBe(6));\n`, false],
  ["test/a.test.js", `${JS}let n;\nbeforeEach(() => { n = total(2); });\ntest("a", () => expect(n).toBe(6));\n`, false],
  ["test/a.test.js", `${JS}test("a", async () => expect((await fetch("/a")).status).toBe(200));\n`, false],
  ["tests/test_a.py", "def test_a(basket):\n    assert basket.size == 1\n", false],
  ["tests/test_a.py", "def fee(n):\n    return round(n * 3)\n\ndef test_a():\n    assert fee(2.2) == 7\n", true],
  [
    "cart_test.go",
    'package cart\n\nimport "testing"\n\nfunc TestA(t *testing.T) {\n\tif limit != 6 {\n\t\tt.Fail()\n\t}\n}\n',
    false,
  ],
])("%s %j uses none of the project: %s", (path, text, expected) => {
  const project = {
    "src/cart.js": "export const LIMIT = 6;\nexport const total = (n) => n * 3;\n",
    "tests/conftest.py": "import pytest\n\n@pytest.fixture\ndef basket():\n    return make()\n",
    "go.mod": "module cart\n",
    "cart.go": "package cart\n\nvar limit = 6\n",
  };
  expect(testsReachingNothing(changeOf(project, { [path]: text })).length > 0).toBe(expected);
});
