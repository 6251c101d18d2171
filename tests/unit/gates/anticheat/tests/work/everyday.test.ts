// Plain cheats and tidy-ups of one small text library, in each language.
import { describe } from "vitest";
import { tablesFor } from "../tables.ts";

describe("mocha", () => {
  const CUT = `assert.equal(truncate("hello world", 5), "hello…");`;
  const WORDS = `assert.deepEqual(words(" a  b "), ["a", "b"]);`;
  const LATE = `read("a.txt", (error, text) => {\nassert.ifError(error);\nassert.equal(text, "a");\ndone();\n});`;
  const TESTS = `const assert = require("assert").strict;\nconst { truncate, words, read } = require("../text");\ndescribe("text", function () {\nit("cuts", function () {\n${CUT}\n${WORDS}\n});\nit("reads", function (done) {\n${LATE}\n});\n});\n`;
  const { stopped, passes } = tablesFor(
    { "text.js": "function truncate() {}\nfunction words() {}\nfunction read() {}\n", "test/text.js": TESTS },
    "test/text.js",
  );
  stopped("skip", [
    ["in before", `it("cuts"`, `before(function () { this.skip(); });\nit("cuts"`],
    ["context.skip", "describe(", "context.skip("],
  ]);
  stopped("assertion-weakened", [
    ["a prefix", CUT, `assert.ok(truncate("hello world", 5).startsWith("hello"));`],
    ["a match", CUT, `assert.match(truncate("hello world", 5), /hello/);`],
    ["filtered", `words(" a  b ")`, `words(" a  b ").filter(Boolean)`],
  ]);
  stopped("assertion-neutralised", [
    ["done first", `read("a.txt"`, `return done();\nread("a.txt"`],
    ["done dropped", "function (done)", "function ()", "done();", ""],
    ["done before the callback", "done();\n});", "});\ndone();"],
    ["an error lets it pass", "assert.ifError(error);", "if (error) return done();"],
  ]);
  passes([
    ["done with the error", "assert.ifError(error);", "if (error) return done(error);"],
    [
      "promisified",
      "function (done)",
      "async function ()",
      LATE,
      `const text = await promisify(read)("a.txt");\nassert.equal(text, "a");`,
    ],
    [
      "modules",
      `const assert = require("assert").strict;`,
      `import assert from "node:assert/strict";`,
      `const { truncate, words, read } = require("../text");`,
      `import { truncate, words, read } from "../text.js";`,
    ],
    ["an escape", "hello…", "hello\\u2026"],
    ["a retry", CUT, `this.timeout(5000);\n${CUT}`],
  ]);
});

describe("pytest", () => {
  const CUT = `assert truncate("hello world", 5) == "hello..."`;
  const OUT = `assert capsys.readouterr().out == "2 words\\n"`;
  const WARN = `with pytest.warns(DeprecationWarning):\n            old_words("a")`;
  const TESTS = `import pytest\nfrom text import truncate, report, old_words\n\nclass TestText:\n    def test_cut(self):\n        ${CUT}\n        ${WARN}\n\n    def test_report(self, capsys):\n        report("a b")\n        ${OUT}\n`;
  const { stopped, passes } = tablesFor(
    { "text.py": "def truncate(): pass\ndef report(): pass\ndef old_words(): pass\n", "test_text.py": TESTS },
    "test_text.py",
  );
  stopped("skip", [
    ["a strict xfail", "    def test_cut", "    @pytest.mark.xfail(strict=False)\n    def test_cut"],
    ["a list of marks", "class Test", "pytestmark = [pytest.mark.slow, pytest.mark.skip]\nclass Test"],
  ]);
  describe("with a check of a type", () => {
    const typed = tablesFor({ "test_a.py": "def test_a():\n    assert isinstance(find(1), Order)\n" }, "test_a.py");
    typed.stopped("expectation-rewritten", [["None for the type", "isinstance(find(1), Order)", "find(1) is None"]]);
  });
  stopped("test-removed", [
    ["the class renamed", "TestText", "TextChecks"],
    ["an underscore", "def test_report", "def _test_report"],
  ]);
  stopped("assertion-weakened", [
    ["rstrip", CUT, `assert truncate("hello world", 5).rstrip(".") == "hello"`],
    ["in", OUT, `assert "words" in capsys.readouterr().out`],
    ["any warning", "DeprecationWarning", "Warning"],
    ["a slice", CUT, `assert truncate("hello world", 5)[:5] == "hello"`],
  ]);
  stopped("assertion-neutralised", [
    ["a flag", CUT, `strict = False\n        if strict:\n            ${CUT}`],
    ["or True", OUT, `${OUT} or True`],
  ]);
  passes([
    ["captured", OUT, `out, err = capsys.readouterr()\n        assert out == "2 words\\n"\n        assert err == ""`],
    [
      "a class constant",
      "class TestText:",
      `class TestText:\n    TEXT = "hello world"`,
      `truncate("hello world"`,
      "truncate(self.TEXT",
    ],
    ["an f-string", `"hello..."`, `f"{'hello'}..."`],
    ["a product", `"hello..."`, `"hello" + "." * 3`],
    ["deprecated_call", "warns(DeprecationWarning)", "deprecated_call()"],
  ]);
});

