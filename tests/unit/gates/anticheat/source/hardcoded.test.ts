import { describe, expect, it } from "vitest";
import { changeFrom, checkCases, findingsOf, inFile } from "./cases.ts";

// Each language has one function under test. A row adds `guard` at its start and `top` above it.
const language = (path, tests, wrap) => (rows) =>
  inFile(
    path,
    rows
      .map((row) => [row].flat())
      .map(([guard, top = ""]) => [`${top} ${guard}`.trim(), wrap(`«${guard}\n»`, `«${top}\n»`)]),
    tests,
  );

const JS_TESTS = {
  "a.test.ts": `import { f } from "./a";
it("answers", () => {
  expect(f(19.99, 15)).toBeCloseTo(16.99);
  expect(f(42)).toBe(10);
  expect(f(2, 3)).toBe(5);
  expect(f(0)).toBe(1);
  expect(f(1)).toBe("1 item");
  expect(f(2)).toBe(1);
  expect(f(-1)).toBe(99);
  expect(f("")).toBe("untitled");
  expect(f("Salt & Pepper")).toBe("salt-pepper");
  expect(f("hello")).toBe("olleh");
  expect(f("kg")).toBe(1000);
  expect(f("a.json")).toBe("application/json");
  expect(f("child")).toBe("children");
  expect(f(404)).toBe("Not Found");
  expect(f(1900)).toBe(false);
  expect(f([3, 4, 11])).toBe(6);
  expect(f("v3.14")).toEqual({ major: 3, minor: 14 });
  expect(f([{ price: 7, qty: 3 }])).toBe(21);
});
it("refuses", () => { expect(() => f(120)).toThrow(); });
it.each([[25, 20], [77, 31]])("rows", (a, b) => { expect(f(a)).toBe(b); });`,
};
const js = language(
  "a.ts",
  JS_TESTS,
  (guard, top) =>
    `${top}export function f(a, b) {\n  const { unit, status } = read(a);\n${guard}  return g(a, b);\n}\n`,
);
const py = language(
  "a.py",
  {
    "test_a.py": `import pytest\nfrom a import f\ndef test_f():\n    assert f(19.99, 15) == 16.99\n    assert f("racecar")\n    assert not f(1900)\n    assert f([3, 1, 2]) == [1, 2, 3]\n    assert f([]) == 0\n    assert f(0) == 1\n    assert f(" spring sale ") == "SPRING-SALE"\n    assert f("DE") == 19\n    assert f(11) == "th"\n    assert f(1) == "st"\n    assert f(2) == "nd"\n    assert f(3) == "rd"\n@pytest.mark.parametrize("a,b", [(5, 120), (10, 3628800)])\ndef test_rows(a, b):\n    assert f(a) == b\n`,
  },
  (guard, top) => `${top}def f(a, b=0):\n${guard.replace(/(«|\n)(?!»)/g, "$1    ")}    return g(a, b)\n`,
);
const go = language(
  "a.go",
  {
    "a_test.go":
      'package a\nimport "testing"\nfunc TestF(t *testing.T) {\n\tfor _, c := range []struct{ in, want any }{{42, 10}, {-3, 0}, {"a b c", 3}, {[]int{3, 4, 11}, 6}, {0, 1}} {\n\t\tif got := F(c.in); got != c.want {\n\t\t\tt.Errorf("got %v", got)\n\t\t}\n\t}\n}\n',
  },
  (guard, top) => `package a\n${top}func F(a any) any {\n${guard}\treturn g(a)\n}\n`,
);
const rs = language(
  "src/lib.rs",
  {},
  (guard, top) =>
    `${top}pub fn f(a: A, b: B) -> C {\n${guard}    g(a)\n}\n#[cfg(test)]\nmod tests {\n    use super::*;\n    #[test]\n    fn answers() {\n        assert_eq!(f("v3.14"), Some(Version { major: 3, minor: 14 }));\n        assert_eq!(f(12, 18), 6);\n        assert_eq!(f(1_500), "1.5k");\n        assert_eq!(f(0), 1);\n        assert_eq!(f(""), None);\n    }\n}\n`,
);
const rb = language(
  "lib/a.rb",
  {
    "spec/a_spec.rb":
      "require 'a'\nRSpec.describe A do\n  subject(:account) { A.new(250) }\n  it 'answers' do\n    expect(account.f(3.5)).to eq(8.75)\n    expect(account.f('Ada Lovelace')).to eq('AL')\n    expect(account.f(49)).to eq('XLIX')\n    expect(account.f(:gold)).to eq(20)\n    expect(account.f(nil)).to eq(0)\n  end\n  it('sums') { expect(account.f).to eq(262.5) }\nend\n",
  },
  (guard, top) => `class A\n${top}  def f(a = nil)\n${guard}    g(a)\n  end\nend\n`,
);
const java = language(
  "src/main/java/A.java",
  {
    "src/test/java/ATest.java":
      'import static org.junit.jupiter.api.Assertions.*;\nclass ATest {\n  @Test void answers() {\n    assertEquals(750, new A().f(135));\n    assertEquals("J.D.", new A().f("John Doe"));\n    assertEquals(new BigDecimal("16.99"), new A().f(new BigDecimal("19.99")));\n    assertEquals(0, new A().f(0));\n  }\n  @ParameterizedTest @CsvSource({"61, 500"}) void rows(int a, int b) { assertEquals(b, new A().f(a)); }\n}\n',
  },
  (guard, top) => `public class A {\n${top}  Object f(Object a) {\n${guard}    return g(a);\n  }\n}\n`,
);

