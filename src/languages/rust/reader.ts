import type { LanguageReader } from "../reader.ts";
import { rustImports } from "./imports.ts";
import { rustMutations } from "./mutations.ts";
import { rustOutline } from "./outline.ts";
import { rustTests } from "./tests.ts";

export const rust: LanguageReader = {
  imports: rustImports,
  outline: rustOutline,
  mutations: rustMutations,
  tests: rustTests,
  tokens: () => ["line_comment", "block_comment", "string_content"],
  functions: { functions: ["function_item"], returns: "return_expression", returnsLastExpression: true },
  branches: { conditionals: ["if_expression"], arms: ["match_arm"], switches: ["match_expression"], arrow: /=>/ },
  hollow: {
    placeholder:
      /^(?:todo!|unimplemented!|panic!.*(?:not\W*(?:yet\W*)?implemented|unimplemented|\btodo\b|implement me))/is,
    handlers: [],
  },
  layout: {
    test: /^([ \t]*)#\[(?:tokio::)?test\]\n\1(?:#\[.*\n\1)*(?:async )?fn (\w+)\(.*\{\n(?:\1[ \t].*\n|\n)*\1\}\n/gm,
    standIn: (title, words) => `#[test] fn ${title}() { /* ${words} */ }`,
  },
  frame: {
    start: /^\s*(?:#!?\[|(?:pub(?:\(\w+\))? )?(?:async )?(?:fn|mod|impl|use|struct|enum)\b)/,
    test: "#[test] fn hunk_%() {",
    plain: "fn hunk_%() {",
    close: "}",
  },
};
