import type { SyntaxNode } from "../parse.ts";
import type { Declaration, Described, OutlineGrammar } from "../reader.ts";

export const rubyOutline: OutlineGrammar = {
  kinds: ["method", "singleton_method", "class", "module", "assignment"],
  lineComment: "#",
  describe(node: SyntaxNode, kind: string, owner: Declaration | undefined): Described | undefined {
    if (kind === "assignment") {
      const target = node.field("left");
      return target?.kind() === "constant" ? { name: target.text(), kind: "constant", isExported: true } : undefined;
    }
    const name = node.field("name")?.text() ?? "";
    if (kind === "class" || kind === "module") {
      const scopes = name.split("::").filter(Boolean);
      const receiver = [owner?.qualifiedName, ...scopes.slice(0, -1)].filter(Boolean).join(".");
      return { name: scopes.at(-1), kind, receiver, isExported: true };
    }
    const modifier = node.parent()?.kind() === "argument_list" ? node.parent()?.parent() : undefined;
    return {
      name,
      kind: owner ? "method" : "function",
      whole: modifier ?? node,
      isExported: kind === "singleton_method" || !isPrivate(node, modifier?.text(), owner),
    };
  },
};

/** By `private def`, or by the last bare `private`, `protected` or `public` above it. */
function isPrivate(method: SyntaxNode, modifier: string | undefined, owner: Declaration | undefined): boolean {
  if (modifier) return /^(?:private|protected)\b/.test(modifier);
  if (!owner) return false;
  const { index, column } = method.range().start;
  const above = owner.node.text().slice(0, index - owner.node.range().start.index);
  const sections = above.match(new RegExp(`^[ \\t]{0,${column}}(?:private|protected|public)[ \\t]*$`, "gm"));
  return sections !== null && !sections.at(-1)?.includes("public");
}
