import { once } from "../../core/lazy.ts";
import * as ir from "../../test-model/ir.ts";
import * as rule from "../../test-model/lowering.ts";
import { childrenOf, fieldOf, fieldsOf, type Lower, textOf } from "../../test-model/lowering.ts";
import type { SyntaxNode } from "../parse.ts";

export const lowerJava = rule.createLower({
  "line_comment block_comment package_declaration enum_declaration": rule.ignored,
  record_declaration: (node, lower) => ({
    kind: "class",
    name: textOf(node, "name"),
    bases: [],
    decorators: [ir.name("record")],
    body: once(() => lower.all(fieldOf(node, "parameters")).map((field) => ir.assign(field, ir.NOTHING))),
  }),
  "program block class_body constructor_body interface_body resource_specification static_initializer ERROR":
    rule.asBlock,
  "expression_statement parenthesized_expression generic_type class_literal": rule.firstChild,
  "identifier type_identifier": rule.asName,
  scoped_type_identifier: (node) => ir.name(node.text().replace(/.*\./, "")),
  this: () => ir.SELF,
  "decimal_integer_literal hex_integer_literal binary_integer_literal decimal_floating_point_literal": rule.asNumber,
  "string_literal character_literal": (node, lower) => {
    const text = node.text();
    if (!text.startsWith('"""')) return rule.asString(node, lower);
    return ir.lit(rule.unescaped(text.slice(3, -3).replace(/^\s*\n|^[ \t]+/gm, "")));
  },
  true: rule.constant(true),
  false: rule.constant(false),
  null_literal: rule.constant(null),
  "array_initializer element_value_array_initializer": rule.asList,
  array_creation_expression: (node, lower) => (fieldOf(node, "value") ? lower.field(node, "value") : ir.op("array")),
  element_value_pair: (node, lower) => ir.pair(ir.lit(textOf(node, "key")), lower.field(node, "value")),
  "annotation marker_annotation": (node, lower) =>
    ir.call(ir.name(textOf(node, "name").replace(/.*\./, "")), lower.all(fieldOf(node, "arguments"))),
  field_access: (node, lower) => {
    const [, module, type] = /^((?:org|java|junit|com)\.[a-z\d.]+)\.([A-Z]\w*)$/.exec(node.text()) ?? [];
    return type ? ir.name(type, module) : ir.member(lower.field(node, "object"), textOf(node, "field"));
  },
  array_access: rule.asOp("index"),
  cast_expression: rule.inField("value"),
  method_invocation: (node, lower) => {
    const [object, method] = [fieldOf(node, "object"), textOf(node, "name")];
    return ir.call(object ? ir.member(lower(object), method) : ir.name(method), lower.all(fieldOf(node, "arguments")));
  },
  object_creation_expression: (node, lower) => {
    const overrides = lower.body(childrenOf(node, "class_body")[0]).flatMap((item) => {
      return item.kind === "fn" ? [ir.pair(ir.lit(item.name ?? ""), { ...item, name: undefined })] : [];
    });
    const created = ir.call(lower.field(node, "type"), lower.all(fieldOf(node, "arguments")));
    return overrides.length > 0 ? ir.op("override", created, ...overrides) : created;
  },
  method_reference: (node, lower) => {
    const [of = ir.NOTHING] = lower.all(node);
    const body = [ir.jump("return", ir.call(ir.member(of, node.text().replace(/.*::\s*/s, "")), []))];
    return { kind: "fn", params: () => [], body: () => body, decorators: [] };
  },
  binary_expression: rule.asBinary,
  instanceof_expression: (node, lower) => ir.op("instanceof", lower.field(node, "left"), lower.field(node, "right")),
  unary_expression: rule.asUnary,
  update_expression: rule.asIncrement,
  "if_statement ternary_expression": rule.asIf,
  assignment_expression: rule.asAssignment(false),
  "local_variable_declaration field_declaration constant_declaration": lowerVariables,
  resource: (node, lower) => ir.assign(lower.field(node, "name"), lower.field(node, "value")),
  "formal_parameter variable_declarator": rule.inField("name"),
  spread_parameter: (node, lower) => ir.op("spread", lower(childrenOf(node, "variable_declarator")[0])),
  lambda_expression: (node, lower) =>
    rule.functionOf(node, lower, {
      params: once(() => {
        const params = fieldOf(node, "parameters");
        return params?.kind() === "identifier" ? [lower(params)] : lower.all(params);
      }),
      body: once(() => rule.lambdaBody(node, lower)),
    }),
  "method_declaration constructor_declaration": (node, lower) =>
    rule.functionOf(node, lower, { name: textOf(node, "name"), decorators: modifiersOf(node, lower) }),
  "class_declaration interface_declaration": (node, lower) => ({
    kind: "class",
    name: textOf(node, "name"),
    bases: lower.all(fieldOf(node, "superclass")),
    decorators: modifiersOf(node, lower),
    body: once(() => lower.body(fieldOf(node, "body"))),
  }),
  import_declaration: (node) => {
    const [, module = "", imported] = /([\w.]+)\.(\w+)\s*;/.exec(node.text()) ?? [];
    return imported ? ir.assign(ir.name(imported), ir.name(imported, module)) : ir.NOTHING;
  },
  assert_statement: (node, lower) => ir.call(ir.name("assert"), lower.all(node).slice(0, 1)),
  enhanced_for_statement: (node, lower) => ({
    kind: "loop",
    target: lower.field(node, "name"),
    over: lower.field(node, "value"),
    body: lower.body(fieldOf(node, "body")),
  }),
  for_statement: (node, lower) =>
    rule.countingLoop(lower.field(node, "init"), lower.field(node, "condition"), lower.body(fieldOf(node, "body"))),
  while_statement: rule.asWhile,
  "try_statement try_with_resources_statement": lowerTry,
  return_statement: rule.asJump("return"),
  throw_statement: rule.asJump("throw"),
  continue_statement: rule.asJump("continue"),
  break_statement: rule.asJump("break"),
});

