import type { LanguageReader } from "../reader.ts";
import { javascriptImports } from "./imports.ts";
import { javascriptMutations } from "./mutations.ts";
import { javascriptOutline } from "./outline.ts";
import { javascriptTests } from "./tests.ts";

export const javascript: LanguageReader = {
  imports: javascriptImports,
  outline: javascriptOutline,
  mutations: javascriptMutations,
  tests: javascriptTests,
  tokens: (path) => [
    "comment",
    "string_fragment",
    "regex_pattern",
    ...(/\.(?:tsx|jsx|js)$/.test(path) ? ["jsx_text"] : []),
  ],
  functions: {
    functions: ["function_declaration", "function_expression", "arrow_function", "method_definition"],
    returns: "return_statement",
  },
  branches: {
    conditionals: ["if_statement", "ternary_expression"],
    arms: ["switch_case"],
    switches: ["switch_statement"],
    arrow: /:/,
  },
  hollow: {
    placeholder: /^throw\b.*(?:not\W*(?:yet\W*)?implemented|unimplemented|\btodo\b|implement me)/is,
    handlers: ["catch_clause"],
    isAbstractIdiom: true,
  },
  layout: {
    test: /^([ \t]*)(?:\/\/.*\n\1)*(?:it|test)\(["'`].*\{\n(?:\1[ \t].*\n|\n)*\1\}\);?\n/gm,
    standIn: (title, words) => `it("${title}", () => { /* ${words} */ });`,
  },
  frame: {
    start:
      /^\s*(?:[xf]?(?:it|test|describe|suite|context|specify)\b[\w.]*\s*[(`]|(?:before|after)(?:Each|All)?\(|(?:vi|jest)\.mock\()|^(?:import|export|function|async|class|const|let|var|module)\b/,
    test: 'test("hunk %", async () => {',
    plain: "async function hunk%() {",
    close: "}",
    closeTest: "});",
  },
};
