import type { SyntaxNode } from "../parse.ts";
import type { MutationGrammar } from "../reader.ts";
import { declaredType, enclosing } from "../result-types.ts";

const FUNCTION = /^(?:function_item|closure_expression)$/;

export const rustMutations: MutationGrammar = {
  operations: ["binary_expression", "compound_assignment_expr"],
  booleans: ["boolean_literal"],
  numbers: ["integer_literal", "float_literal"],
  strings: ["string_literal"],
  branches: ["if_expression"],
  calls: ["call_expression"],
  exits: ["return_expression", "function_item"],
  inert: ["attribute_item", "inner_attribute_item", "token_tree", "macro_definition", "array_type", "extern_modifier"],
  isInert(node: SyntaxNode, kind: string): boolean {
    if (kind === "integer_literal") return node.parent()?.kind() === "field_expression";
    if (kind === "string_literal") return /\.expect$/.test(node.parent()?.prev()?.text() ?? "");
    return /^(?:mod|function|impl)_item$/.test(kind) && isTestOnly(node);
  },
  negate: (condition: string): string => `!(${condition})`,
  withoutCall: (call: SyntaxNode): string | undefined =>
    call.parent()?.kind() === "expression_statement" ? `if false { ${call.text()}; }` : undefined,
  wrongResults(exit: SyntaxNode): [SyntaxNode, string][] {
    const isReturn = exit.kind() === "return_expression";
    const value = isReturn ? exit.child(1) : tailOf(exit);
    const type = (isReturn ? enclosing(exit, FUNCTION) : exit)?.field("return_type")?.text();
    if (!value || !type || /_literal$/.test(String(value.kind()))) return [];
    if (declaredType(type) === "boolean") return [[value, `!(${value.text()})`]];
    if (/^Option\b/.test(type)) return [[value, "None"]];
    return [[value, /^[\w:]*Result\b/.test(type) ? "Ok(Default::default())" : "Default::default()"]];
  },
};

function tailOf(item: SyntaxNode): SyntaxNode | undefined {
  const parts = item.field("body")?.children() ?? [];
  const last = parts.findLast((part) => part.isNamed() && !String(part.kind()).endsWith("comment"));
  return last?.text().endsWith(";") ? undefined : last;
}

function isTestOnly(item: SyntaxNode): boolean {
  for (let above = item.prev(); above && /attribute_item|comment/.test(String(above.kind())); above = above.prev()) {
    if (/^#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*(?:rs)?test\b)/.test(above.text())) return true;
  }
  return false;
}