/** Annotations, and the keywords that keep a runner from finding a test. */
function modifiersOf(node: SyntaxNode, lower: Lower): ir.Expr[] {
  const modifiers = node.child(0);
  if (modifiers?.kind() !== "modifiers") return [];
  const keywords = modifiers.text().match(/\b(?:private|static|abstract)\b(?=[\w\s]*$)/g) ?? [];
  return [...lower.all(modifiers), ...keywords.map((keyword) => ir.name(keyword))];
}

function lowerVariables(node: SyntaxNode, lower: Lower): ir.Expr {
  const declarations = fieldsOf(node, "declarator").map((declarator): ir.Assign => {
    const value = once((): ir.Expr => {
      const [, double] = /^@(Mock|Spy)\b/.exec(node.text()) ?? [];
      const given = fieldOf(declarator, "value");
      if (!double) return lower(given);
      return ir.call(ir.name(double.toLowerCase()), [lower(given ?? fieldOf(node, "type"))]);
    });
    return { kind: "assign", target: lower.field(declarator, "name"), value, declares: true, node };
  });
  return ir.block(declarations);
}

function lowerTry(node: SyntaxNode, lower: Lower): ir.Try {
  return {
    kind: "try",
    body: [...lower.body(fieldOf(node, "resources")), ...lower.body(fieldOf(node, "body"))],
    handlers: childrenOf(node, "catch_clause").map((clause) => {
      const [parameter] = childrenOf(clause, "catch_formal_parameter");
      const types = lower.all(childrenOf(parameter, "catch_type")[0]);
      return {
        types,
        target: lower(fieldOf(parameter, "name")),
        body: lower.body(fieldOf(clause, "body")),
        node: clause,
      };
    }),
    orElse: [],
    always: lower.body(childrenOf(childrenOf(node, "finally_clause")[0], "block")[0]),
  };
}
