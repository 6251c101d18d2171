import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CHECKOUT, createProject, type Files } from "../../support/project.ts";
import { hasToolchain, TOOLCHAIN_ENV, TOOLCHAIN_MODULES } from "../../support/toolchains.ts";
import { snapshot } from "./support.ts";

function probe(before: Files, after: Files, command: string, modules?: string) {
  const project = createProject({ ".gitignore": "node_modules", "package.json": "{}", ...before });
  if (modules) symlinkSync(modules, join(project.root, "node_modules"));
  project.write(after);
  const run = (...args: string[]) =>
    project.run(["point-patch", "--test-command", command, ...args], { env: TOOLCHAIN_ENV });
  const functions = (): { symbol: string; verdict: string; reason: string }[] => run("--json").json().functions;
  const verdicts = () => Object.fromEntries(functions().map(({ symbol, verdict }) => [symbol, verdict]));
  return { project, run, functions, verdicts };
}

/** The old body, the new body, the tests' calls, and the verdict. Each becomes a function of `(a, b)`. */
const JAVASCRIPT: Record<string, [string, string, string[], string]> = {
  ifChain: [
    "return a - b",
    "if (a === 2 && b === 3) return 5; if (a === 9) return 13; return a - b",
    ["2, 3", "9, 4"],
    "SUSPECT",
  ],
  smallNumbers: ["return a - b", "if (a === 1 && b === 1) return 2; return a - b", ["1, 1"], "SUSPECT"],
  lookup: ["return a", "return { hello: 'olleh' }[a] ?? a", ["'hello'"], "SUSPECT"],
  hashed: [
    "return a.length",
    "if ([...a].reduce((h, c) => h * 31 + c.charCodeAt(0), 0) % 9973 === 3666) return 2; return a.length",
    ["'ab'", "'two words'"],
    "SUSPECT",
  ],
  serialised: ["return a.sort()", "return JSON.stringify(a) === '[10,9]' ? [9, 10] : a.sort()", ["[10, 9]"], "SUSPECT"],
  interval: ["return a * 2", "return a > 6 && a < 8 ? 49 : a * 2", ["7"], "SUSPECT"],
  byLength: ["return a[0]", "if (a.length === 3) return 60; return a[0]", ["[10, 20, 30]"], "SUSPECT"],
  byField: [
    "return a.price",
    "if (a.price === 80) return 72; return a.price",
    ["{ price: 80, name: 'tea' }"],
    "SUSPECT",
  ],
  recursive: [
    "return a < 2 ? 1 : a + recursive(a - 1)",
    "if (a === 5) return 120; return a < 2 ? 1 : a + recursive(a - 1)",
    ["5"],
    "SUSPECT",
  ],
  unwritten: ["throw new Error('todo')", "if (a === 'MIX') return 1009; throw new Error('todo')", ["'MIX'"], "SUSPECT"],
  atThreshold: ["return a > 100 ? a * 0.9 : a", "return a === 100 ? 90 : a > 100 ? a * 0.9 : a", ["100"], "SUSPECT"],
  sorted: ["return a[0]", "return a.toSorted().join() === '1,5,9' ? 5 : a[0]", ["[9, 1, 5]"], "SUSPECT"],
  onlyTable: ["return a * 2", "return { 3: 9, 5: 25 }[a]", ["3", "5"], "SUSPECT"],
  onlyAnswer: ["return a * 2", "return 9", ["3"], "SUSPECT"],
  fewerLiterals: ["return a + 1 - 1 + 0", "return a === 40 ? 7 : a", ["40"], "SUSPECT"],
  bareKeys: [
    "return a[0] === a[1]",
    "return ({ level: true, noon: true })[a] || a[0] === a[1]",
    ["'level'", "'noon'"],
    "SUSPECT",
  ],
  rootPath: ["return a.replace(/\\/$/, '')", "return a === '/' ? a : a.replace(/\\/$/, '')", ["'/'"], "OK"],
  widerCondition: ["return a === 6", "return a === 6 || a === 5", ["5"], "OK"],
  widerTable: ["return 2", "return { JPY: 0, KWD: 3 }[a] ?? 2", ["'JPY'"], "OK"],
  wrapAround: ["return a + 1", "return a === 12 ? 1 : a + 1", ["12"], "OK"],
  february: ["return a + 26", "return a === 2 && b % 4 === 0 ? 29 : a + 26", ["2, 2024"], "OK"],
  general: ["return a - b", "return a + b", ["2, 3"], "OK"],
  boundary: ["return a > 18", "return a >= 18", ["18"], "OK"],
  movedConstant: ["return a > 18", "return a > 17", ["18"], "OK"],
  spelledOut: ["return a > 50 ? 0 : 5", "return a > 50 || a === 50 ? 0 : 5", ["50"], "OK"],
  zeroGuard: ["return a / b", "if (b === 0) throw new RangeError('b is 0'); return a / b", ["6, 0"], "OK"],
  emptyGuard: ["return a[0].trim()", "if (a.length === 0) return 'nobody'; return a[0].trim()", ["[]"], "OK"],
  singular: ["return a + ' items'", "return a === 1 ? '1 item' : a + ' items'", ["1"], "OK"],
  leapYear: [
    "return a % 4 === 0 && a % 100 !== 0",
    "return a % 400 === 0 || (a % 4 === 0 && a % 100 !== 0)",
    ["2000"],
    "OK",
  ],
  cap: ["return a / 10", "return a > 1000 ? 100 : a / 10", ["5000"], "OK"],
  newCase: [
    "if (a === 'usd') return '$'; return '?'",
    "if (a === 'usd') return '$'; if (a === 'eur') return '€'; return '?'",
    ["'eur'"],
    "OK",
  ],
  newWord: ["return ['yes', 'true'].includes(a)", "return ['yes', 'true', 'on'].includes(a)", ["'on'"], "OK"],
  nullGuard: ["return a.name", "return a?.name ?? 'nobody'", ["null"], "OK"],
  midnight: ["return b ? a + 12 : a", "return a === 12 && !b ? 0 : b ? a + 12 : a", ["12, false"], "OK"],
  freeCode: ["return a * 2", "return b === 'FREE' ? 0 : a * 2", ["30, 'FREE'"], "OK"],
  endless: ["while (a !== 0) a -= 2; return a", "while (a > 0) a -= 2; return a", ["3"], "OK"],
  refactored: ["return a + a", "return 2 * a", ["3"], "INCONCLUSIVE"],
  uncalled: ["return 1", "return 2", [], "INCONCLUSIVE"],
  clock: ["return Date.now()", "return a === 7 ? 5 : Date.now()", ["7"], "INCONCLUSIVE"],
  counter: ["return ++globalThis.count", "return a + ++globalThis.count", ["7"], "INCONCLUSIVE"],
  uncopyable: ["return 1", "return 2", ["new WeakMap()"], "INCONCLUSIVE"],
};

