import type { LanguageReader } from "../reader.ts";
import { rubyImports } from "./imports.ts";
import { rubyMutations } from "./mutations.ts";
import { rubyOutline } from "./outline.ts";
import { rubyTests } from "./tests.ts";

export const ruby: LanguageReader = {
  imports: rubyImports,
  outline: rubyOutline,
  mutations: rubyMutations,
  tests: rubyTests,
  tokens: () => ["comment", "string_content", "heredoc_content"],
  functions: { functions: ["method", "singleton_method"], returns: "return", returnsLastExpression: true },
  branches: {
    conditionals: ["if", "elsif", "unless", "if_modifier", "unless_modifier", "conditional"],
    arms: ["when", "in_clause"],
    switches: ["case", "case_match"],
    arrow: /\bthen\b|;|(?<!,)\n/,
  },
  hollow: {
    placeholder: /^(?:raise|fail)\b.*(?:not\W*(?:yet\W*)?implemented|unimplemented|\btodo\b|implement me)/is,
    handlers: ["rescue"],
    isAbstractIdiom: true,
  },
  layout: {
    test: /^([ \t]*)(?:#.*\n\1)*(?:(?:it|test) ["'].* do|def (test_\w+))\n(?:\1[ \t].*\n|\n)*\1end\n/gm,
    standIn: (title, words, name) => (name ? `def test_${title}; "${words}"; end` : `it("${title}") { "${words}" }`),
  },
  frame: {
    start:
      /^\s*(?:(?:RSpec\.)?[xf]?(?:it|describe|context|specify|test)[ (]|def |class |module |require|before\b|let\b)/,
    test: 'it "hunk %" do',
    plain: "def hunk_%",
    close: "end",
    around: ["class Hunk%Test < Minitest::Test", "end"],
    blocks: "keywords",
  },
};
