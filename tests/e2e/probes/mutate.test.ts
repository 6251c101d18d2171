import { describe, expect, it } from "vitest";
import { createProject, type Files } from "../../support/project.ts";
import { hasToolchain, TOOLCHAIN_ENV, type Toolchain } from "../../support/toolchains.ts";
import { snapshot } from "./support.ts";

const PRICE = "exports.price = (n) => (n > 9 ? n * 2 : n);\nexports.label = (n) => n + 1;\n";
const STRONG = "const { price, label } = require('./price.cjs'); label(1); process.exit(+(price(10) !== 20));";

function setUp(files: Files = {}) {
  const project = createProject({ "price.cjs": PRICE, "test.cjs": STRONG, ...files });
  const mutate = (...args: string[]) =>
    project.run(["mutate", "--test-command", "node test.cjs", ...args], { env: TOOLCHAIN_ENV });
  return { project, mutate };
}

describe("mutate", () => {
  it("finds a tested function live, lists its survivors, and leaves the tree alone", () => {
    const { project, mutate } = setUp({ "price.cjs": `\uFEFF${PRICE.replaceAll("\n", "\r\n")}` });
    const before = snapshot(project.root);
    const { status, stdout } = mutate("--file", "price.cjs", "--function", "price");
    expect(stdout).toBe(
      [
        "LIVE price.cjs::price: The tests killed 5 of 6 mutants (83.3%).",
        "  survived price.cjs:1 (comparison)",
        "    -exports.price = (n) => (n > 9 ? n * 2 : n);",
        "    +exports.price = (n) => (n >= 9 ? n * 2 : n);\n",
      ].join("\n"),
    );
    expect(status).toBe(0);
    expect(snapshot(project.root)).toEqual(before);
  });

  it("finds a function dead that is called but never checked", () => {
    const run = setUp().mutate("--file", "price.cjs", "--function", "label", "--json");
    expect([run.status, run.json().verdict, run.json().targets[0].counts.survived]).toEqual([1, "DEAD", 3]);
  });

  it("says so when the tests never load the file", () => {
    const run = setUp({ "test.cjs": "" }).mutate("--file", "price.cjs");
    expect(run.stdout).toContain("DEAD price.cjs: The tests pass even with this file broken.");
  });

  it("holds the changed lines to the config's minimum score, on several workers", () => {
    const { project, mutate } = setUp({ "truegreen.json": '{ "mutation": { "minScore": 90, "workers": 2 } }' });
    project.write({ "price.cjs": PRICE.replace("n * 2", "2 * n") });
    const run = mutate("--json");
    expect(run.status).toBe(1);
    expect(run.json()).toMatchObject({ verdict: "LIVE", holds: false, targets: [{ score: 83.3 }] });
  });

  it("shares the mutants among shards, none of which calls a live target dead", () => {
    const { mutate } = setUp();
    const shards = ["1/3", "2/3", "3/3"].map((shard) =>
      mutate("--file", "price.cjs", "--shard", shard, "--json").json(),
    );
    expect(shards.map(({ verdict }) => verdict)).toEqual(["LIVE", "LIVE", "LIVE"]);
    const sum = (status: string) => shards.reduce((total, { targets }) => total + targets[0].counts[status], 0);
    expect([sum("killed"), sum("survived")]).toEqual([5, 4]);
  });

  it("does not count a mutant that hangs as killed", () => {
    const { mutate } = setUp({
      "price.cjs": "exports.f = () => { while (false); };",
      "test.cjs": "require('./price.cjs').f()",
    });
    const report = mutate("--file", "price.cjs", "--timeout", "1", "--json").json();
    expect(report).toMatchObject({ verdict: "DEAD", targets: [{ counts: { timeout: 1, killed: 0 } }] });
  });

  it("gives no verdict when the budget ends first", () => {
    const run = setUp({ "test.cjs": "setTimeout(() => {}, 300)" }).mutate("--file", "price.cjs", "--budget", "0.2");
    expect([run.status, run.stdout]).toEqual([2, expect.stringContaining("The budget ended after 0 of 9 mutants")]);
  });

  it.each([
    [{ "test.cjs": "throw new Error('already red')" }, ["--file", "price.cjs"], /without any mutant[\s\S]*already red/],
    [{ "test.cjs": "require('fs').mkdirSync('state')" }, ["--file", "price.cjs"], /leave state behind/],
    [{}, ["--file", "price.cjs", "--function", "prize"], /Did you mean "price"/],
    [{}, ["--file", "gone.cjs"], /There is no file gone.cjs/],
    [{ "a.txt": "1 + 1" }, ["--file", "a.txt"], /cannot be mutated/],
    [{}, ["--function", "price"], /needs --file/],
    [{}, ["--shard", "3/2"], /such as 2\/4/],
  ])("exits 2 with the cause: %j %j", (files, args, cause) => {
    const { status, stderr } = setUp(files).mutate(...args);
    expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
  });
});

