import type { SyntaxNode } from "../parse.ts";
import type { MutationGrammar } from "../reader.ts";
import { enclosing, resultType } from "../result-types.ts";

const FUNCTION = /^(?:(?:generator_)?function(?:_declaration|_expression)?|arrow_function|method_definition)$/;
const INERT_CALL = /^(?:require|import|super|debug|console\.\w+|(?:this\.)?log(?:ger)?\.\w+)$/;
const WRONG = { number: "0", text: '""', list: "[]", map: "({})", other: "undefined" };

export const javascriptMutations: MutationGrammar = {
  operations: ["binary_expression", "augmented_assignment_expression", "update_expression"],
  swaps: { "===": ["comparison", "!=="], "!==": ["comparison", "==="] },
  booleans: ["true", "false"],
  numbers: ["number"],
  strings: ["string", "template_string"],
  branches: ["if_statement", "ternary_expression"],
  calls: ["call_expression"],
  exits: ["return_statement", "arrow_function"],
  inert: ["import_statement", "literal_type", "type_annotation", "ambient_declaration", "decorator", "jsx_attribute"],
  isInert(node: SyntaxNode, kind: string): boolean {
    if (kind === "string")
      return /^(?:export_statement|arguments)$/.test(String(node.parent()?.kind())) && isName(node);
    if (kind === "if_statement") return /require\.main|import\.meta/.test(node.field("condition")?.text() ?? "");
    return kind === "call_expression" && INERT_CALL.test(node.field("function")?.text() ?? "");
  },
  negate: (condition: string): string => `!(${condition})`,
  withoutCall(call: SyntaxNode): string | undefined {
    const whole = call.parent()?.kind() === "await_expression" ? call.parent() : call;
    return whole?.parent()?.kind() === "expression_statement" && enclosing(call, FUNCTION) ? "void 0" : undefined;
  },
  wrongResults(exit: SyntaxNode): [SyntaxNode, string][] {
    const isArrow = exit.kind() === "arrow_function";
    const [value, owner] = isArrow ? [exit.field("body"), exit] : [exit.child(1), enclosing(exit, FUNCTION)];
    if (!value?.isNamed() || !owner || /^(?:statement_block|true|false|null|comment)$/.test(String(value.kind()))) {
      return [];
    }
    const type = resultType(value, owner);
    return [[value, type === "boolean" ? `!(${value.text()})` : WRONG[type]]];
  },
};

/** A module in a re-export, or the message of an error. */
function isName(text: SyntaxNode): boolean {
  return text.parent()?.kind() === "export_statement" || /^new \w*Error\b/.test(text.parent()?.parent()?.text() ?? "");
}
