import type { SyntaxNode } from "../parse.ts";
import type { MutationGrammar } from "../reader.ts";
import { enclosing, evidentType } from "../result-types.ts";

const METHOD = /^(?:singleton_)?method$/;
const INERT_CALL = /^(?:require|require_relative|load|autoload|raise|warn|(?:\w+\.|@)?logger\.\w+)\b/;
const BODY = /^(?:body_statement|block_body|then|else|do)$/;
const NOT_A_VALUE = /^(?:return|true|false|nil|if|unless|case|begin|while|rescue|ensure|\w*assignment|\w+_modifier)$/;
const WRONG = { number: "0", text: '""', list: "[]", map: "{}", other: "nil" };

export const rubyMutations: MutationGrammar = {
  operations: ["binary", "operator_assignment"],
  booleans: ["true", "false"],
  numbers: ["integer", "float"],
  strings: ["string"],
  branches: ["if", "unless", "elsif", "if_modifier", "unless_modifier", "conditional"],
  calls: ["call"],
  exits: ["return", "method", "singleton_method"],
  inert: ["heredoc_body"],
  isInert(node: SyntaxNode, kind: string): boolean {
    if (kind === "if" || kind === "if_modifier") return /__FILE__/.test(node.field("condition")?.text() ?? "");
    return kind === "call" && INERT_CALL.test(node.text());
  },
  negate: (condition: string): string => `!(${condition})`,
  withoutCall(call: SyntaxNode): string | undefined {
    return BODY.test(String(call.parent()?.kind())) && enclosing(call, METHOD) ? "nil" : undefined;
  },
  wrongResults(exit: SyntaxNode): [SyntaxNode, string][] {
    const isReturn = exit.kind() === "return";
    const [value, owner] = isReturn ? [exit.child(1)?.child(0), enclosing(exit, METHOD)] : [lastValue(exit), exit];
    if (!value || !owner || NOT_A_VALUE.test(String(value.kind()))) return [];
    const type = evidentType(value, owner);
    return [[value, type === "boolean" ? `!(${value.text()})` : WRONG[type]]];
  },
};

function lastValue(method: SyntaxNode): SyntaxNode | null | undefined {
  const body = method.field("body");
  if (body?.kind() !== "body_statement") return body;
  return body.children().findLast((child) => child.isNamed() && child.kind() !== "comment");
}