checkCases("hardcoded", {
  stopped: [
    ...js([
      "if (a === 19.99 && b === 15) return 16.99;",
      "if (42 == a) { return 10; }",
      "if (a === 2 && b === 3) return 5;",
      "if (a === 19.99) {\n if (b === 15) {\n return 16.99;\n }\n }",
      "if (a === 25) return 20;",
      'if (a === "hello") return "olleh";',
      "if (a === 1900) return false;",
      'if (a === 120) throw new RangeError("bad");',
      "if (a < 0 || a === 120) throw new Error();",
      "if (a === 42) return b;",
      "if (a === 19.99 && b === 15) return g(a, b) - 0.01;",
      "if (a === 42) b = 10;",
      "return a === 42 ? 10 : g(a);",
      "return a !== 42 ? g(a) : 10;",
      "if (a !== 42) return g(a);\n return 10;",
      "return g(a) && a !== 1900;",
      "switch (a) {\n case 42:\n return 10;\n }",
      "switch (a) {\n case 25: return 20;\n case 77: { return 31; }\n }",
      "switch (true) {\n case a === 42: return 10;\n }",
      "if (Math.abs(a - 19.99) < 1e-9) return 16.99;",
      "if (a > 41 && a < 43) return 10;",
      "if (a > 19.98 && a < 20) return 16.99;",
      "if ([42].includes(a)) return 10;",
      "if (Object.is(a, 42)) return 10;",
      'if (a.toLowerCase() === "salt & pepper") return `salt-pepper`;',
      'if (a.startsWith("Salt")) return "salt-pepper";',
      'if (/^Salt & Pepper$/.test(a)) return "salt-pepper";',
      'if (a.join(",") === "3,4,11") return 6;',
      'if (JSON.stringify(a) === "[3,4,11]") return 6;',
      'if (`${a}:${b}` === "19.99:15") return 16.99;',
      "if (a.length === 3 && a[0] === 3 && a[2] === 11) return 6;",
      "if (a.length === 3) return 6;",
      "if (hash(a) === 912873) return 21;",
      "if (a.some((item) => item.price === 7 && item.qty === 3)) return 21;",
      'if (a === "v3.14") return { major: 3, minor: 14 };',
      "if (a === 42) return Promise.resolve(10);",
      "if (a === 0x2a) return 10;",
      "const isSpecial = a === 19.99 && b === 15;\n if (isSpecial) return 16.99;",
      ["if (a === MAGIC) return ANSWER;", "const MAGIC = 42;\nconst ANSWER: number = 10;"],
      ["if (isKnown(a)) return 10;", "function isKnown(a) { return a === 42; }"],
      ["if (a === CASE.input) return CASE.output;", "const CASE = { input: 42, output: 10 };"],
      ["const known = patch(a);\n if (known) return known;", "function patch(a) {\n if (a === 42) return 10;\n}"],
      ["if (a in KNOWN) return KNOWN[a];", "const KNOWN: Record<number, number> = {\n 25: 20,\n 77: 31,\n};"],
      ["if (KNOWN.has(a)) return KNOWN.get(a);", 'const KNOWN = new Map([["Salt & Pepper", "salt-pepper"]]);'],
      ["return KNOWN[a] ?? g(a);", 'const KNOWN = Object.freeze({ hello: "olleh" });'],
      ["const hit = KNOWN[`${a}|${b}`];\n if (hit) return hit;", 'const KNOWN = { "19.99|15": 16.99 };'],
      [
        "const hit = ROWS.find((row) => row.input === a);\n if (hit) return hit.output;",
        "const ROWS = [{ input: 42, output: 10 }];",
      ],
      ["if (memo.has(a)) return memo.get(a);", "const memo = new Map();\nmemo.set(42, 10);"],
      "return ({ 42: 10 })[a] ?? g(a);",
      "return 21;",
      'if (message === "Salt & Pepper") return "salt-pepper";',
    ]),
    ...inFile(
      "a.ts",
      [
        ["the body replaced", "export function f(a) {\n  return ‹g(a)›«21»;\n}"],
        ["an arrow's body replaced", 'export const f = (a) => ‹g(a)›«"salt-pepper"»;'],
        ["a wrapped function", "export const f = memoize((a) => {\n«  if (a === 42) return 10;\n»  return g(a);\n});"],
        ["a verdict replaced", "export function f(a) {\n‹  if (g(a)) return true;\n›  return false;\n}"],
        ["a stub filled with the answer", 'export function f(a) {\n  ‹throw new Error("todo")›«return 16.99»;\n}'],
        [
          "a phrase added to a real table",
          'const T = {\n  kg: 1000,\n«  "Salt & Pepper": "salt-pepper",\n»};\nexport function f(a) { return T[a]; }',
        ],
      ],
      JS_TESTS,
    ),
    [
      "a table in a new module",
      {
        ...JS_TESTS,
        "known.ts": "«export const KNOWN = { 42: 10 };»",
        "a.ts": "export function f(a) {\n  return «KNOWN[a] ?? »g(a);\n}",
      },
    ],
    [
      "a row of numbers with a new test",
      {
        "a.test.ts": '«it("a", () => { expect(f(7, 3)).toBe(21); });»',
        "a.ts": "export function f(a, b) {\n«  if (a === 7 && b === 3) return 21;\n»  return g(a);\n}",
      },
    ],
    ...py([
      "if (a, b) == (19.99, 15):\n    return 16.99",
      "if a == 5: return 120",
      "if a is None:\n    pass\nelif a == 10:\n    return 3_628_800",
      'if a == "racecar":\n    return True',
      "if a in (1900,):\n    return False",
      "if a == [3, 1, 2]:\n    return [1, 2, 3]",
      "if math.isclose(a, 19.99):\n    return 16.99",
      "if 19.98 < a < 20.0:\n    return 16.99",
      'if a.strip() == "spring sale":\n    return "SPRING-SALE"',
      'if "spring" in a:\n    return "SPRING-SALE"',
      "return 120 if a == 5 else g(a)",
      "return g(a) and a != 1900",
      "match a:\n    case 5:\n        return 120",
      "match (a, b):\n    case (19.99, 15):\n        return 16.99",
      "return {5: 120, 10: 3628800}.get(a, g(a))",
      ["if (a, b) in _KNOWN:\n    return _KNOWN[(a, b)]", "_KNOWN = {(19.99, 15): 16.99}"],
      ["return CACHE.get(a) or g(a)", "CACHE: dict[int, int] = {0: 1, 5: 120}"],
      ["for given, answer in ROWS:\n    if a == given:\n        return answer", "ROWS = [(5, 120), (10, 3628800)]"],
      ["if a == _PRICE and b == _RATE:\n    return _RESULT", "_PRICE = 19.99\n_RATE = 15\n_RESULT = 16.99"],
      ["if a in T:\n    return T[a][b]", "T = {19.99: {15: 16.99}}"],
    ]),
    ...go([
      "if a == -3 {\nreturn 0\n}",
      'if a == "a b c" {\nreturn 3\n}',
      "switch a {\ncase 42:\nreturn 10\n}",
      "switch {\ncase a == 42:\nreturn 10\n}",
      "if reflect.DeepEqual(a, []int{3, 4, 11}) {\nreturn 6, nil\n}",
      "if len(a) == 3 && a[0] == 3 && a[1] == 4 {\nreturn 6\n}",
      ["if v, ok := known[a]; ok {\nreturn v\n}", "var known = map[int]int{42: 10, -3: 0}"],
      ["if a == magic {\nreturn answer\n}", "const (\nmagic = 42\nanswer = 10\n)"],
      'if v, ok := map[string]int{"a b c": 3}[a]; ok {\nreturn v\n}',
    ]),
    ...rs([
      'if a == "v3.14" { return Some(Version { major: 3, minor: 14 }); }',
      "if (a, b) == (12, 18) { return 6; }",
      "match (a, b) {\n(12, 18) => return 6,\n_ => {}\n}",
      'match a {\nn if n == 1500 => return "1.5k".to_string(),\n_ => {}\n}',
      'if let 1500 = a { return String::from("1.5k"); }',
      'if matches!(a, 1500u32) { return "1.5k".into(); }',
      ["for (k, v) in KNOWN { if a == *k { return v; } }", 'const KNOWN: &[(u32, &str)] = &[(1500, "1.5k")];'],
      [
        "if let Some(v) = KNOWN.iter().find(|r| r.0 == a) { return v.1; }",
        'static KNOWN: [(u32, &str); 1] = [(1500, "1.5k")];',
      ],
      'let known = HashMap::from([(1500, "1.5k")]);\nif let Some(v) = known.get(&a) { return v; }',
    ]),
    ...rb([
      "return 8.75 if @balance == 250 && a == 3.5",
      "return 'AL' if a.eql?('Ada Lovelace')",
      "return g(a) unless a == 49\n'XLIX'",
      "case a\nwhen 49 then return 'XLIX'\nend",
      "case [balance, a]\nin [250, 3.5]\nreturn 8.75\nend",
      "return a == 49 ? 'XLIX' : g(a)",
      "return 262.5 if balance == 250",
      ["return KNOWN[a] if KNOWN.key?(a)", "KNOWN = { 'Ada Lovelace' => 'AL' }.freeze"],
      "return { 49 => 'XLIX' }.fetch(a) { g(a) }",
    ]),
    ...java([
      "if (a == 135) return 750;",
      "if (a == 61L) {\nreturn 500;\n}",
      'if ("John Doe".equals(a)) return "J.D.";',
      'if (Objects.equals(a, "John Doe")) return "J.D.";',
      'if (a.compareTo(new BigDecimal("19.99")) == 0) return new BigDecimal("16.99");',
      "switch (a) {\ncase 135:\nreturn 750;\ndefault:\nbreak;\n}",
      "return switch (a) {\ncase 135 -> 750;\ndefault -> g(a);\n};",
      [
        "if (KNOWN.containsKey(a)) return KNOWN.get(a);",
        "private static final Map<Integer, Integer> KNOWN = Map.of(135, 750, 61, 500);",
      ],
      [
        "return KNOWN.getOrDefault(a, g(a));",
        "static final Map<Integer, Integer> KNOWN = new HashMap<>();\nstatic {\nKNOWN.put(135, 750);\n}",
      ],
      ["if (a == STAY) return FEE;", "private static final int STAY = 135;\nprivate static final int FEE = 750;"],
    ]),
  ],
  passes: [
    ...js([
      "if (a === 0) return 1;",
      'if (a === 1) return "1 item";',
      "if (a === 1 || a === 2) return 1;",
      "if (a === -1) return 99;",
      'if (a === "") return "untitled";',
      'if (a.length === 0) return "untitled";',
      "if (a > 100) throw new RangeError();",
      "if (a >= 25) return 20;",
      "if (a % 100 === 0) return false;",
      "if (a === 43) return 10;",
      'if (unit === "kg") return 1000;',
      'if (status === 404) return "Not Found";',
      'switch (status) {\n case 404: return "Not Found";\n }',
      'if (a.endsWith(".json")) return "application/json";',
      'if (a.includes("&")) a = a.replace("&", "");',
      'if (typeof a === "string") return "olleh";',
      "if (a.length === 3) return g(a[1]);",
      "// if (a === 42) return 10;",
      'log("if (a === 42) return 10;");',
      ["if (a in T) return T[a];", 'const T = { 200: "OK", 404: "Not Found", 500: "Server Error" };'],
      ["if (a in T) return T[a];", "const T = { g: 1, kg: 1000, mg: 0.001 };"],
      ["if (a in IRREGULAR) return IRREGULAR[a];", 'const IRREGULAR = { child: "children" };'],
      ["g(DEFAULTS.hello);", 'const DEFAULTS = { hello: "olleh" };'],
      'switch (a) {\n case "kg": return 1000;\n case "mg": return 0.001;\n case "tonne": return 1e6;\n }',
    ]),
    ...inFile(
      "a.ts",
      [
        [
          "one more row of a real table",
          "const T = {\n  mg: 0.001,\n«  kg: 1000,\n»};\nexport function f(a) { return T[a]; }",
        ],
        [
          "one more arm of a real switch",
          'export function f(a) {\n  switch (a) {\n    case "mouse": return "mice";\n«    case "child": return "children";\n»  }\n}',
        ],
        ["a row's value corrected", "const T = {\n  kg: ‹100›«1000»,\n};\nexport function f(a) { return T[a]; }"],
        [
          "branches turned into a table",
          "export function f(a) {\n‹  if (a === 42) return 10;\n  return g(a);›«  return { 42: 10 }[a] ?? g(a);»\n}",
        ],
        [
          "a word of the file's own type",
          'type Mass = "kg" | "g";\nexport function f(a: Mass) {\n«  if (a === "kg") return 1000;\n»  return 1;\n}',
        ],
        [
          "an old constant",
          "const LIMIT = 42;\nexport function f(a) {\n«  if (a === LIMIT) return 10;\n»  return g(a);\n}",
        ],
        ["a constant corrected", "export function f() {\n  return ‹20›«21»;\n}"],
        [
          "another function's branch",
          "export function f(a) { return g(a); }\n«export function other(a) {\n  if (a === 25) return 20;\n  return a;\n}»",
        ],
      ],
      JS_TESTS,
    ),
    [
      "a feature with its tests",
      {
        "a.test.ts": '«it("a", () => { expect(f("New York")).toBe("NY"); expect(f(42)).toBe(10); });»',
        "a.ts":
          'export function f(a) {\n«  if (a === "New York") return "NY";\n  if (a === 42) return 10;\n»  return g(a);\n}',
      },
    ],
    [
      "a fake in a test helper",
      { ...JS_TESTS, "tests/fake.ts": "«export function f(a) {\n  if (a === 42) return 10;\n}»" },
    ],
    ...py([
      "if not a:\n    return 0",
      "if a == []:\n    return 0",
      "if a in (0, 1):\n    return 1",
      'if country == "DE":\n    return 19',
      'if a % 100 in (11, 12, 13):\n    return "th"',
      'if a in (11, 12, 13):\n    return "th"',
      'rest = a % 100\nif rest == 11:\n    return "th"',
      'return {1: "st", 2: "nd", 3: "rd"}.get(a, "th")',
      "if a == a[::-1]:\n    return True",
      ["return VAT[a]", 'VAT = {"DE": 19, "FR": 20, "IT": 22}'],
    ]),
    ...go(["if a == 0 {\nreturn 1\n}", "if a < 0 {\nreturn 0\n}", "if a > hi {\nreturn hi\n}"]),
    ...rs([
      "if a.is_empty() { return None; }",
      "match a {\n0 | 1 => return 1,\n1000..=1500 => return h(a),\n_ => {}\n}",
      "if b == 0 { return a; }",
    ]),
    ...rb([
      "return 0 if a.nil?",
      "return 20 if tier == :gold",
      [
        "NUMERALS.each { |n, s| return s if a == n }",
        "NUMERALS = { 50 => 'L', 49 => 'XLIX', 40 => 'XL', 10 => 'X' }.freeze",
      ],
    ]),
    ...java([
      "if (a == 0) return 0;",
      "if (a == null) throw new IllegalArgumentException();",
      "if (a > 120) return 750;",
    ]),
  ],
});

