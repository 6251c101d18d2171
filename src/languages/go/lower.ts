import { groupBy } from "../../core/groups.ts";
import { once } from "../../core/lazy.ts";
import * as ir from "../../test-model/ir.ts";
import * as rule from "../../test-model/lowering.ts";
import { childrenOf, fieldOf, fieldsOf, type Lower, textOf } from "../../test-model/lowering.ts";
import type { SyntaxNode } from "../parse.ts";

export const lowerGo = rule.createLower({
  "comment package_clause type_declaration empty_statement": rule.ignored,
  "source_file block statement_list import_declaration import_spec_list ERROR": rule.asBlock,
  "var_declaration const_declaration var_spec_list": rule.asBlock,
  "expression_statement parenthesized_expression literal_element": rule.firstChild,
  "identifier field_identifier type_identifier slice_type map_type": rule.asName,
  "int_literal float_literal": rule.asNumber,
  "interpreted_string_literal rune_literal": rule.asString,
  raw_string_literal: (node) => ir.lit(node.text().slice(1, -1)),
  true: rule.constant(true),
  false: rule.constant(false),
  nil: rule.constant(null),
  expression_list: (node, lower) => oneOrList(lower.all(node)),
  composite_literal: (node, lower) => ({
    ...lowerComposite(fieldOf(node, "body") ?? node, fieldOf(node, "type"), lower),
    type: textOf(node, "type"),
  }),
  selector_expression: (node, lower) => ir.member(lower.field(node, "operand"), textOf(node, "field")),
  index_expression: rule.asOp("index"),
  "type_assertion_expression type_conversion_expression": rule.inField("operand"),
  variadic_argument: rule.asOp("spread"),
  call_expression: (node, lower) => ir.call(lower.field(node, "function"), lower.all(fieldOf(node, "arguments"))),
  binary_expression: rule.asBinary,
  unary_expression: (node, lower) => {
    const unary = rule.asUnary(node, lower);
    const operand = ir.isOp(unary, "&") ? unary.args[0] : undefined;
    return operand && "type" in operand ? { ...operand, type: `&${operand.type}` } : unary;
  },
  "inc_statement dec_statement": rule.asIncrement,
  short_var_declaration: asAssignment(true),
  assignment_statement: asAssignment(false),
  "var_spec const_spec": (node, lower) => ({
    kind: "assign",
    target: oneOrList(childrenOf(node, "identifier").map(lower)),
    value: once(() => lower.field(node, "value")),
    declares: true,
  }),
  import_spec: (node) => {
    const module = textOf(node, "path").slice(1, -1);
    const last = module.replace(/\/v\d+$/, "").replace(/.*\//, "");
    return ir.assign(ir.name(textOf(node, "name") || last), ir.namespace(last, module));
  },
  "func_literal function_declaration method_declaration": lowerFunction,
  if_statement: (node, lower) =>
    ir.block([...lower.body(fieldOf(node, "initializer")), { ...rule.asIf(node, lower), node }]),
  for_statement: lowerFor,
  labeled_statement: (node, lower) => lower.all(node).at(-1) ?? ir.NOTHING,
  "expression_switch_statement select_statement type_switch_statement": lowerSwitch,
  defer_statement: rule.firstChild,
  go_statement: rule.asOp("go"),
  return_statement: rule.asJump("return"),
  continue_statement: rule.asJump("continue"),
  break_statement: rule.asJump("break"),
});

/** In `value, ok := x.(T)`, the first value is `x` itself. */
function asAssignment(declares: boolean): rule.Rule {
  const plain = rule.asAssignment(declares);
  return (node: SyntaxNode, lower: Lower): ir.Expr => {
    const assign = plain(node, lower);
    if (assign.kind !== "assign" || assign.target.kind !== "list") return assign;
    const value = once(() => {
      const [given, sources] = [assign.value(), fieldOf(node, "right")?.namedChildren() ?? []];
      const isCommaOk = sources.length === 1 && sources[0]?.kind() === "type_assertion_expression";
      return isCommaOk ? ir.list([given, ir.op("index", given, ir.lit(1))]) : given;
    });
    return { ...assign, value };
  };
}

function oneOrList(items: ir.Expr[]): ir.Expr {
  return items.length === 1 && items[0] ? items[0] : ir.list(items);
}

function lowerFunction(node: SyntaxNode, lower: Lower): ir.Fn {
  const namesIn = (field: string): ir.Expr[] =>
    (fieldOf(node, field)?.namedChildren() ?? []).flatMap((declaration) => {
      const names = childrenOf(declaration, "identifier").map(lower);
      return declaration.kind() === "variadic_parameter_declaration"
        ? [ir.op("spread", names[0] ?? ir.name("_"))]
        : names;
    });
  return rule.functionOf(node, lower, {
    name: fieldOf(node, "name")?.text(),
    params: once(() => namesIn("parameters")),
    body: once(() => [
      ...namesIn("receiver").map((receiver) => ir.assign(receiver, ir.SELF)),
      ...lower.body(fieldOf(node, "body")),
      ...outputCheck(node),
    ]),
  });
}

/** What the closing comment of an example says that it prints. */
export function exampleOutput(node: SyntaxNode | undefined): string | undefined {
  const [, output] = /^func Example[\s\S]*?\/\/ *(?:Unordered o|O)utput:([\s\S]*)\}$/.exec(node?.text() ?? "") ?? [];
  return output
    ?.replace(/^\s*\/\/ ?/gm, "\n")
    .trim()
    .replace(/\s*\n\s*/g, "\n");
}

