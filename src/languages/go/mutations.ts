import type { SyntaxNode } from "../parse.ts";
import type { MutationGrammar } from "../reader.ts";
import { declaredType, enclosing } from "../result-types.ts";

const FUNCTION = /^(?:function_declaration|method_declaration|func_literal)$/;
const INERT_CALL = /^(?:panic|errors\.New|fmt\.Errorf|(?:\w+\.)?(?:s?log|logger)\.\w+)$/;
const NILABLE = /^(?:error$|any$|\*|\[\]|map\[|func\b|chan\b|interface\b)/;

export const goMutations: MutationGrammar = {
  operations: ["binary_expression", "assignment_statement", "inc_statement", "dec_statement"],
  booleans: ["true", "false"],
  numbers: ["int_literal", "float_literal"],
  strings: ["interpreted_string_literal"],
  branches: ["if_statement"],
  calls: ["call_expression"],
  exits: ["return_statement"],
  inert: ["import_declaration", "type_declaration", "array_type"],
  isInert: (node: SyntaxNode, kind: string): boolean =>
    kind === "call_expression" && INERT_CALL.test(node.field("function")?.text() ?? ""),
  negate: (condition: string): string => `!(${condition})`,
  // The call stays in the text, or Go would refuse the variables and imports that only it uses.
  withoutCall: (call: SyntaxNode): string | undefined =>
    call.parent()?.kind() === "expression_statement" ? `if false { ${call.text()} }` : undefined,
  wrongResults(exit: SyntaxNode): [SyntaxNode, string][] {
    const values = (exit.child(1)?.children() ?? []).filter((child) => child.isNamed());
    const types = resultTypes(enclosing(exit, FUNCTION)?.field("result"));
    if (types.length !== values.length) return [];
    return values.map((value, index) => [value, wrongValue(value.text(), types[index] ?? "")]);
  },
};

function resultTypes(result: SyntaxNode | null | undefined): string[] {
  if (result?.kind() !== "parameter_list") return result ? [result.text()] : [];
  return result.children().flatMap((part) => part.field("type")?.text() ?? []);
}

function wrongValue(value: string, type: string): string {
  if (/^(?:true|false|nil|""|[\d.]+)$/.test(value)) return value;
  if (NILABLE.test(type)) return "nil";
  const wrong: Record<string, string> = { number: `(${value}) * 0`, text: `(${value})[:0]`, boolean: `!(${value})` };
  return wrong[declaredType(type)] ?? `*new(${type})`;
}