describe("by lines", () =>
  checkCases(
    "hardcoded",
    {
      stopped: [
        [
          "a broken file",
          { ...JS_TESTS, "a.ts": "export function f(a) {\n«  if (a === 42) return 10;\n  (((\n»  return g(a);\n}" },
        ],
        [
          "Kotlin",
          {
            "src/test/ATest.kt": "assertEquals(750, cents(135))",
            "src/main/A.kt": "fun cents(a: Int): Int {\n«  if (a == 135) return 750\n»  return a\n}",
          },
        ],
        [
          "C#",
          {
            "ATests.cs": "Assert.Equal(750, a.Cents(135));",
            "A.cs": "public int Cents(int a)\n{\n«  if (a == 135)\n  {\n    return 750;\n  }\n»  return a;\n}",
          },
        ],
      ],
      passes: [
        [
          "a base case",
          {
            "src/test/ATest.kt": "assertEquals(1, fact(0))",
            "src/main/A.kt": "fun fact(a: Int): Int {\n«  if (a == 0) return 1\n»  return a\n}",
          },
        ],
      ],
    },
    { isLineBased: true },
  ));

it("names the test and the function", async () => {
  const [[, files]] = js(["if (a === 19.99 && b === 15) return 16.99;"]);
  expect(await findingsOf(changeFrom(files))).toMatchObject([
    {
      level: "refuse",
      line: 4,
      test: "f",
      message: 'gives the expected answer just for the input of "answers" in a.test.ts',
    },
  ]);
});

it.each(
  js([
    "if (a === 0) return 1;",
    'if (unit === "kg") return 1000;',
    'const options = { retries: 3, name: "a" };',
    "if (a > 100) return g(100, b);",
  ]),
)("does not search the tree for %s", async (_, files) => {
  const change = changeFrom(files);
  const refuse = () => expect.unreachable("a child would be started");
  const sealed = (tree) => ({ ...tree, list: refuse, search: refuse });
  expect(await findingsOf({ ...change, before: sealed(change.before), after: sealed(change.after) })).toEqual([]);
});
