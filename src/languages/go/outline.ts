import type { SyntaxNode } from "../parse.ts";
import type { Declaration, Described, OutlineGrammar } from "../reader.ts";

const KINDS: Record<string, Declaration["kind"]> = {
  function_declaration: "function",
  method_declaration: "method",
  type_spec: "type",
  type_alias: "type",
  const_spec: "constant",
  var_spec: "constant",
};

export const goOutline: OutlineGrammar = {
  kinds: Object.keys(KINDS),
  lineComment: "//",
  describe(node: SyntaxNode, nodeKind: string, owner: Declaration | undefined): Described | undefined {
    const kind = KINDS[nodeKind];
    if (!kind || (owner && kind === "constant")) return undefined;
    const name = node.field("name")?.text() ?? "";
    const receiver = /([\p{L}\d_]+)(?:\[.*\])?\s*\)$/u.exec(node.field("receiver")?.text() ?? "")?.[1];
    const isUngrouped = !nodeKind.endsWith("_declaration") && /^(?:type|const|var)$/.test(String(node.prev()?.kind()));
    const whole = isUngrouped ? (node.parent() ?? node) : node;
    return { name, kind, receiver, whole, isExported: !owner && /^\p{Lu}/u.test(name) };
  },
};