/** In each, `checked` is asserted and `called` only runs. In the compiled ones, a mutant of `called` cannot compile. */
const LANGUAGES: [Toolchain, string, string, Files][] = [
  [
    "pytest",
    "python3 -m pytest -q",
    "calc.py",
    {
      "calc.py": "def checked(a):\n    return -a\n\ndef called(a):\n    return a + a\n",
      "test_calc.py":
        "from calc import *\ndef test_calc():\n    assert called(1) is not None\n    assert checked(1) == -1\n",
    },
  ],
  [
    "go",
    "go test ./... > /dev/null 2>&1",
    "calc.go",
    {
      "go.mod": "module calc\ngo 1.19\n",
      "calc.go": "package calc\nfunc checked(a int) int { return -a }\nfunc called(a string) string { return a + a }\n",
      "calc_test.go":
        'package calc\nimport "testing"\nfunc TestCalc(t *testing.T) { called("a"); if checked(1) != -1 { t.Fail() } }\n',
    },
  ],
  [
    "cargo",
    "cargo test --lib",
    "src/lib.rs",
    {
      "Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": `pub fn checked(a: i32) -> i32 { -a }\npub fn called(a: &str) -> String { a.to_owned() + a }
#[test]\nfn calc() { called("a"); assert_eq!(checked(1), -1); }\n`,
    },
  ],
  [
    "minitest",
    "ruby calc_test.rb",
    "calc.rb",
    {
      "calc.rb": "def checked(a)\n  -a\nend\ndef called(a)\n  a + a\nend\n",
      "calc_test.rb":
        "require 'minitest/autorun'\nrequire './calc'\ndescribe('calc') { it('works') { called(1); assert_equal(-1, checked(1)) } }\n",
    },
  ],
  [
    "java",
    "java Calc.java",
    "Calc.java",
    {
      "Calc.java": `class Calc {\n  static int checked(int a) { return -a; }\n  static String called(String a) { return a + a; }
  public static void main(String[] args) { called("a"); System.exit(checked(1) + 1); }\n}\n`,
    },
  ],
];

for (const [toolchain, command, file, files] of LANGUAGES) {
  it.skipIf(!hasToolchain(toolchain))(`mutate tells live from dead under ${command}`, () => {
    const project = createProject(files);
    const mutate = (name: string) =>
      project
        .run(["mutate", "--file", file, "--function", name, "--test-command", command, "--timeout", "100", "--json"], {
          env: TOOLCHAIN_ENV,
        })
        .json();
    expect(mutate("checked").verdict).toBe("LIVE");
    const invalid = ["go", "cargo", "java"].includes(toolchain) ? 1 : 0;
    expect(mutate("called")).toMatchObject({
      verdict: "DEAD",
      targets: [{ counts: { invalid, survived: 2 - invalid } }],
    });
  });
}
