import { once } from "../../core/lazy.ts";
import * as ir from "../../test-model/ir.ts";
import * as rule from "../../test-model/lowering.ts";
import { childrenOf, fieldOf, fieldsOf, type Lower, textOf } from "../../test-model/lowering.ts";
import type { SyntaxNode } from "../parse.ts";

export const lowerPython = rule.createLower({
  "comment pass_statement future_import_statement keyword_separator positional_separator line_continuation":
    rule.ignored,
  "module block ERROR": rule.asBlock,
  "expression_statement parenthesized_expression decorator typed_parameter as_pattern_target": rule.firstChild,
  identifier: (node) => (/^(?:self|cls)$/.test(node.text()) ? ir.SELF : ir.name(node.text())),
  "integer float": rule.asNumber,
  string: lowerString,
  concatenated_string: rule.asOp("template"),
  true: rule.constant(true),
  false: rule.constant(false),
  none: rule.constant(null),
  "list tuple expression_list pattern_list tuple_pattern list_pattern": rule.asList,
  set: (node, lower) => ir.call(ir.name("set"), [rule.asList(node, lower)]),
  dictionary: (node, lower) => ir.dict(lower.all(node)),
  pair: (node, lower) => ir.pair(lower.field(node, "key"), lower.field(node, "value")),
  keyword_argument: (node, lower) => ir.pair(ir.lit(textOf(node, "name")), lower.field(node, "value")),
  "default_parameter typed_default_parameter": (node, lower) =>
    ir.op("default", lower.field(node, "name"), lower.field(node, "value")),
  "list_splat list_splat_pattern dictionary_splat": rule.asOp("spread"),
  dictionary_splat_pattern: rule.asOp("keywords"),
  attribute: (node, lower) => ir.member(lower.field(node, "object"), textOf(node, "attribute")),
  subscript: rule.asOp("index"),
  slice: (node) => ir.op("slice", ir.lit(node.text().replace(/\s/g, ""))),
  call: (node, lower) => {
    const args = fieldOf(node, "arguments");
    return ir.call(lower.field(node, "function"), args?.kind() === "argument_list" ? lower.all(args) : [lower(args)]);
  },
  await: rule.asOp("await"),
  yield: (node, lower) => ir.op("yield", ...lower.all(node)),
  "binary_operator boolean_operator": rule.asBinary,
  "unary_operator not_operator": rule.asUnary,
  comparison_operator: lowerComparison,
  conditional_expression: (node, lower) => {
    const [whenTrue = ir.NOTHING, test = ir.NOTHING, whenFalse = ir.NOTHING] = lower.all(node);
    return ir.branch(test, [whenTrue], [whenFalse]);
  },
  "list_comprehension generator_expression set_comprehension": lowerComprehension,
  "assignment augmented_assignment": rule.asAssignment(true),
  named_expression: (node, lower) => ir.assign(lower.field(node, "name"), lower.field(node, "value")),
  delete_statement: rule.asOp("delete"),
  lambda: (node, lower) => rule.functionOf(node, lower, { body: once(() => rule.lambdaBody(node, lower)) }),
  function_definition: (node, lower) =>
    rule.functionOf(node, lower, {
      name: textOf(node, "name"),
      params: once(() => lower.all(fieldOf(node, "parameters")).filter((param) => param !== ir.SELF)),
      isAsync: once(() => node.text().startsWith("async")),
    }),
  class_definition: (node, lower) => ({
    kind: "class",
    name: textOf(node, "name"),
    bases: lower.all(fieldOf(node, "superclasses")),
    decorators: [],
    body: once(() => lower.body(fieldOf(node, "body"))),
  }),
  decorated_definition: (node, lower) => {
    const parts = lower.all(node);
    return { ...(parts.pop() as ir.Fn), decorators: parts, node };
  },
  "import_statement import_from_statement": lowerImport,
  assert_statement: (node, lower) => ir.call(ir.name("assert"), lower.all(node).slice(0, 1)),
  if_statement: (node, lower) =>
    rule.chainOfArms(
      [node, ...fieldsOf(node, "alternative")].map((arm) => ({
        test: fieldOf(arm, "condition") && lower.field(arm, "condition"),
        body: lower.body(fieldOf(arm, "consequence") ?? fieldOf(arm, "body")),
        node: arm,
      })),
    ),
  for_statement: (node, lower) => ({
    kind: "loop",
    target: lower.field(node, "left"),
    over: lower.field(node, "right"),
    body: lower.body(fieldOf(node, "body")),
  }),
  while_statement: rule.asWhile,
  try_statement: lowerTry,
  with_statement: lowerWith,
  return_statement: rule.asJump("return"),
  raise_statement: rule.asJump("throw"),
  continue_statement: rule.asJump("continue"),
  break_statement: rule.asJump("break"),
});

