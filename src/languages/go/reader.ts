import type { LanguageReader } from "../reader.ts";
import { goImports } from "./imports.ts";
import { goMutations } from "./mutations.ts";
import { goOutline } from "./outline.ts";
import { goTests } from "./tests.ts";

export const go: LanguageReader = {
  imports: goImports,
  outline: goOutline,
  mutations: goMutations,
  tests: goTests,
  tokens: () => ["comment", "interpreted_string_literal_content", "raw_string_literal_content"],
  functions: { functions: ["function_declaration", "method_declaration", "func_literal"], returns: "return_statement" },
  branches: {
    conditionals: ["if_statement"],
    arms: ["expression_case"],
    switches: ["expression_switch_statement"],
    arrow: /:/,
  },
  hollow: {
    placeholder:
      /^(?:panic|return\b.*(?:errors\.New|fmt\.Errorf))\(.*(?:not\W*(?:yet\W*)?implemented|unimplemented|\btodo\b|implement me)/is,
    handlers: [],
  },
  layout: {
    test: /^()(?:\/\/.*\n)*func (Test[A-Z_]\w*)\(\w+ \*testing\.T\) \{\n(?:[ \t].*\n|\n)*\}\n/gm,
    standIn: (title, words) => `func Test${title}(t *testing.T) { /* ${words} */ }`,
  },
  frame: {
    start: /^(?:func|package|import|type|var|const)\b|^\/\/go:build/,
    test: "func TestHunk%(t *testing.T) {",
    plain: "func hunk%() {",
    close: "}",
  },
};