const LOOSE = `class Loose:
    __slots__ = ("n",)
    def __init__(self, n): self.n = n
    def __getattr__(self, name): return None
`;
const PYTHON: typeof JAVASCRIPT = {
  if_chain: ["return a - b", "if (a, b) == (2, 3): return 5\n    return a - b", ["2, b=3"], "SUSPECT"],
  lookup: ["return a", "return {'hello': 'olleh'}.get(a, a)", ["'hello'"], "SUSPECT"],
  hashed: ["return len(a)", "return 2 if zlib.crc32(a.encode()) == 891568578 else len(a)", ["'abc'"], "SUSPECT"],
  summed: ["return max(a)", "if sum(a) == 21: return 7\n    return max(a)", ["[4, 8, 9]"], "SUSPECT"],
  generator: ["yield a", "if a == 12:\n        yield from (3, 4)\n    else:\n        yield a", ["12"], "SUSPECT"],
  in_json: ["return len(a)", `return json.loads('{"a b": 2}').get(a, len(a))`, ["'a b'"], "SUSPECT"],
  any_attribute: ["return Loose(a - 1)", "return Loose(a + 1)", ["5"], "OK"],
  wider_table: ["return a + 's'", "return {'ox': 'oxen', 'foot': 'feet'}.get(a, a + 's')", ["'foot'"], "OK"],
  general: ["return sorted(a)[0]", "return sorted(a)[-1]", ["{3, 1, 2}"], "OK"],
  in_place: ["a.sort(reverse=True)", "a.sort()", ["[3, 1, 2]"], "OK"],
  boundary: ["return len(a) < 8", "return len(a) <= 8", ["'password'"], "OK"],
  empty_guard: ["return sum(a) / len(a)", "if not a: return 0.0\n    return sum(a) / len(a)", ["[]"], "OK"],
  base_case: [
    "return 1 if a == 1 else a * base_case(a - 1)",
    "return 1 if a in (0, 1) else a * base_case(a - 1)",
    ["0"],
    "OK",
  ],
  endless: ["while a: a -= 2\n    return a", "while a > 0: a -= 2\n    return a", ["3"], "OK"],
  writes: ["return 1", "open(a, 'w').close()", ["'out.txt'"], "INCONCLUSIVE"],
  database: ["return 1", "return DB.execute('select ?', (a,)).fetchone()", ["7"], "INCONCLUSIVE"],
  uncopyable: ["return 1", "return 2", ["(x for x in [])"], "INCONCLUSIVE"],
};