function lowerString(node: SyntaxNode, lower: Lower): ir.Expr {
  const text = node.text();
  const [opening = "", prefix = "", quotes = ""] = /^(\w*)("""|'''|["'])/.exec(text) ?? [];
  if (prefix.toLowerCase().includes("f")) return rule.interpolated(node, lower, "interpolation");
  const content = text.slice(opening.length, -quotes.length);
  return ir.lit(prefix.toLowerCase().includes("r") ? content : rule.unescaped(content));
}

function lowerComparison(node: SyntaxNode, lower: Lower): ir.Expr {
  const operands = lower.all(node);
  return fieldsOf(node, "operators")
    .map((operator, index): ir.Expr => {
      const text = operator.text();
      const comparison = ir.op(text.replace(/\s*not\s*/, ""), ...operands.slice(index, index + 2));
      return text.includes("not") ? ir.op("not", comparison) : comparison;
    })
    .reduce((all, next) => ir.op("and", all, next));
}

function lowerComprehension(node: SyntaxNode, lower: Lower): ir.Expr {
  return childrenOf(node, "for_in_clause", "if_clause").reduceRight(
    (inner: ir.Expr, clause): ir.Expr =>
      clause.kind() === "if_clause"
        ? ir.branch(rule.firstChild(clause, lower), [inner])
        : { kind: "loop", target: lower.field(clause, "left"), over: lower.field(clause, "right"), body: [inner] },
    lower.field(node, "body"),
  );
}

function lowerImport(node: SyntaxNode): ir.Expr {
  const from = textOf(node, "module_name");
  const bindings = fieldsOf(node, "name").map((item) => {
    const [imported = "", alias] = item.text().split(/\s+as\s+/);
    if (from) return ir.assign(ir.name(alias ?? imported), ir.name(imported, from));
    const module = alias ? imported : (imported.split(".")[0] ?? "");
    return ir.assign(ir.name(alias ?? module), ir.namespace(module.split(".").at(-1) ?? "", module));
  });
  return ir.block(bindings);
}

/** `value as target`, or a bare value. */
function splitAlias(item: ir.Expr | undefined): [ir.Expr | undefined, ir.Expr | undefined] {
  return ir.isOp(item, "as_pattern") ? [item.args[0], item.args[1]] : [item, undefined];
}

function lowerTry(node: SyntaxNode, lower: Lower): ir.Try {
  const bodyOf = (clause: SyntaxNode | undefined): ir.Expr[] => lower.body(childrenOf(clause, "block")[0]);
  return {
    kind: "try",
    body: bodyOf(node),
    handlers: childrenOf(node, "except_clause", "except_group_clause").map((clause) => {
      const [type, target] = splitAlias(lower.all(clause).find((part) => part.kind !== "block"));
      return {
        types: type?.kind === "list" ? type.items : type ? [type] : [],
        target,
        body: bodyOf(clause),
        node: clause,
      };
    }),
    orElse: bodyOf(childrenOf(node, "else_clause")[0]),
    always: bodyOf(childrenOf(node, "finally_clause")[0]),
  };
}

function lowerWith(node: SyntaxNode, lower: Lower): ir.Expr {
  const body = childrenOf(childrenOf(node, "with_clause")[0], "with_item").reduceRight(
    (inner, item): ir.Expr[] => {
      const [manager = ir.NOTHING, target] = splitAlias(lower.field(item, "value"));
      return [{ kind: "with", manager, target, body: inner, node }];
    },
    lower.body(fieldOf(node, "body")),
  );
  return body[0] ?? ir.NOTHING;
}
