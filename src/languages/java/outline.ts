import type { SyntaxNode } from "../parse.ts";
import type { Declaration, Described, OutlineGrammar } from "../reader.ts";

const KINDS: Record<string, Declaration["kind"]> = {
  class_declaration: "class",
  record_declaration: "class",
  enum_declaration: "class",
  interface_declaration: "type",
  annotation_type_declaration: "type",
  method_declaration: "method",
  constructor_declaration: "method",
  compact_constructor_declaration: "method",
  field_declaration: "constant",
  constant_declaration: "constant",
};

export const javaOutline: OutlineGrammar = {
  kinds: Object.keys(KINDS),
  lineComment: "//",
  describe(node: SyntaxNode, nodeKind: string, owner: Declaration | undefined): Described | undefined {
    const kind = KINDS[nodeKind];
    if (!kind) return undefined;
    const first = node.child(0);
    const modifiers = first?.kind() === "modifiers" ? first.text() : "";
    if (nodeKind === "field_declaration" && !/\bstatic\b/.test(modifiers)) return undefined;
    const name = (kind === "constant" ? node.field("declarator") : node)?.field("name")?.text();
    const isPublic = /\b(?:public|protected)\b/.test(modifiers);
    return { name, kind, isExported: isPublic || (owner?.kind === "type" && !/\bprivate\b/.test(modifiers)) };
  },
};
