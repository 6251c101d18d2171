import type { SgNode } from "@ast-grep/napi";
import { memoize } from "../core/lazy.ts";
import { astGrep, registerGrammars } from "./native.ts";
import { LANGUAGES, languageOf, manifestOf } from "./registry.ts";

export type SyntaxNode = SgNode;

/** Longer files are not parsed. */
export const MAX_PARSE_CHARACTERS = 2_000_000;

/** The root of the file's syntax tree, shared by all who ask. Undefined for another language or a file past the limit. */
export function parseSource(path: string, text: string): SyntaxNode | undefined {
  const grammar = grammarOf(path);
  return grammar && text.length <= MAX_PARSE_CHARACTERS ? parserFor(grammar)(text) : undefined;
}

export function hasSyntaxError(root: SyntaxNode): boolean {
  return root.find({ rule: { kind: "ERROR" } }) !== null;
}

/** The name under which ast-grep knows the file's grammar. */
function grammarOf(path: string): string | undefined {
  return manifestOf(path)?.builtInGrammar?.(path) ?? languageOf(path);
}

const parserFor = memoize((grammar: string) => {
  if (grammar in LANGUAGES) registerGrammars();
  return memoize((text: string): SyntaxNode => astGrep().parse(grammar, text).root());
});
