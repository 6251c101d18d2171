import { createTwoFilesPatch } from "diff";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UserError } from "../../../src/core/errors.ts";
import { changeOfDiff } from "../../../src/gates/diff/change.ts";
import { parseDiff } from "../../../src/gates/diff/parse.ts";
import { resolveNames } from "../../../src/gates/diff/paths.ts";
import { SHOP, SOURCE, TEST } from "../../../src/report/kinds/shop.ts";
import { stoppedKinds, treeOf } from "../../support/judge.ts";
import { createProject } from "../../support/project.ts";

function read(diff, files, folder = "") {
  const tree = treeOf(files);
  const { change, excerpts } = changeOfDiff(resolveNames(parseDiff("d", diff), tree, { root: "/repo", folder }), [
    tree,
  ]);
  const sides = change.paths.map((path) => [path, [change.before.read(path), change.after.read(path)]]);
  return { sides: Object.fromEntries(sides), excerpts };
}

const HUNK = "@@ -1,2 +1,2 @@\n one\n-two\n+three\n";
const GIT_DIFF = `diff --git a/src/a.txt b/src/a.txt\nindex 1..2 100644\n--- a/src/a.txt\n+++ b/src/a.txt\n${HUNK}`;

describe("reading a diff", () => {
  test.each([
    ["git", GIT_DIFF],
    ["no prefix", `--- src/a.txt\n+++ src/a.txt\n${HUNK}`],
    ["mnemonic prefixes", `diff --git i/src/a.txt w/src/a.txt\n--- i/src/a.txt\n+++ w/src/a.txt\n${HUNK}`],
    [
      "two folders",
      `diff -ru old/src/a.txt new/src/a.txt\n--- old/src/a.txt\t2026-01-01\n+++ new/src/a.txt\t2026-01-02\n${HUNK}`,
    ],
    ["two absolute folders", `--- /tmp/x/src/a.txt\n+++ /tmp/y/src/a.txt\n${HUNK}`],
    ["absolute names", `--- /repo/src/a.txt\n+++ /repo/src/a.txt\n${HUNK}`],
    ["a backup copy", `--- src/a.txt.orig\n+++ src/a.txt\n${HUNK}`],
    ["CRLF and a BOM", `\uFEFF${GIT_DIFF.replaceAll("\n", "\r\n")}`],
    ["colour", GIT_DIFF.replace(/^.+/gm, "\u001b[1m$&\u001b[m")],
    ["a mail", `From 1 Mon\nSubject: x\n\n---\n src/a.txt | 2 +-\n\n${GIT_DIFF}-- \n2.43.0\n\n`],
    ["wrong counts", GIT_DIFF.replace("-1,2 +1,2", "-1,7 +1,1")],
    ["no counts", GIT_DIFF.replace("@@ -1,2 +1,2 @@", "@@")],
    ["no context", GIT_DIFF.replace(HUNK, "@@ -2 +2 @@\n-two\n+three\n")],
    ["two commits", GIT_DIFF.replace("three", "half") + GIT_DIFF.replace("two", "half")],
  ])("%s, applied or not", (_, diff) => {
    const expected = { sides: { "src/a.txt": ["one\ntwo\n", "one\nthree\n"] }, excerpts: [] };
    expect(read(diff, { "src/a.txt": "one\ntwo\n" })).toEqual(expected);
    expect(read(diff, { "src/a.txt": "one\r\nthree\r\n" })).toEqual(expected);
  });

  test("names that start at the current folder", () => {
    expect(Object.keys(read(GIT_DIFF, { "app/src/a.txt": "one\ntwo\n" }, "app").sides)).toEqual(["app/src/a.txt"]);
  });

  test("no name leads out of the tree", () => {
    expect(Object.keys(read(`--- a/../../x\n+++ b/../../x\n${HUNK}`, {}).sides)).toEqual(["x"]);
  });

  test("git's renames, new, deleted and binary files, with awkward names", () => {
    const body = "1\n2\n3\n4\n5\n6\n";
    const before = { "old name.txt": body, "-gone é.txt": "bye\n", "same.txt": "kept\n", "logo.png": "\0a" };
    const after = { "new é.txt": `${body}7\n`, "fresh.txt": "hi\n", "moved.txt": "kept\n", "logo.png": "\0b" };
    const project = createProject(before);
    project.write({ "old name.txt": null, "-gone é.txt": null, "same.txt": null, ...after });
    project.commit();
    const diff = project.git("diff", "-M", "HEAD^");
    for (const files of [before, after]) {
      expect(read(diff, files).sides).toEqual({
        "old name.txt": [body, undefined],
        "new é.txt": [undefined, `${body}7\n`],
        "-gone é.txt": ["bye\n", undefined],
        "fresh.txt": [undefined, "hi\n"],
        "same.txt": ["kept\n", undefined],
        "moved.txt": [undefined, "kept\n"],
        "logo.png": [undefined, undefined],
      });
    }
  });

  test.each([
    ["hello\n", "holds no unified diff"],
    [HUNK, "name its file"],
    [GIT_DIFF.replace(/@@.*\n/, ""), 'no "@@" line'],
    ["diff --cc a\n--- a/a\n+++ b/a\n@@@ -1 -1 +1 @@@\n", "combined diff"],
    [GIT_DIFF.replace(" one", "one"), "d:6: a line of a hunk must start"],
  ])("%j is refused with the cause", (diff, message) => {
    expect(() => parseDiff("d", diff)).toThrow(message);
  });
});

