import { once } from "../../core/lazy.ts";
import * as ir from "../../test-model/ir.ts";
import * as rule from "../../test-model/lowering.ts";
import { childrenOf, fieldOf, fieldsOf, type Lower, textOf } from "../../test-model/lowering.ts";
import { lastName } from "../../test-model/values.ts";
import type { SyntaxNode } from "../parse.ts";

export const lowerRuby = rule.createLower({
  "comment empty_statement heredoc_body uninterpreted": rule.ignored,
  "program then else ensure block_body parenthesized_statements do ERROR": rule.asBlock,
  "body_statement begin": lowerBody,
  "superclass pattern exception_variable in": rule.firstChild,
  identifier: (node) => {
    const name = ir.name(node.text());
    if (name.name === "is_expected") return ir.call(ir.name("expect"), [ir.name("subject")]);
    return /^(?:skip|pending|omit|fail|flunk|raise|pass)$/.test(name.name) ? ir.call(name, []) : name;
  },
  constant: rule.asName,
  self: () => ir.SELF,
  instance_variable: (node) => ir.member(ir.SELF, node.text()),
  scope_resolution: (node, lower) =>
    fieldOf(node, "scope") ? ir.member(lower.field(node, "scope"), textOf(node, "name")) : lower.field(node, "name"),
  "integer float": rule.asNumber,
  "string bare_string bare_symbol delimited_symbol": (node, lower) => rule.interpolated(node, lower, "interpolation"),
  chained_string: rule.asOp("template"),
  "simple_symbol hash_key_symbol": (node) => ir.lit(node.text().replace(/^:/, "")),
  heredoc_beginning: lowerHeredoc,
  regex: (node) => ir.op("regex", ir.lit(node.text().replace(/^(?:%r)?.|.[a-z]*$/g, ""))),
  true: rule.constant(true),
  false: rule.constant(false),
  nil: rule.constant(null),
  "array string_array symbol_array left_assignment_list right_assignment_list destructured_parameter": rule.asList,
  hash: (node, lower) => ir.dict(lower.all(node)),
  pair: (node, lower) => {
    const key = lower.field(node, "key");
    return ir.pair(key, fieldOf(node, "value") ? lower.field(node, "value") : ir.name(ir.stringOf(key) ?? ""));
  },
  "optional_parameter keyword_parameter": (node, lower) =>
    ir.op("default", lower.field(node, "name"), lower.field(node, "value")),
  "splat_argument splat_parameter hash_splat_argument": rule.asOp("spread"),
  hash_splat_parameter: rule.asOp("keywords"),
  block_argument: rule.firstChild,
  block_parameter: rule.asOp("block"),
  element_reference: rule.asOp("index"),
  call: lowerCall,
  yield: (node, lower) => ir.call(ir.name("yield"), lower.all(node.namedChildren()[0])),
  binary: (node, lower) => {
    const result = rule.asBinary(node, lower) as ir.Op;
    const [left, right = ir.NOTHING] = result.args;
    // `total.should == 90` is `total.should be == 90`.
    const isShould = left?.kind === "call" && left.args.length === 0 && /^should(?:_not)?$/.test(lastName(left));
    return isShould ? ir.call(left.callee, [ir.op(result.op, ir.name("be"), right)]) : result;
  },
  unary: rule.asUnary,
  "assignment operator_assignment": rule.asAssignment(false),
  "block do_block": (node, lower) => rule.functionOf(node, lower),
  lambda: (node, lower) =>
    rule.functionOf(node, lower, { body: once(() => lower.body(fieldOf(fieldOf(node, "body"), "body"))) }),
  method: (node, lower) => rule.functionOf(node, lower, { name: textOf(node, "name") }),
  singleton_method: (node, lower) =>
    ir.assign(ir.member(lower.field(node, "object"), textOf(node, "name")), rule.functionOf(node, lower), false),
  "class module": (node, lower) => ({
    kind: "class",
    name: textOf(node, "name").replace(/.*::/, ""),
    bases: lower.body(fieldOf(node, "superclass")),
    decorators: [],
    body: once(() => lower.body(fieldOf(node, "body"))),
  }),
  "if elsif conditional": rule.asIf,
  unless: (node, lower) => negated(rule.asIf(node, lower) as ir.If),
  if_modifier: lowerModifier,
  unless_modifier: (node, lower) => negated(lowerModifier(node, lower)),
  "while while_modifier": rule.asWhile,
  for: (node, lower) => ({
    kind: "loop",
    target: lower.field(node, "pattern"),
    over: lower.field(node, "value"),
    body: lower.body(fieldOf(node, "body")),
  }),
  case: (node, lower) =>
    rule.chainOfArms(
      childrenOf(node, "when", "else").map((arm) => {
        const [pattern] = fieldsOf(arm, "pattern");
        const test = pattern && ir.op("===", lower(pattern), lower.field(node, "value"));
        return { test, body: lower.body(pattern ? fieldOf(arm, "body") : arm), node: arm };
      }),
    ),
  rescue_modifier: (node, lower) => ({
    kind: "try",
    body: lower.body(fieldOf(node, "body")),
    handlers: [{ types: [], body: lower.body(fieldOf(node, "handler")), node }],
    orElse: [],
    always: [],
  }),
  // In a block, `next` is what `return` is in a function.
  "return next": (node, lower) => ir.jump("return", lower.all(node.namedChildren()[0])[0]),
  break: rule.asJump("break"),
});

function lowerCall(node: SyntaxNode, lower: Lower): ir.Expr {
  const [receiver, method] = [fieldOf(node, "receiver"), textOf(node, "method") || "call"];
  const args = [...lower.all(fieldOf(node, "arguments")), ...lower.body(fieldOf(node, "block"))];
  if (!receiver) return ir.call(ir.name(method), args);
  const of = lower(receiver);
  return ir.call(method === "new" ? of : ir.member(of, method), args);
}

function lowerModifier(node: SyntaxNode, lower: Lower): ir.If {
  return ir.branch(lower.field(node, "condition"), lower.body(fieldOf(node, "body")));
}

function negated(statement: ir.If): ir.If {
  return { ...statement, test: ir.op("not", statement.test) };
}

function lowerBody(node: SyntaxNode, lower: Lower): ir.Expr {
  const statement: ir.Try = { kind: "try", body: [], handlers: [], orElse: [], always: [], node };
  for (const child of node.namedChildren()) {
    const kind = child.kind();
    if (kind === "rescue") {
      const [types, body] = [lower.all(fieldOf(child, "exceptions")), lower.body(fieldOf(child, "body"))];
      statement.handlers.push({ types, target: lower.field(child, "variable"), body, node: child });
    } else statement[kind === "else" ? "orElse" : kind === "ensure" ? "always" : "body"].push(...lower.body(child));
  }
  return ir.block(statement.handlers.length + statement.always.length > 0 ? [statement] : statement.body);
}

/** A heredoc's text follows the statement that opens it. */
function lowerHeredoc(node: SyntaxNode): ir.Expr {
  for (const holder of [node, ...node.ancestors()]) {
    let next = holder.next();
    while (next && !next.isNamed()) next = next.next();
    if (next?.kind() === "heredoc_body")
      return ir.lit(
        next
          .text()
          .replace(/^\n|\w+$/g, "")
          .replace(/^[ \t]+/gm, ""),
      );
  }
  return ir.name(node.text());
}