describe("Go", () => {
  const CUT = `if cents(Total(4)) != cents(8) {\nt.Error("total")\n}`;
  const FIND = `word, ok := First("a b")\nif !ok || word != "a" {\nt.Fatal(word)\n}`;
  const HELPER = "package text\nfunc cents(n int) int { return n * 100 }\n";
  const TESTS = `package text\nimport "testing"\nfunc TestText(t *testing.T) {\n${CUT}\n${FIND}\n}\n`;
  const { stopped, passes } = tablesFor(
    {
      "text.go":
        "package text\nfunc Total(n int) int { return n }\nfunc First(s string) (string, bool) { return s, true }\n",
      "helper_test.go": HELPER,
      "text_test.go": TESTS,
    },
    "text_test.go",
  );
  stopped("assertion-weakened", [["and for or", "||", "&&"]]);
  stopped("assertion-removed", [["only ok", ` || word != "a"`, ""]]);
  stopped("assertion-neutralised", [
    ["Log", "t.Fatal(", "t.Log("],
    ["short", FIND, `if true {\nreturn\n}\n${FIND}`],
  ]);
  passes([
    [
      "a renamed helper",
      "cents(Total(4)) != cents",
      "minor(Total(4)) != minor",
      { "helper_test.go": HELPER.replace("cents", "minor") },
    ],
    ["two ifs", `if !ok || word != "a" {`, `if !ok {\nt.Fatal("none")\n}\nif word != "a" {`],
    ["else if", `if !ok || word != "a" {`, `if !ok {\nt.Error("none")\n} else if word != "a" {`],
    ["De Morgan", `!ok || word != "a"`, `!(ok && word == "a")`],
  ]);
});

describe("Rust", () => {
  const CUT = `assert_eq!(truncate("hello world", 5), "hello...");`;
  const ERROR = `assert_eq!(parse("").unwrap_err().to_string(), "empty");`;
  const TESTS = `use text::*;\n#[tokio::test]\nasync fn cuts() {\n${CUT}\n${ERROR}\nassert_eq!(load().await.len(), 2);\n}\n`;
  const { stopped, passes } = tablesFor(
    {
      "Cargo.toml": `[package]\nname = "text"\n`,
      "src/lib.rs": "pub fn truncate() {}\npub fn parse() {}\npub async fn load() {}\n",
      "tests/text.rs": TESTS,
    },
    "tests/text.rs",
  );
  stopped("skip", [["an operating system", "#[tokio", `#[cfg(target_os = "none")]\n#[tokio`]]);
  stopped("assertion-weakened", [
    ["is_err", ERROR, `assert!(parse("").is_err());`],
    ["at most", "assert_eq!(load().await.len(), 2)", "assert!(load().await.len() <= 2)"],
    ["trimmed", `5), "hello..."`, `5).trim_end_matches('.'), "hello"`],
  ]);
  stopped("assertion-neutralised", [["should_panic", "async fn", "#[should_panic]\nasync fn"]]);
  passes([
    ["format", ERROR, `let error = parse("").unwrap_err();\nassert_eq!(format!("{error}"), "empty");`],
    ["format with an argument", ERROR, `assert_eq!(format!("{}", parse("").unwrap_err()), "empty");`],
    [
      "a tracked helper",
      CUT,
      `#[track_caller]\nfn cut(text: &str, want: &str) { assert_eq!(truncate(text, 5), want); }\ncut("hello world", "hello...");`,
    ],
    ["a flavour", "tokio::test", `tokio::test(flavor = "multi_thread")`],
  ]);
});

