import type { SyntaxNode } from "../parse.ts";
import type { Declaration, Described, OutlineGrammar } from "../reader.ts";

export const pythonOutline: OutlineGrammar = {
  kinds: ["function_definition", "class_definition", "assignment"],
  lineComment: "#",
  describe(node: SyntaxNode, kind: string, owner: Declaration | undefined): Described | undefined {
    const isLocal = owner !== undefined && owner.kind !== "class";
    if (kind === "assignment" && isLocal) return undefined;
    const name = node.field(kind === "assignment" ? "left" : "name")?.text() ?? "";
    const isExported = !isLocal && owner?.isExported !== false && !/^_(?!_.*__$)/.test(name);
    if (kind === "assignment") {
      if (!/^[\p{L}\d_]+$/u.test(name)) return undefined;
      return { name, kind: node.field("right")?.kind() === "lambda" ? "function" : "constant", isExported };
    }
    const parent = node.parent();
    return {
      name,
      kind: kind === "class_definition" ? "class" : owner?.kind === "class" ? "method" : "function",
      isExported,
      whole: parent?.kind() === "decorated_definition" ? parent : node,
      docstring: docstringOf(node),
    };
  },
};

function docstringOf(definition: SyntaxNode): string | undefined {
  const first = definition.field("body")?.child(0);
  const value = first?.kind() === "expression_statement" ? first.child(0) : first;
  return value?.kind() === "string" ? value.text() : undefined;
}