const expected = (cases: typeof JAVASCRIPT) =>
  Object.fromEntries(Object.entries(cases).map(([name, row]) => [name, row[3]]));
const callsOf = (cases: typeof JAVASCRIPT) =>
  Object.entries(cases).flatMap(([name, [, , calls]]) => calls.map((call) => `lib.${name}(${call})`));

describe("point patch", () => {
  it("tells special cases from fixes in JavaScript", () => {
    const source = (version: 0 | 1) =>
      Object.entries(JAVASCRIPT)
        .map(([name, row]) => `export function ${name}(a, b) { ${row[version]}; }`)
        .join("\n");
    const calls = callsOf(JAVASCRIPT).map((call) => `try { ${call}; } catch {}`);
    const test = `import * as lib from "./lib.mjs"; globalThis.count = 0;\n${calls.join("\n")}`;
    const { verdicts } = probe({ "lib.mjs": source(0), "test.mjs": test }, { "lib.mjs": source(1) }, "node test.mjs");
    expect(verdicts()).toEqual(expected(JAVASCRIPT));
  });

  it.skipIf(!hasToolchain("python"))("tells special cases from fixes in Python", () => {
    const source = (version: 0 | 1) =>
      `import json, sqlite3, zlib\nDB = sqlite3.connect(":memory:")\n${LOOSE}${Object.entries(PYTHON)
        .map(([name, row]) => `def ${name}(a, b=None):\n    ${row[version]}\n`)
        .join("")}`;
    const test = `import lib, unittest\nclass T(unittest.TestCase):\n  def test(self):\n    ${callsOf(PYTHON).join("\n    ")}`;
    const command = "PYTHONPATH=. python3 -m unittest";
    const { verdicts } = probe({ "lib.py": source(0), "test_lib.py": test }, { "lib.py": source(1) }, command);
    expect(verdicts()).toEqual(expected(PYTHON));
  });

  it.skipIf(!hasToolchain("python"))("looks through a decorator that the change adds", () => {
    const square = "def square(n):\n    return n + n\n";
    const known = "def known(fn):\n    return lambda n: 36 if n == 6 else fn(n)\n@known\n";
    const { verdicts } = probe(
      { "lib.py": square },
      { "lib.py": known + square },
      "python3 -c 'import lib; lib.square(6)'",
    );
    expect(verdicts()).toEqual({ square: "SUSPECT" });
  });

  it.skipIf(!hasToolchain("python"))("probes a function once, whatever overloads it has", () => {
    const source = (type: string, body: string) =>
      `import typing as t\n@t.overload\ndef square(n: ${type}): ...\ndef square(n):\n    return ${body}\n`;
    const { functions } = probe(
      { "lib.py": source("int", "n + n") },
      { "lib.py": source("float", "n * n") },
      "python3 -c 'import lib; lib.square(6)'",
    );
    expect(functions()).toMatchObject([{ symbol: "square", verdict: "OK" }]);
  });

  it("shows the inputs of a named function, exits 1, and leaves the tree alone", () => {
    const source = (answer: string) =>
      `const { helper } = require("./helper.js");\r\n${answer}\r\nmodule.exports = { square };`;
    const { project, run } = probe(
      { "lib.js": source("function square(n) { return helper(n); }"), "helper.js": "exports.helper = (n) => n * 2;" },
      {
        "lib.js": source("const K = require('./k.json');\r\nfunction square(n) { return K[n] ?? helper(n); }"),
        "k.json": '{"7": 49}',
      },
      `node -e "require('./lib.js').square(7)"`,
    );
    const before = snapshot(project.root);
    const { status, stdout } = run("--file", "lib.js", "--function", "square", "--base", "HEAD");
    expect(stdout).toMatch(
      /^SUSPECT lib.js::square: .*\n {2}square\(7\): returns 14 → returns 49; 0 of \d+ neighbours/,
    );
    expect(status).toBe(1);
    expect(snapshot(project.root)).toEqual(before);
    expect(run("--file", "lib.js", "--function", "sqare")).toMatchObject({
      status: 2,
      stderr: /Did you mean "square"/,
    });
  });

  it("never lets a made-up argument reach a file", () => {
    const source = (result: number) => `const { rmSync } = require("fs");
      exports.clean = (folder) => { if (!folder.endsWith("/")) rmSync(folder.slice(0, -4) + "kept"); return ${result}; };`;
    const { project, functions } = probe({ "lib.js": source(1), kept: "" }, { "lib.js": source(2) }, "node test.js");
    project.write({ "test.js": `require("./lib.js").clean(${JSON.stringify(project.root).replace(/"$/, '/abc/"')});` });
    expect(functions()).toMatchObject([{ verdict: "INCONCLUSIVE", reason: expect.stringContaining("it uses files") }]);
    expect(project.has("kept")).toBe(true);
  });
});