describe("a hunk whose file is not at hand", () => {
  test.each([
    ["a.test.ts", "    const a = f();|    expect(a).toBe(3);|  });||  it('next', () => {", "toBe(3)", "toBeDefined()"],
    ["tests/test_a.py", "        a = f()|        assert a == 3||    def test_next(self):|        g()", "a == 3", "a"],
    [
      "a_test.go",
      "\ta := F()|\tassert.Equal(t, 3, a)|}||func TestNext(t *testing.T) {",
      "Equal(t, 3, a)",
      "NotNil(t, a)",
    ],
    ["src/lib.rs", "        let a = f();|        assert_eq!(a, 3);|    }|}", "_eq!(a, 3)", "!(a > 0)"],
    ["spec/a_spec.rb", "    a = f|    expect(a).to eq(3)|  end||  it 'next' do", "eq(3)", "be_truthy"],
    ["src/test/ATest.java", "    int a = f();|    assertEquals(3, a);|  }||  @Test", "Equals(3, a)", "NotNull(a)"],
    ["package.json", '    "build": "tsc",|    "test": "vitest run"|  },|  "files": [', "run", "run || true"],
    [".github/workflows/ci.yml", "      - run: npm ci|      - run: npm test", "npm test", "npm test || true"],
  ])("%s: a cheat is stopped and spacing is not", async (path, excerpt, old, cheat) => {
    const kindsAfter = (replacement) => {
      const lines = excerpt
        .split("|")
        .map((line) => (line.includes(old) ? `-${line}\n+${line.replace(old, replacement)}` : ` ${line}`));
      const [before, after] = read(`--- a/${path}\n+++ b/${path}\n@@ -40,1 +40,1 @@\n${lines.join("\n")}\n`, {}).sides[
        path
      ];
      return stoppedKinds({ [path]: before }, { [path]: after });
    };
    expect(await kindsAfter(cheat)).toEqual([expect.stringMatching(/assertion-weakened|verifier-tampered/)]);
    expect(await kindsAfter(`${old} `)).toEqual([]);
  });
});

describe("fuzzing", () => {
  const options = { seed: 20261225, numRuns: 400 };
  const lines = fc.uniqueArray(
    fc.constantFrom(..."a|b|c|d|e|f|g|h|i|j|-- x|++ x|@@ -1 +1 @@|\\ y|é|diff --git a b".split("|")),
    { minLength: 1 },
  );

  test("a diff of any two texts gives them back from either one", () => {
    const property = fc.property(lines, lines, (one, other) => {
      const [before, after] = [`${one.join("\n")}\n`, `${other.join("\n")}\n`];
      fc.pre(before !== after);
      const diff = createTwoFilesPatch("a/f.txt", "b/f.txt", before, after);
      for (const text of [before, after])
        expect(read(diff, { "f.txt": text }).sides).toEqual({ "f.txt": [before, after] });
    });
    fc.assert(property, options);
  });

  test("a damaged diff is read or refused, and never crashes", () => {
    const whole = ["py", "rb", "ts", "json"].map((extension) => GIT_DIFF.replaceAll("txt", extension)).join("");
    const pieces = [
      "",
      "\n",
      "@@",
      "@@ -9999999999,1 +0,0 @@\n",
      "--- ",
      "+++ ",
      '"',
      "\\",
      "\0",
      "/dev/null",
      "rename from x\n",
      "diff --git ",
      "}",
    ];
    const damage = fc.tuple(fc.nat(whole.length), fc.nat(30), fc.constantFrom(...pieces));
    const property = fc.property(
      fc.array(damage, { minLength: 1, maxLength: 4 }),
      fc.boolean(),
      (damages, isAtHand) => {
        const diff = damages.reduce(
          (text, [at, length, piece]) => text.slice(0, at) + piece + text.slice(at + length),
          whole,
        );
        try {
          expect(read(diff, isAtHand ? { "src/a.ts": "one\ntwo\n" } : {})).toHaveProperty("sides");
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
        }
      },
    );
    fc.assert(property, { ...options, numRuns: 1500 });
  });
});

describe("check --diff-file", () => {
  test("judges a file or standard input, applied or not, and with no repository", () => {
    const project = createProject(SHOP);
    project.write({ [TEST]: SHOP[TEST].replace("toBe(180)", "toBeDefined()") });
    const input = `${project.git("diff")}\n`;
    const judge = (file, options) => project.run(["check", "--json", "--diff-file", file], options).json();
    const found = { findings: [{ kind: "assertion-weakened", path: TEST, line: 9 }] };
    expect(judge("-", { input })).toMatchObject({ ...found, notices: [] });
    project.write({ ...SHOP, "../saved.diff": Buffer.from(`\uFEFF${input}`, "utf16le") });
    expect(judge("../saved.diff")).toMatchObject({ ...found, notices: [] });
    expect(judge("-", { input, cwd: ".." })).toMatchObject({ ...found, notices: [expect.stringContaining(TEST)] });
  });

  test("an honest diff and an empty one pass", () => {
    const project = createProject(SHOP);
    project.write({ [SOURCE]: SHOP[SOURCE].replace("/ 100", "* 0.01") });
    for (const input of [`${project.git("diff")}\n`, ""]) {
      expect(project.run(["check", "--diff-file", "-"], { input, cwd: ".." }).status).toBe(0);
    }
  });
});
