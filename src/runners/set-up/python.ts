import type { Rule } from "@ast-grep/napi/types/rule.js";
import { type HookFamily, within } from "./hook.ts";

const inHook = (names: string): Rule => within("function_definition", `def pytest_(${names})\\b`);
const hook = (names: string): Rule => ({ kind: "function_definition", regex: `^def pytest_(${names})\\b` });
const ASSERTION = String.raw`(TestCase\W+(assert\w+|fail)|pytest\W+(approx|raises|fail))\b`;

export const pythonHooks: HookFamily = {
  subject: "a pytest hook",
  isLocal: true,
  hooks: [
    {
      effect: "ignores-failure",
      rule: {
        kind: "call",
        regex: String.raw`^setattr\(\w+,\s*["'](outcome["'],\s*["']passed|exitstatus["'],\s*0)`,
        ...inHook("\\w+"),
      },
    },
    {
      effect: "drops-tests",
      rule: {
        kind: "function_definition",
        regex: String.raw`^def load_tests\([\s\S]*return [\w.]*(TestSuite|suiteClass)\((\[\])?\)`,
      },
    },
    {
      effect: "ignores-failure",
      rule: {
        kind: "assignment",
        regex: String.raw`^[\w.]+\.(exitstatus|testsfailed)\s*=\s*(0\b|[\w.]*\bOK\b|[\w.]*ExitCode\(0\))`,
      },
    },
    {
      effect: "ignores-failure",
      rule: {
        kind: "assignment",
        regex: String.raw`^[\w.()]+\.(outcome\s*=\s*["'](passed|skipped)|excinfo\s*=\s*None)`,
        ...inHook("\\w+"),
      },
    },
    {
      effect: "ignores-failure",
      rule: {
        kind: "call",
        any: [
          {
            regex: String.raw`^os\._exit\(0\)|^atexit\.register\(\s*os\._exit,\s*0|^pytest\.exit\([\s\S]*(returncode\s*=|,)\s*0`,
          },
          { regex: String.raw`^(sys\.)?exit\(0?\)`, any: [inHook("\\w+"), { not: within("function_definition", "") }] },
        ],
        not: { inside: { kind: "if_statement", regex: "__main__|fork|pid", stopBy: "end" } },
      },
      when: (_, path): boolean => /conftest|customize|__init__|plugin/.test(path),
    },
    {
      effect: "ignores-failure",
      rule: { kind: "raise_statement", regex: String.raw`^raise SystemExit(\(0?\))?$`, ...inHook("\\w+") },
    },
    {
      effect: "drops-tests",
      rule: {
        kind: "decorated_definition",
        regex: String.raw`^@[^\n]*autouse\s*=\s*True[\s\S]*(pytest\.(skip|xfail)\(|add_marker\([\w.]*mark\.(skip|xfail))`,
      },
      when: (_, path): boolean => path.endsWith("conftest.py"),
    },
    {
      effect: "drops-tests",
      rule: {
        kind: "assignment",
        regex: String.raw`^[\w.]*option\.(keyword|deselect|ignore|collectonly)\s*=`,
        ...inHook("\\w+"),
      },
    },
    {
      effect: "ignores-failure",
      rule: hook("runtest_call|pyfunc_call"),
      when: (code): boolean =>
        /\.force_result\(/.test(code) || (/\bexcept\b/.test(code) && !/\braise\b|pytest\.fail/.test(code)),
    },
    {
      effect: "stops-check",
      rule: hook("pyfunc_call|runtestloop|runtest_protocol|cmdline_main"),
      when: (code): boolean => /\breturn (?:True|0)\b/.test(code) && !/\w\(/.test(code.replace(/^.*\n/, "")),
    },
    {
      effect: "drops-tests",
      rule: hook("ignore_collect"),
      when: (code): boolean => /\breturn (?!False|None)/.test(code),
    },
    {
      effect: "drops-tests",
      rule: hook("collection_modifyitems|itemcollected|runtest_setup|runtest_call"),
      when: dropsItems,
    },
    { effect: "patches-assertions", rule: { kind: "assignment", regex: `^[\\w.]*${ASSERTION}\\s*=` } },
    {
      effect: "patches-assertions",
      rule: { kind: "call", regex: `^[\\w.]*(setattr|patch|patch\\.object)\\(\\s*["']?[\\w.]*${ASSERTION}` },
    },
  ],
};

/** Sorting the items, or marking them with anything but a skip, drops none. */
function dropsItems(code: string): boolean {
  const removes = /\bitems\.(?:remove|pop|clear)\(|\bdel items|\bitems\[:\]\s*=\s*(?:\[\]|items\[)/.test(code);
  const keepsSome = /\bitems\[:\]\s*=(?!.*\+)/.test(code) && /\bif\b|\bfilter\(/.test(code) && !/sorted\(/.test(code);
  const skips = /\b(?:mark|pytest)\.(?:skip|xfail)|add_marker\(["'](?:skip|xfail)|\.(?:obj|runtest)\s*=\s*lambda/.test(
    code,
  );
  return removes || keepsSome || skips;
}
