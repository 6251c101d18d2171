import type { SyntaxNode } from "../parse.ts";
import type { MutationGrammar } from "../reader.ts";
import { declaredType, enclosing } from "../result-types.ts";

const FUNCTION = /^(?:method_declaration|lambda_expression)$/;
const LOGGER = /^(?:log|logger|System\.err)$/i;

export const javaMutations: MutationGrammar = {
  operations: ["binary_expression", "assignment_expression", "update_expression"],
  booleans: ["true", "false"],
  numbers: ["decimal_integer_literal", "decimal_floating_point_literal"],
  strings: ["string_literal"],
  branches: ["if_statement", "ternary_expression"],
  calls: ["method_invocation"],
  exits: ["return_statement"],
  inert: ["annotation", "throw_statement", "assert_statement"],
  isInert: (node: SyntaxNode, kind: string): boolean =>
    kind === "method_invocation" && LOGGER.test(node.field("object")?.text() ?? ""),
  negate: (condition: string): string => `!(${condition})`,
  withoutCall: (call: SyntaxNode): string | undefined =>
    call.parent()?.kind() === "expression_statement" ? `if (false) ${call.text()}` : undefined,
  wrongResults(exit: SyntaxNode): [SyntaxNode, string][] {
    const [value, type] = [exit.child(1), enclosing(exit, FUNCTION)?.field("type")?.text()];
    if (!value?.isNamed() || !type || /^(?:true|false)$/.test(value.text())) return [];
    const wrong: Record<string, string> = { number: "0", text: '""', boolean: `!(${value.text()})` };
    return [[value, wrong[declaredType(type)] ?? "null"]];
  },
};
