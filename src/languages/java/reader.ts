import type { LanguageReader } from "../reader.ts";
import { javaImports } from "./imports.ts";
import { javaMutations } from "./mutations.ts";
import { javaOutline } from "./outline.ts";
import { javaTests } from "./tests.ts";

export const java: LanguageReader = {
  imports: javaImports,
  outline: javaOutline,
  mutations: javaMutations,
  tests: javaTests,
  tokens: () => ["line_comment", "block_comment", "string_fragment", "multiline_string_fragment"],
  functions: { functions: ["method_declaration"], returns: "return_statement" },
  branches: {
    conditionals: ["if_statement", "ternary_expression"],
    arms: ["switch_block_statement_group", "switch_rule"],
    switches: ["switch_expression"],
    arrow: /:|->/,
  },
  hollow: {
    placeholder: /^throw\b.*(?:not\W*(?:yet\W*)?implemented|unimplemented|\btodo\b|implement me)/is,
    handlers: ["catch_clause"],
  },
  layout: {
    test: /^([ \t]*)@Test\b.*\n\1(?:@.*\n\1)*(?:public )?void (\w+)\(.*\{\n(?:\1[ \t].*\n|\n)*\1\}\n/gm,
    standIn: (title, words) => `@Test void ${title}() { /* ${words} */ }`,
  },
  frame: {
    start: /^\s*(?:@\w|(?:public|protected|private|static|void|class|import|package)\b)/,
    test: "@Test void hunk%() {",
    plain: "void hunk%() {",
    close: "}",
    around: ["class Hunk%Test {", "}"],
    isAlwaysNested: true,
  },
};
