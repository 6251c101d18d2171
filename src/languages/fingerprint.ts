import type { SyntaxNode } from "./parse.ts";

/** The kinds that are not plain tokens, by the kind of the root, which tells the grammars apart well enough. */
const SPECIAL_KINDS: Record<string, readonly (readonly string[])[]> = {
  module: [["comment", "string", "block"]],
  source_file: [
    ["comment", "interpreted_string_literal", "raw_string_literal", "rune_literal"],
    ["line_comment", "block_comment", "string_literal", "raw_string_literal", "char_literal"],
  ],
  program: [
    ["comment", "string", "template_string", "regex"],
    ["comment", "string", "heredoc_body", "regex"],
    ["line_comment", "block_comment", "string_literal", "character_literal"],
  ],
};

/** A node's code without comments, docstrings or spacing: equal before and after a formatter. */
export function fingerprintOf(node: SyntaxNode): string {
  const [text, offset] = [node.text(), node.range().start.index];
  const cuts: { start: number; end: number; text: string }[] = [];
  for (const special of specialNodes(node)) {
    const { start, end } = special.range();
    const [from, to, kind] = [start.index - offset, end.index - offset, String(special.kind())];
    // Python's indentation is code, so each block gets a visible end.
    if (kind === "block") cuts.push({ start: to, end: to, text: "¶" });
    else if (kind.endsWith("comment") || isDocstring(special, kind, text.slice(from, from + 4)))
      cuts.push({ start: from, end: to, text: "" });
    else cuts.push({ start: from, end: to, text: text.slice(from, to).replace(/^'([^'"\\#]*)'$/, '"$1"') });
  }
  cuts.sort((one, other) => one.start - other.start || one.end - other.end);
  let [print, code, at] = ["", "", 0];
  for (const cut of cuts) {
    if (cut.start < at) continue;
    code += `${text.slice(at, cut.start)} `;
    at = cut.end;
    if (cut.text) [print, code] = [print + squeeze(code) + cut.text, ""];
  }
  return print + squeeze(code + text.slice(at));
}

function specialNodes(node: SyntaxNode): SyntaxNode[] {
  for (const kinds of SPECIAL_KINDS[String(node.getRoot().root().kind())] ?? []) {
    try {
      return node.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
    } catch {
      // A node does not tell its grammar, but a grammar refuses the kinds of another.
    }
  }
  return [];
}

function isDocstring(node: SyntaxNode, kind: string, opening: string): boolean {
  return kind === "string" && /^\w?("""|''')/.test(opening) && node.parent()?.kind() === "expression_statement";
}

function squeeze(code: string): string {
  return code
    .replace(/;(?=[ \t]*(?:\n|\}|$))/g, " ")
    .replace(/\s+/g, " ")
    .replace(/(?<![\p{L}\d_$]) | (?![\p{L}\d_$])/gu, "")
    .replace(/,(?=[)\]}])/g, "");
}