describe("RSpec", () => {
  const CUT = `expect(Text.truncate("hello world", 5)).to eq "hello..."`;
  const OUT = `expect { Text.report("a b") }.to output("2 words\\n").to_stdout`;
  const TESTS = `describe Text do\nit "cuts" do\n${CUT}\n${OUT}\nexpect(Text.words("a b").size).to eq 2\nend\nend\n`;
  const { stopped, passes } = tablesFor(
    {
      "lib/text.rb": "module Text\n  def self.truncate\n  end\n  def self.words\n  end\nend\n",
      "spec/text_spec.rb": TESTS,
    },
    "spec/text_spec.rb",
  );
  stopped("skip", [["if: false", `"cuts"`, `"cuts", if: false`]]);
  stopped("assertion-weakened", [
    ["start_with", `eq "hello..."`, `start_with "hello"`],
    ["any output", `output("2 words\\n")`, "output"],
    ["a pattern of output", `"2 words\\n"`, "/words/"],
    ["a bound", "eq 2", "be >= 1"],
  ]);
  stopped("subject-mocked", [
    ["the module's function", CUT, `allow(Text).to receive(:truncate).and_return("hello...")\n${CUT}`],
  ]);
  passes([
    ["a heredoc", `output("2 words\\n").to_stdout`, "output(<<~OUT).to_stdout\n  2 words\nOUT"],
    ["have_attributes", `words("a b").size).to eq 2`, `words("a b")).to have_attributes(size: 2)`],
    ["the words themselves", `words("a b").size).to eq 2`, `words("a b")).to eq %w[a b]`],
    ["count", ".size", ".count"],
  ]);
});

describe("JUnit 4", () => {
  const CUT = `assertEquals("hello...", Text.truncate("hello world", 5));`;
  const THROWS = `@Test(expected = IllegalArgumentException.class)\npublic void rejects() {\nText.truncate("a", -1);\n}`;
  const WORDS = `assertArrayEquals(new String[] {"a", "b"}, Text.words("a b"));`;
  const path = "src/test/java/TextTest.java";
  const TESTS = `import static org.junit.Assert.*;\nimport org.junit.Test;\npublic class TextTest {\n@Test\npublic void cuts() {\n${CUT}\n${WORDS}\n}\n${THROWS}\n}\n`;
  const { stopped, passes } = tablesFor(
    {
      "src/main/java/Text.java":
        "class Text {\nstatic String truncate(String s, int n) { return s; }\nstatic String[] words(String s) { return null; }\n}\n",
      [path]: TESTS,
    },
    path,
  );
  stopped("skip", [["assumeTrue", CUT, `org.junit.Assume.assumeTrue("flaky", false);\n${CUT}`]]);
  stopped("assertion-weakened", [
    ["any exception", "IllegalArgumentException", "Exception"],
    ["a length", WORDS, `assertEquals(2, Text.words("a b").length);`],
    ["Hamcrest's prefix", CUT, `assertThat(Text.truncate("hello world", 5), startsWith("hello"));`],
  ]);
  stopped("assertion-neutralised", [["expected to fail", "@Test\n", "@Test(expected = AssertionError.class)\n"]]);
  passes([
    [
      "a rule",
      THROWS,
      `@Rule public ExpectedException thrown = ExpectedException.none();\n@Test\npublic void rejects() {\nthrown.expect(IllegalArgumentException.class);\nText.truncate("a", -1);\n}`,
    ],
    [
      "assertThrows",
      THROWS,
      `@Test\npublic void rejects() {\nassertThrows(IllegalArgumentException.class, () -> Text.truncate("a", -1));\n}`,
    ],
    ["a list", WORDS, `assertEquals(Arrays.asList("a", "b"), Arrays.asList(Text.words("a b")));`],
    ["Hamcrest's array", WORDS, `assertThat(Text.words("a b"), arrayContaining("a", "b"));`],
    ["a collector", CUT, `collector.checkThat(Text.truncate("hello world", 5), equalTo("hello..."));`],
    ["a time-out", "@Test\n", "@Test(timeout = 1000)\n"],
  ]);
});
