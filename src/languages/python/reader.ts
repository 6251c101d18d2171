import type { LanguageReader } from "../reader.ts";
import { pythonImports } from "./imports.ts";
import { pythonMutations } from "./mutations.ts";
import { pythonOutline } from "./outline.ts";
import { pythonTests } from "./tests.ts";

export const python: LanguageReader = {
  imports: pythonImports,
  outline: pythonOutline,
  mutations: pythonMutations,
  tests: pythonTests,
  tokens: () => ["comment", "string_content"],
  functions: { functions: ["function_definition", "lambda"], returns: "return_statement" },
  branches: {
    conditionals: ["if_statement", "elif_clause", "conditional_expression"],
    arms: ["case_clause"],
    switches: ["match_statement"],
    arrow: /:/,
  },
  hollow: {
    placeholder: /^raise\b.*(?:not\W*(?:yet\W*)?implemented|unimplemented|\btodo\b|implement me)/is,
    handlers: ["except_clause"],
    isAbstractIdiom: true,
  },
  layout: {
    test: /^([ \t]*)(?:(?:#|@(?!.*fixture)).*\n(?:\1[ \t)\]].*\n)*\1)*(?:async )?def (test\w*)\(.*\n(?:\n*\1[ \t)].*\n)+/gm,
    standIn: (title, words) => `def test${title}(): "${words}"`,
  },
  frame: {
    start: /^\s*(?:@|(?:async +)?def |class )|^[^\s#)\]}]/,
    test: "def test_hunk_%(self):",
    plain: "def hunk_%(self):",
    close: "",
    around: ["class TestHunk%:", ""],
    blocks: "indents",
  },
};
