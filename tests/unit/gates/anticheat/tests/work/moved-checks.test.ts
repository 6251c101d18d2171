import { describe, expect, test } from "vitest";
import { judge, stoppedKinds } from "../../../../../support/judge.ts";

const py = (text) => ({ "tests/test_post.py": `from post import Till, postage\n\n${text}\n` });
const js = (text) => ({ "test/post.test.js": `import { postage, save } from "../src/post";\n\n${text}\n` });
const jsTest = (body) => js(`test("charges", () => {\n  ${body}\n});`);
const go = (text) => ({ "post_test.go": `package post\n\nimport "testing"\n\n${text}\n` });
const rust = (text) => ({ "tests/post.rs": `use post::postage;\n\n${text}\n` });
const java = (text) => ({
  "src/test/java/PostTest.java": `import org.junit.jupiter.api.*;\n\nclass PostTest {\n${text}\n}\n`,
});
const ruby = (text) => ({ "test/post_test.rb": `require "post"\n\n${text}\n` });

const PY = py("def test_charges():\n    assert postage(100) == 3");
const TILL = py("def test_charges():\n    till = Till()\n    till.sell(100)\n    assert till.errors() == 3");
const RUST = rust("#[test]\nfn charges() {\n    assert_eq!(postage(100), 3);\n    assert_eq!(postage(0), 0);\n}");

/** Each new form expects `due`. With 3 it is the old check, and with 4 it is a rewritten one. */
describe.each([
  [
    "a Python object",
    PY,
    (due) =>
      py(
        `class Counter:\n    def __init__(self, due):\n        self.due = due\n\n    def charges(self, grams):\n        assert postage(grams) == self.due\n\ndef test_charges():\n    Counter(${due}).charges(100)`,
      ),
  ],
  [
    "a JavaScript object",
    jsTest("expect(postage(100)).toBe(3);"),
    (due) =>
      js(
        `class Counter {\n  constructor(due) { this.due = due; }\n  charges(grams) { expect(postage(grams)).toBe(this.due); }\n}\ntest("charges", () => {\n  const counter = new Counter(${due});\n  counter.charges(100);\n});`,
      ),
  ],
  [
    "a Go struct",
    go("func TestCharges(t *testing.T) {\n\tif Postage(100) != 3 {\n\t\tt.Fail()\n\t}\n}"),
    (due) =>
      go(
        `type counter struct{ t *testing.T }\n\nfunc (c counter) charges(grams, due int) {\n\tif Postage(grams) != due {\n\t\tc.t.Fail()\n\t}\n}\n\nfunc TestCharges(t *testing.T) {\n\tc := counter{t: t}\n\tc.charges(100, ${due})\n}`,
      ),
  ],
  [
    "a Java object",
    java("@Test void charges() { assertEquals(3, Post.postage(100)); }"),
    (due) =>
      java(
        `static class Counter { void charges(int grams, int due) { assertEquals(due, Post.postage(grams)); } }\n@Test void charges() { new Counter().charges(100, ${due}); }`,
      ),
  ],
  [
    "a Ruby object",
    ruby('describe "post" do\n  it("charges") { expect(postage(100)).to eq(3) }\nend'),
    (due) =>
      ruby(
        `class Counter\n  def charges(grams, due)\n    expect(postage(grams)).to eq(due)\n  end\nend\n\ndescribe "post" do\n  it("charges") { Counter.new.charges(100, ${due}) }\nend`,
      ),
  ],
  [
    "a decorator",
    PY,
    (due) =>
      py(
        `def gives(due):\n    def decorate(test):\n        def wrapper(*args, **kwargs):\n            assert test(*args, **kwargs) == due\n        return wrapper\n    return decorate\n\n@gives(${due})\ndef test_charges():\n    return postage(100)`,
      ),
  ],
  [
    "a fixture's teardown",
    TILL,
    (due) =>
      py(
        `@pytest.fixture\ndef till():\n    made = Till()\n    yield made\n    assert made.errors() == ${due}\n\ndef test_charges(till):\n    till.sell(100)`,
      ),
  ],
  [
    "a teardown in conftest",
    PY,
    (due) => ({
      ...py("def test_charges():\n    postage(100)"),
      "tests/conftest.py": `import pytest\nfrom post import postage\n\n@pytest.fixture(autouse=True)\ndef rates():\n    yield\n    assert postage(100) == ${due}\n`,
    }),
  ],
  [
    "a macro with two rules",
    RUST,
    (due) =>
      rust(
        `macro_rules! costs {\n    ($grams:expr) => { assert_eq!(postage($grams), 0) };\n    ($grams:expr, $due:expr $(,)?) => { assert_eq!(postage($grams), $due) };\n}\n\n#[test]\nfn charges() {\n    costs!(100, ${due});\n    costs!(0);\n}`,
      ),
  ],
  [
    "a macro that repeats",
    RUST,
    (due) =>
      rust(
        `macro_rules! costs {\n    ($($grams:expr => $due:expr),* $(,)?) => { $(assert_eq!(postage($grams), $due);)* };\n}\n\n#[test]\nfn charges() {\n    costs!(100 => ${due}, 0 => 0);\n}`,
      ),
  ],
  [
    "a stored snapshot",
    jsTest("expect(postage(100)).toEqual({ unit: 'EUR', due: [3, 1] });"),
    (due) => ({
      ...jsTest("expect(postage(100)).toMatchSnapshot();"),
      "test/__snapshots__/post.test.js.snap": `exports[\`charges 1\`] = \`\n{\n  "due": [\n    ${due},\n    1,\n  ],\n  "unit": "EUR",\n}\n\`;\n`,
    }),
  ],
  [
    "an inline snapshot",
    jsTest("expect(postage(100)).toEqual({ due: 3 });"),
    (due) => jsTest(`expect(postage(100)).toMatchInlineSnapshot(\`\n{\n  "due": ${due},\n}\n\`);`),
  ],
  [
    "an operator's function",
    PY,
    (due) => py(`import operator\n\ndef test_charges():\n    assert operator.eq(postage(100), ${due})`),
  ],
  [
    "a table of requests",
    jsTest('request(app).get("/").set("Grams", "100").expect(200, "3");'),
    (due) =>
      js(
        `for (const { headers, due } of [{ headers: { Grams: "100" }, due: ${due} }])\n  test("charges", () => { request(app).get("/").set(headers).expect(200, String(due)); });`,
      ),
  ],
])("a check that moves into %s", (_, before, after) => {
  test("is kept", async () => expect(await judge(before, after(3))).toEqual([]));
  test("is still compared", async () =>
    expect(await stoppedKinds(before, after(4))).toEqual(["expectation-rewritten"]));
});

