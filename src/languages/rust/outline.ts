import type { SyntaxNode } from "../parse.ts";
import type { Declaration, Described, OutlineGrammar } from "../reader.ts";

const KINDS: Record<string, Declaration["kind"]> = {
  function_item: "function",
  macro_definition: "function",
  impl_item: "class",
  trait_item: "class",
  struct_item: "type",
  enum_item: "type",
  union_item: "type",
  type_item: "type",
  const_item: "constant",
  static_item: "constant",
  mod_item: "module",
};

export const rustOutline: OutlineGrammar = {
  kinds: Object.keys(KINDS),
  attributeKind: "attribute_item",
  lineComment: "//",
  describe(node: SyntaxNode, nodeKind: string, owner: Declaration | undefined): Described | undefined {
    const kind = KINDS[nodeKind];
    if (!kind) return undefined;
    if (nodeKind === "impl_item") {
      const name = /([\p{L}\d_]+)\W*$/u.exec((node.field("type")?.text() ?? "").replace(/<.*/s, ""))?.[1];
      return { name: name ?? "impl", kind, isExported: false };
    }
    const isMethod = kind === "function" && owner?.kind === "class";
    // The methods of a trait and of its implementations are as public as the trait.
    const isOfTrait = isMethod && (owner.isExported || owner.node.field("trait") !== null);
    return {
      name: node.field("name")?.text(),
      kind: isMethod ? "method" : kind,
      isExported: isOfTrait || node.child(0)?.kind() === "visibility_modifier",
    };
  },
};