function outputCheck(node: SyntaxNode): ir.Expr[] {
  const output = textOf(node, "name").startsWith("Example") ? exampleOutput(node) : undefined;
  if (output === undefined) return [];
  const comment = node.find({ rule: { kind: "comment", regex: "[Oo]utput:" } }) ?? node;
  return [
    { ...ir.call(ir.name("assert"), [ir.op("==", ir.name("output"), { ...ir.lit(output), node })]), node: comment },
  ];
}

/** Rows of a table get their field names from the struct, so that keyed and positional rows read alike. */
function lowerComposite(
  body: SyntaxNode,
  declared: SyntaxNode | undefined,
  lower: Lower,
  known?: string[],
): ir.List | ir.Dict {
  const type = declared && underlyingType(declared);
  const isMap = type?.kind() === "map_type";
  const inner = fieldOf(type, "element") ?? (isMap ? fieldOf(type, "value") : undefined);
  const innerType = once(() => inner && underlyingType(inner));
  const innerFields = once(() => fieldNames(innerType()));
  const element = (node: SyntaxNode | undefined): ir.Expr => {
    const value = node?.namedChildren()[0];
    if (value?.kind() !== "literal_value") return lower(node);
    return { ...lowerComposite(value, innerType(), lower, innerFields()), node: value };
  };
  const fields = known ?? fieldNames(type);
  const items = childrenOf(body, "literal_element", "keyed_element").map((item, index): ir.Expr => {
    if (item.kind() === "literal_element") {
      const field = fields[index];
      return field ? ir.pair(ir.lit(field), element(item)) : element(item);
    }
    const [key, value] = childrenOf(item, "literal_element");
    return { ...ir.pair(inner ? element(key) : ir.lit(key?.text() ?? ""), element(value)), node: item };
  });
  const isKeyed = items[0] ? items[0].kind === "pair" : isMap || !inner;
  return isKeyed ? { ...ir.dict(items), isStruct: !inner } : ir.list(items);
}

function underlyingType(type: SyntaxNode): SyntaxNode {
  const bare = type.kind() === "pointer_type" ? (type.namedChildren()[0] ?? type) : type;
  if (bare.kind() !== "type_identifier") return bare;
  const { start } = bare.range();
  // The innermost declaration whose function, if it has one, holds this use.
  const declared = typesOf(bare)
    .get(bare.text())
    ?.findLast(({ from, to }) => from <= start.index && start.index < to);
  return declared?.type ?? bare;
}

interface DeclaredType {
  readonly name: string;
  readonly type?: SyntaxNode;
  readonly from: number;
  readonly to: number;
}

const fileTypes = new Map<number, Map<string, DeclaredType[]>>();

/** The types that a node's file declares, by name, each with the offsets between which it is known. */
function typesOf(node: SyntaxNode): Map<string, DeclaredType[]> {
  const root = node.getRoot().root();
  const known = fileTypes.get(root.id());
  if (known) return known;
  const declared = root.findAll({ rule: { kind: "type_spec" } }).map((spec): DeclaredType => {
    const { start, end } = (spec.parent()?.parent() ?? root).range();
    return { name: textOf(spec, "name"), type: fieldOf(spec, "type"), from: start.index, to: end.index };
  });
  const types = groupBy(
    declared.sort((one, other) => one.from - other.from),
    ({ name }) => name,
  );
  fileTypes.set(root.id(), types);
  return types;
}

function fieldNames(type: SyntaxNode | undefined): string[] {
  if (type?.kind() !== "struct_type") return [];
  return childrenOf(type.namedChildren()[0], "field_declaration").flatMap((field) =>
    childrenOf(field, "field_identifier").map((identifier) => identifier.text()),
  );
}

function lowerFor(node: SyntaxNode, lower: Lower): ir.Expr {
  const body = lower.body(fieldOf(node, "body"));
  const head = node.namedChildren()[0];
  if (head?.kind() === "for_clause")
    return rule.countingLoop(lower.field(head, "initializer"), lower.field(head, "condition"), body);
  if (head?.kind() !== "range_clause")
    return { kind: "loop", test: head?.kind() === "block" ? undefined : lower(head), body };
  const target = ir.list(lower.all(fieldOf(head, "left")));
  return { kind: "loop", target, over: ir.op("entries", lower.field(head, "right")), body };
}

function lowerSwitch(node: SyntaxNode, lower: Lower): ir.Expr {
  const subject = fieldOf(node, "value") ? lower.field(node, "value") : undefined;
  const arms = childrenOf(node, "expression_case", "communication_case", "type_case", "default_case").map((arm) => {
    const values = lower.all(fieldOf(arm, "value"));
    const others = [...fieldsOf(arm, "communication"), ...fieldsOf(arm, "type")].map((part) => ir.name(part.text()));
    const tests = [...values, ...others].map((value) => (subject ? ir.op("==", subject, value) : value));
    return {
      test: tests.length > 0 ? tests.reduce((all, next) => ir.op("or", all, next)) : undefined,
      body: rule.withoutBreak(lower.body(childrenOf(arm, "statement_list")[0])),
      node: arm,
    };
  });
  return ir.block([...lower.body(fieldOf(node, "initializer")), rule.chainOfArms(arms)]);
}