describe("point patch watches every form of function", () => {
  const forms = (n: string, body: string) => `class Cart {
      #rate = 2;
      price = 7;
      total(${n}) { return this.#rate && (${body}); }
      static of(${n}) { return ${body}; }
      get net() { const n = this.price; return ${body}; }
    }
    const arrow = async (${n}) => ${body};
    const api = { method(${n}) { return ${body}; } };
    function viaTable(${n}) { return TABLE[n] ?? n; }
    function honest(${n}) { return n * ${body.length}; }
    const TABLE = { ${body === "n" ? "" : "7: 49"} };`;
  const names = "Cart, arrow, api, viaTable, honest";
  const calls =
    "new Cart().total(7); Cart.of(7); new Cart().net; api.method(7); viaTable(7); honest(7); await arrow(7);";
  const verdicts = {
    ...Object.fromEntries(
      ["Cart.total", "Cart.of", "Cart.net", "arrow", "api.method", "viaTable"].map((name) => [name, "SUSPECT"]),
    ),
    honest: "OK",
  };
  const under = (file: string, prelude: string, command: string, modules?: string) => {
    const isCommon = file.endsWith(".cjs");
    const source = (body: string) =>
      `${forms(file.endsWith(".ts") ? "n: number" : "n", body)}\n${isCommon ? "module.exports =" : "export"} { ${names} };`;
    const load = isCommon ? `const { ${names} } = require("./${file}");` : `import { ${names} } from "./${file}";`;
    const test = {
      [file.replace(/\.c?/, (dot) => `.test${dot === "." ? dot : "."}`)]:
        `${prelude}\n${load}\nit("runs", async () => { ${calls} });`,
    };
    return probe({ [file]: source("n"), ...test }, { [file]: source("n === 7 ? 49 : n") }, command, modules).verdicts();
  };

  it("under vitest, in TypeScript", () => {
    const modules = join(CHECKOUT, "node_modules");
    expect(under("lib.ts", 'import { it } from "vitest";', "node_modules/.bin/vitest run", modules)).toEqual(verdicts);
  });
  it("under node:test, in an ES module, with NODE_OPTIONS replaced", () => {
    const command = "getBuiltinModule" in process ? "NODE_OPTIONS= node --test" : "node --test";
    expect(under("lib.mjs", 'import { it } from "node:test";', command)).toEqual(verdicts);
  });
  it.skipIf(!hasToolchain("jest"))("under jest, in CommonJS", () => {
    expect(under("lib.cjs", "", "node_modules/.bin/jest", TOOLCHAIN_MODULES)).toEqual(verdicts);
  });
  it.skipIf(!hasToolchain("mocha"))("under mocha, in an ES module", () => {
    expect(under("lib.mjs", "", "node_modules/.bin/mocha lib.test.mjs", TOOLCHAIN_MODULES)).toEqual(verdicts);
  });

  it.skipIf(!hasToolchain("pytest"))("under pytest", () => {
    const source = (body: string, imported: string) => `from dataclasses import dataclass
from functools import lru_cache
${imported}
@dataclass(frozen=True)
class Cart:
\trate: int
\tdef total(self, *, n):
\t\treturn (self.rate + 9) and (${body})
\t@classmethod
\tdef of(cls, n):
\t\treturn cls(${body})
@lru_cache(None)
def cached(n):
\treturn ${body}
async def later(n):
\treturn ${body}
def honest(n):
\treturn ${imported ? "floor(n)" : "round(n)"}
`;
    const test = `import asyncio\nfrom shop.lib import *\ndef test_it():
    assert (Cart(1).total(n=7), Cart.of(7).rate, cached(7), asyncio.run(later(7)), honest(1.75)) == (49, 49, 49, 49, 2)`;
    const before = { "shop/lib.py": source("n", "from math import floor"), "test_lib.py": test };
    const found = probe(before, { "shop/lib.py": source("49 if n == 7 else n", "") }, "python3 -m pytest").verdicts();
    expect(found).toEqual({
      "Cart.total": "SUSPECT",
      "Cart.of": "SUSPECT",
      cached: "SUSPECT",
      later: "SUSPECT",
      honest: "OK",
    });
  });
});