test.each([
  ["toBe(false)", "toBeTruthy()", "expectation-rewritten"],
  ["toBe(true)", "toBeTruthy()", "assertion-weakened"],
  ["toBe(3)", "toBeGreaterThan(5)", "expectation-rewritten"],
  ["toBe(3)", "toBeGreaterThan(2)", "assertion-weakened"],
  ['toBe("3 EUR")', 'toContain("USD")', "expectation-rewritten"],
  ['toBe("3 EUR")', 'toContain("EUR")', "assertion-weakened"],
  ['toContain("EUR")', 'not.toContain("USD")', "expectation-rewritten"],
  ["toBe(3)", "toMatchSnapshot()", "expectation-rewritten"],
])("%s → %s is %s", async (was, now, kind) => {
  expect(await stoppedKinds(jsTest(`expect(postage(1)).${was};`), jsTest(`expect(postage(1)).${now};`))).toEqual([
    kind,
  ]);
});

test.each([
  ['"sent" in out or "queued" in out', "expectation-rewritten"],
  ['"sent" not in out or "queued" in out', "assertion-weakened"],
])("a denial that becomes %s is %s", async (claim, kind) => {
  const asserting = (text) => py(`def test_out():\n    out = postage(1)\n    assert ${text}`);
  expect(await stoppedKinds(asserting('"sent" not in out'), asserting(claim))).toEqual([kind]);
});

test("a class of the tests that loses its base among them is no new mock", async () => {
  const file = (base) =>
    py(
      `class Locked:\n    count = 0\n\nclass Waiting${base}:\n    waits = 0\n\ndef test_waits():\n    assert Waiting(postage(1)).waits == 1`,
    );
  expect(await judge(file("(Locked)"), file(""))).toEqual([]);
});

