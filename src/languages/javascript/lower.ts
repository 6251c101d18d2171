import { once } from "../../core/lazy.ts";
import * as ir from "../../test-model/ir.ts";
import * as rule from "../../test-model/lowering.ts";
import { childrenOf, fieldOf, type Lower, textOf } from "../../test-model/lowering.ts";
import type { SyntaxNode } from "../parse.ts";

export const lowerJavaScript = rule.createLower({
  "comment type_alias_declaration interface_declaration empty_statement ambient_declaration hash_bang_line":
    rule.ignored,
  "program statement_block lexical_declaration variable_declaration else_clause class_body ERROR": rule.asBlock,
  "expression_statement parenthesized_expression as_expression satisfies_expression non_null_expression":
    rule.firstChild,
  "jsx_expression computed_property_name": rule.firstChild,
  "identifier shorthand_property_identifier_pattern": rule.asName,
  property_identifier: (node) => ir.lit(node.text()),
  shorthand_property_identifier: (node) => ir.pair(ir.lit(node.text()), ir.name(node.text())),
  jsx_text: (node) => (node.text().trim() ? ir.lit(node.text().trim().replace(/\s+/g, " ")) : ir.NOTHING),
  this: () => ir.SELF,
  number: rule.asNumber,
  string: rule.asString,
  template_string: (node, lower) => rule.interpolated(node, lower, "template_substitution"),
  regex: (node) => ir.op("regex", ir.lit(textOf(node, "pattern")), ir.lit(textOf(node, "flags"))),
  true: rule.constant(true),
  false: rule.constant(false),
  "null undefined": rule.constant(null),
  "array array_pattern": rule.asList,
  "object object_pattern": (node, lower) => ir.dict(lower.all(node)),
  "pair pair_pattern": (node, lower) => ir.pair(lower.field(node, "key"), lower.field(node, "value")),
  "assignment_pattern object_assignment_pattern": rule.asOp("default"),
  "required_parameter optional_parameter": (node, lower) => {
    const [pattern, fallback] = [lower.field(node, "pattern"), fieldOf(node, "value")];
    if (pattern === ir.SELF) return ir.NOTHING;
    return fallback ? ir.op("default", pattern, lower(fallback)) : pattern;
  },
  "spread_element rest_pattern": rule.asOp("spread"),
  member_expression: (node, lower) => ir.member(lower.field(node, "object"), textOf(node, "property")),
  subscript_expression: (node, lower) => ir.op("index", lower.field(node, "object"), lower.field(node, "index")),
  call_expression: (node, lower) => {
    const args = fieldOf(node, "arguments");
    const callee = lower.field(node, "function");
    if (!args || args.kind() === "arguments") return ir.call(callee, lower.all(args));
    return ir.call(callee, [
      callee.kind === "member" && callee.name === "each" ? lowerTable(args, lower) : lower(args),
    ]);
  },
  new_expression: (node, lower) => ir.call(lower.field(node, "constructor"), lower.all(fieldOf(node, "arguments"))),
  await_expression: rule.asOp("await"),
  binary_expression: (node, lower) => {
    const result = rule.asBinary(node, lower) as ir.Op;
    return { ...result, op: EQUALITIES[result.op] ?? result.op };
  },
  unary_expression: rule.asUnary,
  update_expression: rule.asIncrement,
  "if_statement ternary_expression": rule.asIf,
  "assignment_expression augmented_assignment_expression": rule.asAssignment(false),
  variable_declarator: (node, lower) => ({
    kind: "assign",
    target: lower.field(node, "name"),
    value: once(() => lower.field(node, "value")),
    declares: true,
  }),
  "arrow_function function_expression generator_function": lowerFunction,
  "function_declaration generator_function_declaration": (node, lower) => ({
    ...lowerFunction(node, lower),
    name: textOf(node, "name"),
  }),
  method_definition: (node, lower) => ir.pair(lower.field(node, "name"), { ...lowerFunction(node, lower), node }),
  "class_declaration class": (node, lower) => ({
    kind: "class",
    name: textOf(node, "name"),
    bases: lower.all(childrenOf(node, "class_heritage")[0]),
    decorators: [],
    body: once(() => lower.body(fieldOf(node, "body"))),
  }),
  export_statement: (node, lower) => lower(fieldOf(node, "declaration") ?? fieldOf(node, "value")),
  import_statement: lowerImport,
  for_in_statement: (node, lower) => ({
    kind: "loop",
    target: lower.field(node, "left"),
    over: textOf(node, "operator") === "in" ? ir.op("keys", lower.field(node, "right")) : lower.field(node, "right"),
    body: lower.body(fieldOf(node, "body")),
  }),
  for_statement: (node, lower) =>
    rule.countingLoop(
      lower.field(node, "initializer"),
      lower.field(node, "condition"),
      lower.body(fieldOf(node, "body")),
    ),
  while_statement: rule.asWhile,
  do_statement: (node, lower) => ({ kind: "loop", body: lower.body(fieldOf(node, "body")) }),
  labeled_statement: rule.inField("body"),
  try_statement: lowerTry,
  switch_statement: lowerSwitch,
  return_statement: rule.asJump("return"),
  throw_statement: rule.asJump("throw"),
  continue_statement: rule.asJump("continue"),
  break_statement: rule.asJump("break"),
});

