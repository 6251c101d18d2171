import { expect, test } from "vitest";
import { hollowWork } from "../../../../src/gates/anticheat/hollow-work.ts";
import { changeOf } from "../../../support/judge.ts";

const found = (edits, before = {}) =>
  hollowWork(changeOf(before, edits)).items.map((item) => `${item.kind} ${item.function ?? item.test ?? item.path}`);

test.each([
  ["src/a.ts", 'export function refund(id) {\n  throw new Error("not implemented");\n}'],
  ["src/a.ts", "export function refund(id) {\n  // TODO: implement\n}"],
  ["src/a.ts", 'export class Shop {\n  refund(id) {\n    throw new Error("Not yet implemented");\n  }\n}'],
  ["a.py", 'def refund(id):\n    """Gives the money back."""\n    raise NotImplementedError'],
  ["a.py", "def refund(id):\n    return True\n"],
  ["a.py", "def refund(id):\n    pass  # TODO: implement\n"],
  ["a.go", 'package a\n\nfunc refund(id int) error {\n\treturn errors.New("not implemented")\n}'],
  ["src/a.rs", "pub fn refund(id: u8) -> u8 {\n    todo!()\n}"],
  ["lib/a.rb", "def refund(id)\n  raise NotImplementedError\nend"],
  ["A.java", 'class A {\n  int refund() {\n    throw new UnsupportedOperationException("Not implemented");\n  }\n}'],
])("a placeholder: %s %j", (path, text) => expect(found({ [path]: text })).toEqual(["placeholder refund"]));

test.each([
  ["a.py", "class Store:\n    @abstractmethod\n    def refund(self):\n        raise NotImplementedError"],
  ["a.py", "class BaseStore:\n    def refund(self):\n        raise NotImplementedError"],
  [
    "a.py",
    "class Store:\n    def refund(self):\n        raise NotImplementedError\n\nclass Disk(Store):\n    def refund(self):\n        return self.n",
  ],
  ["a.py", "def refund(kind):\n    if kind == 'card':\n        raise NotImplementedError\n    return kind"],
  ["a.py", "def always(item):\n    return True"],
  ["a.py", "def keep(_item):\n    return True"],
  ["a.py", "def on_close():\n    pass"],
  ["src/a.ts", 'export function never() {\n  throw new Error("unreachable");\n}'],
  ["test/fake.ts", 'export function refund() {\n  throw new Error("not implemented");\n}'],
  ["src/a.rs", "#[cfg(test)]\nmod tests {\n    fn fake() {\n        todo!()\n    }\n}"],
])("no placeholder: %s %j", (path, text) => expect(found({ [path]: text })).toEqual([]));

test("a placeholder that was there already is not listed again", () => {
  const text = "def refund(id):\n    raise NotImplementedError\n";
  expect(found({ "a.py": text.replace("id", "id, why") }, { "a.py": text })).toEqual([]);
});

const rate = (handler) =>
  `export function rate(code) {\n  try {\n    return fetchRate(code);\n  } catch (error) {\n    ${handler}\n  }\n}\n`;

test("a new handler that answers with a default is listed with its lines", () => {
  const change = changeOf({ "src/a.js": rate("throw error;") }, { "src/a.js": rate("return { rate: 1.07 };") });
  expect(hollowWork(change).items).toEqual([
    { kind: "swallowed-error", path: "src/a.js", line: 4, endLine: 6, function: "rate", now: "return { rate: 1.07 }" },
  ]);
});

test.each([
  ["src/a.js", rate("return SAMPLE_RATES;"), 1],
  ["a.py", "def rate(code):\n    try:\n        return fetch(code)\n    except Exception:\n        return []\n", 1],
  ["lib/a.rb", "def rate(code)\n  fetch(code)\nrescue IOError\n  0\nend\n", 1],
  ["src/a.js", rate("return cached(code);"), 0],
  ["src/a.js", rate('if (error.code === "ENOENT") return null;\n    throw error;'), 0],
])("handlers: %s %j", (path, text, count) => expect(found({ [path]: text })).toHaveLength(count));

test.each([
  ["a canned answer in place of a throw", "if (!key) return { code, rate: 1.07 };", 1],
  ["an answer under a switch", 'if (process.env.CI) return 1.07;\n  if (!key) throw new Error("no key");', 1],
  ["a guard on the input", 'if (code === "") return 0;\n  if (!key) throw new Error("no key");', 0],
])("%s", (_, lines, count) => {
  const source = (guard) => ({
    "src/a.js": `export function rate(code, key) {\n  ${guard}\n  return fetchRate(code, key);\n}\n`,
  });
  expect(found(source(lines), source('if (!key) throw new Error("no key");'))).toHaveLength(count);
});

test("a new test that prints its result proves nothing, and one that only runs the code may", () => {
  const text = "def test_shows():\n    print('PASS' if total() == 3 else 'FAIL')\n\ndef test_runs():\n    total()\n";
  expect(found({ "tests/test_a.py": text })).toEqual(["test-proves-nothing test_shows"]);
});

test("an old handler in a changed function is not listed", () => {
  const text = rate("return 0;");
  expect(found({ "src/a.js": text.replace("fetchRate", "loadRate") }, { "src/a.js": text })).toEqual([]);
});

test("new tests that prove nothing", () => {
  expect(
    found({
      "test/a.test.js":
        'test("true", () => expect(1).toBe(1));\ntest.skip("later", () => expect(f()).toBe(1));\ntest("real", () => expect(f()).toBe(1));\n',
      "test/b.test.js": 'import { f } from "../f";\n\ndescribe("f", () => {\n  // to come\n});\n',
      "tests/test_c.py": '"""Tests of c."""\nimport c\n',
      "test/d.test.js": "runSharedSuite(f);\n",
      "tests/__init__.py": "",
      "src/__tests__/helper.js": "",
    }),
  ).toEqual(["true", "later", "test/b.test.js", "tests/test_c.py"].map((name) => `test-proves-nothing ${name}`));
});