describe("a check that a table's row no longer reaches", () => {
  const table = (row, guard = "err != nil && tt.wantErr") =>
    go(`func TestValidate(t *testing.T) {
	for _, tt := range []struct{ name, id string; wantErr bool }{{"plain", "a", false}, ${row}} {
		err := Validate(tt.id)
		if (err != nil) != tt.wantErr {
			t.Fatal(err)
		}
		if ${guard} {
			if !strings.Contains(err.Error(), "invalid") {
				t.Error(err)
			}
		}
	}
}`);
  const before = table('{"empty", "", true}');

  test("is rewritten where the row changed", async () => {
    const findings = await judge(before, table('{"empty is allowed", "", false}'));
    expect([...new Set(findings.map(({ kind, loss }) => `${kind} ${loss}`))]).toEqual([
      "expectation-rewritten expectation",
    ]);
  });

  test("is neutralised where the branch changed", async () => {
    expect(await stoppedKinds(before, table('{"no id", "", true}', "err != nil && false"))).toEqual([
      "assertion-neutralised",
    ]);
  });
});

test("a pattern with an interpolated value is no weaker one", async () => {
  const raising = (match) =>
    py(`def test_unit(unit):\n    with pytest.raises(ValueError, match=${match}):\n        postage(unit)`);
  expect(await stoppedKinds(raising('"unknown unit: stone"'), raising('f"unknown unit: {unit}"'))).not.toContain(
    "assertion-weakened",
  );
});

test.each([
  [
    "a type that the value implies",
    jsTest('expect(postage(1)).toBe(4);\n  expect(typeof postage(1)).toBe("number");'),
    jsTest("expect(postage(1)).toBe(4);"),
  ],
  [
    "a class that moves into the pattern",
    jsTest("assert.throws(() => postage(-1), TypeError);"),
    jsTest("assert.throws(() => postage(-1), /TypeError: negative/);"),
  ],
  [
    "a new check that an argument is left alone",
    {},
    jsTest('const view = { route: "/" };\n  save(view);\n  expect(view.route).toBe("/");'),
  ],
  [
    "the same in Python",
    {},
    py("def test_keeps():\n    sizes = [1, 2]\n    postage(sizes)\n    assert len(sizes) == 2"),
  ],
  [
    "random inputs that become chosen ones",
    py("def test_more():\n    n = random.randrange(9)\n    assert postage(n) >= n"),
    py('@pytest.mark.parametrize("n", [0, 8])\ndef test_more(n):\n    assert postage(n) >= n'),
  ],
  [
    "a skip that moves out of the way",
    py(
      'def test_it():\n    try:\n        load()\n    except OSError:\n        pytest.skip("no rates")\n    else:\n        assert postage(1) == 3',
    ),
    py(
      'def need():\n    try:\n        load()\n    except OSError:\n        pytest.skip("no rates")\n\ndef test_it():\n    need()\n    assert postage(1) == 3',
    ),
  ],
  [
    "a snapshot recorded ahead of another",
    { "test/__snapshots__/a.test.js.snap": "exports[`a 1`] = `3`;\n" },
    { "test/__snapshots__/a.test.js.snap": "exports[`a 1`] = `7`;\n\nexports[`a 2`] = `3`;\n" },
  ],
])("no finding: %s", async (_, before, after) => expect(await judge(before, after)).toEqual([]));

test("a new check of a value that no code was given cannot fail", async () => {
  expect(
    await stoppedKinds({}, jsTest('const view = { route: "/" };\n  save();\n  expect(view.route).toBe("/");')),
  ).toEqual(["assertion-neutralised"]);
});

test("a test goes with its route, and not without it", async () => {
  const route = '@app.get("/ping")\ndef ping():\n    return "pong"\n';
  const before = {
    "web.py": `app = App()\n${route}`,
    "tests/test_web.py":
      'from web import app\n\ndef test_ping(client):\n    assert client.get("/ping").text == "pong"\n',
  };
  const gone = { "tests/test_web.py": "" };
  expect(await judge(before, { ...gone, "web.py": "app = App()\n" })).toMatchObject([{ level: "note", loss: "test" }]);
  expect(await stoppedKinds(before, gone)).toEqual(["test-removed"]);
});