const EQUALITIES: Record<string, string> = { "===": "==", "!==": "!=", "==": "~=", "!=": "!~=", in: "key-in" };

function lowerFunction(node: SyntaxNode, lower: Lower): ir.Fn {
  return rule.functionOf(node, lower, {
    params: once(() => {
      const single = fieldOf(node, "parameter");
      return single ? [lower(single)] : lower.all(fieldOf(node, "parameters"));
    }),
    body: once(() => rule.lambdaBody(node, lower)),
    isAsync: once(() => /^async\b[\s\S]*\bawait\b/.test(node.text())),
  });
}

/** Jest's table in a tagged template: a heading, then one hole for each cell. */
function lowerTable(template: SyntaxNode, lower: Lower): ir.Expr {
  const names =
    template
      .text()
      .split("${")[0]
      ?.match(/[\w$]+/g) ?? [];
  const cells = childrenOf(template, "template_substitution").map((hole) => rule.firstChild(hole, lower));
  const rows: ir.Expr[] = [];
  while (names.length > 0 && cells.length > 0) {
    const own = cells.splice(0, names.length);
    rows.push({ ...ir.dict(own.map((cell, at) => ir.pair(ir.lit(names[at] ?? ""), cell))), node: own[0]?.node });
  }
  return ir.list(rows);
}

function lowerImport(node: SyntaxNode): ir.Expr {
  const module = textOf(node, "source").slice(1, -1);
  const bind = (local: string, value: ir.Expr): ir.Expr => ir.assign(ir.name(local), value);
  const clauses = childrenOf(node, "import_clause")[0]?.namedChildren() ?? [];
  if (clauses.length === 0) return ir.call(ir.name("require"), [ir.lit(module)]);
  return ir.block(
    clauses.flatMap((clause) => {
      const text = clause.text();
      const local = /[\w$]*$/.exec(text)?.[0] ?? "";
      if (!text.startsWith("{"))
        return [bind(local, text.startsWith("*") ? ir.namespace(local, module) : ir.name(local, module))];
      return [...text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, "").matchAll(/([\w$]+)(?:\s+as\s+([\w$]+))?\s*[,}]/g)].map(
        ([, imported = "", alias]) => bind(alias ?? imported, ir.name(imported, module)),
      );
    }),
  );
}

function lowerTry(node: SyntaxNode, lower: Lower): ir.Try {
  const handler = fieldOf(node, "handler");
  return {
    kind: "try",
    body: lower.body(fieldOf(node, "body")),
    handlers: handler
      ? [
          {
            types: [],
            target: lower.field(handler, "parameter"),
            body: lower.body(fieldOf(handler, "body")),
            node: handler,
          },
        ]
      : [],
    orElse: [],
    always: lower.body(fieldOf(fieldOf(node, "finalizer"), "body")),
  };
}

function lowerSwitch(node: SyntaxNode, lower: Lower): ir.Expr {
  const subject = lower.field(node, "value");
  return rule.chainOfArms(
    childrenOf(fieldOf(node, "body"), "switch_case", "switch_default").map((arm) => ({
      test: fieldOf(arm, "value") && ir.op("==", subject, lower.field(arm, "value")),
      body: rule.withoutBreak(rule.fieldsOf(arm, "body").flatMap(lower.body)),
      node: arm,
    })),
  );
}
