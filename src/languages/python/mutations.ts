import type { SyntaxNode } from "../parse.ts";
import type { MutationGrammar } from "../reader.ts";
import { enclosing, resultType } from "../result-types.ts";

const FUNCTION = /^function_definition$/;
const INERT_CALL =
  /^(?:(?:self\.)?_?(?:log|logger|logging|LOG|LOGGER)\.\w+|warnings\.warn|TypeVar|super\(\)\.__init__)$/;
const WRONG = { number: "0", text: '""', list: "[]", map: "{}", other: "None" };

export const pythonMutations: MutationGrammar = {
  operations: ["comparison_operator", "binary_operator", "boolean_operator", "augmented_assignment"],
  swaps: {
    "//": ["arithmetic", "*"],
    is: ["comparison", "is not"],
    "is not": ["comparison", "is"],
    in: ["comparison", "not in"],
    "not in": ["comparison", "in"],
  },
  booleans: ["true", "false"],
  numbers: ["integer", "float"],
  strings: ["string"],
  branches: ["if_statement", "elif_clause", "conditional_expression"],
  calls: ["call"],
  exits: ["return_statement"],
  inert: ["type", "decorator", "raise_statement", "assert_statement"],
  isInert(node: SyntaxNode, kind: string): boolean {
    if (kind === "if_statement") return /__name__|TYPE_CHECKING/.test(node.field("condition")?.text() ?? "");
    if (kind === "assignment") return /^__\w+__$/.test(node.field("left")?.text() ?? "");
    if (kind === "string") return /^(?:block|module)$/.test(String(node.parent()?.kind()));
    return kind === "call" && INERT_CALL.test(node.field("function")?.text() ?? "");
  },
  negate: (condition: string): string => `not (${condition})`,
  withoutCall(call: SyntaxNode): string | undefined {
    const isStatement = /^(?:expression_statement|block)$/.test(String(call.parent()?.kind()));
    return isStatement && enclosing(call, FUNCTION) ? "pass" : undefined;
  },
  wrongResults(exit: SyntaxNode): [SyntaxNode, string][] {
    const [value, owner] = [exit.child(1), enclosing(exit, FUNCTION)];
    if (!value || !owner || /^(?:true|false|none)$/.test(String(value.kind()))) return [];
    const type = resultType(value, owner);
    return [[value, type === "boolean" ? `not (${value.text()})` : WRONG[type]]];
  },
};
