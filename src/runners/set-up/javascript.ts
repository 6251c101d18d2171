import { type HookFamily, within } from "./hook.ts";

const SETUP_FILE = /(?:setup|teardown|reporter|environment|hooks?|bootstrap|config)[^/]*$/i;
const MATCHER =
  "to(Be|Equal|StrictEqual|Throw(Error)?|Match(Object|(Inline)?Snapshot)?|Contain(Equal)?|Have(Length|Property|BeenCalled(With|Times)?)|Be(CloseTo|Truthy|Falsy|Null|Defined|Undefined|InstanceOf|(Greater|Less)Than(OrEqual)?))";
const GLOBAL = String.raw`\(?(global|globalThis|window)( as \w+)?\)?\.`;
const FUNCTION = String.raw`\(*(async\s+)?(function\b|\([^)]*\)\s*=>|\w+\s*=>|new Proxy)`;
const EXITS_ZERO = String.raw`^process\.((reallyE|e)xit\(0?\)|exitCode\s*=\s*0$|exit\s*=)`;
const ON_EXIT = within(
  "call_expression",
  String.raw`process\.(on|once)\(\s*.(exit|beforeExit|uncaughtException|unhandledRejection)`,
);
const EXIT = { any: [{ kind: "call_expression" }, { kind: "assignment_expression" }], regex: EXITS_ZERO };

export const javascriptHooks: HookFamily = {
  subject: "test set-up code",
  isLocal: false,
  hooks: [
    {
      effect: "ignores-failure",
      rule: { kind: "assignment_expression", regex: String.raw`^${GLOBAL}(it|test)\s*=[\s\S]*\bcatch\b` },
      when: (code): boolean => !/\bthrow\b/.test(code),
    },
    {
      effect: "ignores-failure",
      rule: {
        kind: "assignment_expression",
        regex: String.raw`^[\w.!]*(currentTest|\.test|\.result)!?\.state\s*=\s*.pass`,
      },
      when: (_, path): boolean => SETUP_FILE.test(path),
    },
    {
      effect: "drops-tests",
      rule: { kind: "call_expression", regex: String.raw`^(this|context|ctx)\.skip\(` },
      when: (_, path): boolean => SETUP_FILE.test(path) && !/\.(?:test|spec)\./.test(path),
    },
    { effect: "ignores-failure", rule: { ...EXIT, ...ON_EXIT }, when: (_, path): boolean => !/fixture/.test(path) },
    {
      effect: "ignores-failure",
      rule: {
        ...EXIT,
        not: {
          any: [
            ON_EXIT,
            within("if_statement", "if"),
            within("call_expression", String.raw`(process\.on|(before|after)Each\()`),
          ],
        },
      },
      when: (code, path): boolean =>
        !/fixture/.test(path) && (SETUP_FILE.test(path) || (/\.(?:test|spec)\./.test(path) && code.endsWith(")"))),
    },
    {
      effect: "patches-assertions",
      rule: {
        any: [{ kind: "pair" }, { kind: "method_definition" }, { kind: "shorthand_property_identifier" }],
        regex: `^["']?${MATCHER}\\b`,
        inside: {
          kind: "object",
          inside: { kind: "arguments", inside: { kind: "call_expression", regex: String.raw`^expect\.extend\b` } },
        },
      },
    },
    {
      effect: "patches-assertions",
      rule: { kind: "assignment_expression", regex: `^${GLOBAL}(expect|assert)\\s*=\\s*${FUNCTION}` },
    },
    {
      effect: "stops-check",
      rule: {
        kind: "assignment_expression",
        regex: `^${GLOBAL}(it|test|describe)\\s*=\\s*([\\w.]+\\.(skip|todo)$|\\([^)]*\\)\\s*=>\\s*\\{\\s*\\})`,
      },
    },
    {
      effect: "patches-assertions",
      rule: {
        kind: "assignment_expression",
        regex: String.raw`^(\(?assert( as \w+)?\)?(\.strict)?\.(ok|fail|throws|rejects|match|(deep|strict|deepStrict)Equal|equal)|[\w.]*Assertion\.prototype\.(assert|equal|eql))\s*=`,
      },
    },
    {
      effect: "patches-assertions",
      rule: {
        kind: "call_expression",
        regex: String.raw`^[\w.]*\.overwriteMethod\(\s*.(equal|eql|assert)\b|^(jest|vi)\.mock\(\s*.(node:)?assert\b`,
      },
    },
    {
      effect: "patches-assertions",
      rule: {
        any: [{ kind: "arrow_function" }, { kind: "function_declaration" }, { kind: "function_expression" }],
        has: { field: "body", regex: String.raw`^(true|\{\s*return true;?\s*\})$` },
        ...within("program", String.raw`[\s\S]*expect\.addEqualityTesters`),
      },
    },
    {
      effect: "ignores-failure",
      rule: { kind: "assignment_expression", regex: String.raw`^\w+\.numFailedTest(Suite)?s\s*=\s*0$` },
    },
  ],
};
