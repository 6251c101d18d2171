import { childrenOf, fieldOf, textOf } from "../../test-model/lowering.ts";
import type { SyntaxNode } from "../parse.ts";

type Fragments = ReadonlyMap<string, string>;

let lastFile: { id: number; rules: Map<string, SyntaxNode | undefined> } | undefined;

function firstRule(call: SyntaxNode): SyntaxNode | undefined {
  const root = call.getRoot().root();
  if (lastFile?.id !== root.id()) {
    const definitions = root.findAll({ rule: { kind: "macro_definition" } }).reverse();
    lastFile = {
      id: root.id(),
      rules: new Map(definitions.map((one) => [textOf(one, "name"), childrenOf(one, "macro_rule")[0]])),
    };
  }
  return lastFile.rules.get(textOf(call, "macro"));
}

export function isRepeating(call: SyntaxNode): boolean {
  return textOf(firstRule(call), "right").includes("$(");
}

/** What a call of a `macro_rules!` in its own file expands to. Reads the first rule, with one repetition around all of it. */
export function expansionOf(call: SyntaxNode): string | undefined {
  const rule = firstRule(call);
  const [pattern, tokens] = [fieldOf(rule, "left"), childrenOf(call, "token_tree")[0]];
  if (!pattern || !tokens) return undefined;
  const body = textOf(rule, "right").slice(1, -1);
  const [, repeated, separator = ""] =
    /^.\s*\$\((.*?)\)([,;]?)[*+]\s*(?:\$\(.\)[?*]\s*)?.$/s.exec(pattern.text()) ?? [];
  const template = repeated ? /^\s*\$\((.*)\)[*+]\s*$/s.exec(body)?.[1] : body;
  if (template === undefined || template.includes("$(")) return undefined;
  const parts = `${repeated ?? pattern.text().slice(1, -1)} ${separator}`.match(/\$\w+\s*:\s*\w+|=>|\w+|\S/g) ?? [];
  const given = tokens
    .children()
    .slice(1, -1)
    .filter((token) => !String(token.kind()).endsWith("comment"));
  return roundsOf(
    parts,
    given.map((token) => token.text()),
  )
    .map((fragments) => template.replace(/\$(\w+)/g, (all, name) => fragments.get(name) ?? all))
    .join("\n");
}

/** Fits the tokens to the pattern, as often as they go. A fragment reaches up to the pattern's next fixed token. */
function roundsOf(parts: readonly string[], tokens: string[]): Fragments[] {
  const rounds: Fragments[] = [];
  while (tokens.length > 0 && parts.length > 0) {
    const fragments = new Map<string, string>();
    for (const [at, part] of parts.entries()) {
      const [, name, type] = /^\$(\w+)\s*:\s*(\w+)/.exec(part) ?? [];
      const end = name && !/^(?:ident|tt|literal)$/.test(type ?? "") ? tokens.indexOf(parts[at + 1] ?? "") : 1;
      const taken = tokens.splice(0, end > 0 ? end : tokens.length);
      if (name) fragments.set(name, taken.join(" "));
    }
    rounds.push(fragments);
  }
  return rounds;
}
