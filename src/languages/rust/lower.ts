import { once } from "../../core/lazy.ts";
import * as ir from "../../test-model/ir.ts";
import * as rule from "../../test-model/lowering.ts";
import { childrenOf, fieldOf, type Lower, textOf } from "../../test-model/lowering.ts";
import { parseSource, type SyntaxNode } from "../parse.ts";
import { expansionOf, isRepeating } from "./macros.ts";

export const lowerRust = rule.createLower({
  "line_comment block_comment empty_statement mutable_specifier self_parameter label type_arguments": rule.ignored,
  "struct_item enum_item impl_item trait_item type_item extern_crate_declaration": rule.ignored,
  macro_definition: lowerMacroRules,
  "source_file declaration_list block ERROR": lowerItems,
  "expression_statement parenthesized_expression else_clause unsafe_block async_block": rule.firstChild,
  "mut_pattern reference_pattern ref_pattern": rule.firstChild,
  "identifier type_identifier shorthand_field_identifier": (node) =>
    node.text() === "None" ? ir.lit(null) : ir.name(node.text()),
  "integer_literal float_literal": rule.asNumber,
  "string_literal char_literal": (node) => ir.lit(rule.unescaped(node.text().replace(/^\w*["']|["']$|\\\n\s*/g, ""))),
  raw_string_literal: (node) => ir.lit(node.text().replace(/^\w*#*"|"#*$/g, "")),
  boolean_literal: (node) => ir.lit(node.text() === "true"),
  unit_expression: () => ir.list([]),
  "array_expression tuple_expression tuple_pattern slice_pattern": rule.asList,
  struct_expression: (node, lower) => ir.dict(lower.all(fieldOf(node, "body"))),
  struct_pattern: (node, lower) => ir.dict(lower.all(node).slice(1)),
  field_initializer: (node, lower) => ir.pair(ir.lit(textOf(node, "field")), lower.field(node, "value")),
  "shorthand_field_initializer field_pattern": (node, lower) =>
    ir.pair(ir.lit(/\w+/.exec(node.text())?.[0] ?? ""), lower.all(node).at(-1) ?? ir.NOTHING),
  base_field_initializer: rule.asOp("spread"),
  "scoped_identifier scoped_type_identifier": (node, lower) => {
    const last = textOf(node, "name");
    // A module in the path says where a name lives, which a move may change.
    const path = textOf(node, "path");
    return /(?:^|::)[a-z_]\w*$/.test(path) ? ir.name(last, path) : ir.member(lower.field(node, "path"), last);
  },
  generic_function: rule.inField("function"),
  generic_type: rule.inField("type"),
  field_expression: (node, lower) => {
    const [of, field] = [lower.field(node, "value"), textOf(node, "field")];
    return /^\d/.test(field) ? ir.op("index", of, ir.lit(Number(field))) : ir.member(of, field);
  },
  index_expression: rule.asOp("index"),
  reference_expression: (node, lower) =>
    node.text().startsWith("&mut") ? ir.op("&", lower.field(node, "value")) : lower.field(node, "value"),
  type_cast_expression: rule.inField("value"),
  try_expression: (node, lower) => ir.call(ir.member(rule.firstChild(node, lower), "unwrap"), []),
  await_expression: rule.asOp("await"),
  range_expression: (node, lower) => {
    const [from = ir.NOTHING, to = ir.NOTHING] = lower.all(node);
    return ir.op("range", from, node.text().includes("..=") ? ir.op("+", to, ir.lit(1)) : to);
  },
  call_expression: (node, lower) => ir.call(lower.field(node, "function"), lower.all(fieldOf(node, "arguments"))),
  macro_invocation: (node, lower) =>
    repeatedBy(node, lower) ??
    lowerMacro(textOf(node, "macro").replace(/.*::/, ""), childrenOf(node, "token_tree")[0], lower),
  "attribute_item inner_attribute_item": lowerAttribute,
  binary_expression: rule.asBinary,
  unary_expression: rule.asUnary,
  "assignment_expression compound_assignment_expr": rule.asAssignment(false),
  "let_declaration const_item static_item": lowerLet,
  use_declaration: lowerUse,
  parameter: rule.inField("pattern"),
  closure_expression: (node, lower) => rule.functionOf(node, lower, { body: once(() => rule.lambdaBody(node, lower)) }),
  function_item: (node, lower) =>
    rule.functionOf(node, lower, {
      name: textOf(node, "name"),
      params: once(() => childrenOf(fieldOf(node, "parameters"), "parameter").map(lower)),
      isAsync: once(() => /^(?:pub\s+)?async\b/.test(node.text())),
    }),
  mod_item: (node, lower) => ({
    kind: "class",
    name: textOf(node, "name"),
    bases: [],
    decorators: [],
    body: once(() => lower.body(fieldOf(node, "body"))),
  }),
  if_expression: rule.asIf,
  let_condition: (node, lower) => patternTest(lower.field(node, "value"), fieldOf(node, "pattern"), lower),
  match_expression: lowerMatch,
  for_expression: (node, lower) => ({
    kind: "loop",
    target: lower.field(node, "pattern"),
    over: lower.field(node, "value"),
    body: lower.body(fieldOf(node, "body")),
  }),
  while_expression: rule.asWhile,
  loop_expression: (node, lower) => ({ kind: "loop", body: lower.body(fieldOf(node, "body")) }),
  return_expression: rule.asJump("return"),
  continue_expression: rule.asJump("continue"),
  break_expression: rule.asJump("break"),
});

/** Attributes are siblings of the item that they belong to. */
function lowerItems(node: SyntaxNode, lower: Lower): ir.Expr {
  const body: ir.Expr[] = [];
  let decorators: ir.Expr[] = [];
  for (const child of node.namedChildren()) {
    const declared = testsDeclaredBy(child, lower);
    const [item, kind] = [declared ?? lower(child), child.kind() as string];
    if (kind === "inner_attribute_item") body.push(ir.op("mark", item));
    else if (kind === "attribute_item") decorators.push(item);
    else if (!kind.endsWith("comment")) {
      const isCompiledOut = decorators.some((mark) => /^#\[cfg\((?!test\))/.test(mark.node?.text() ?? ""));
      if (item.kind === "fn" || item.kind === "class") body.push({ ...item, decorators });
      else if (isCompiledOut && kind === "expression_statement") body.push(ir.branch(decorators[0] ?? item, [item]));
      else if (item !== ir.NOTHING) body.push(item);
      decorators = [];
    }
  }
  return ir.block(body);
}

/** The tests that a macro of the same file expands to. They all stand where it is called. */
function testsDeclaredBy(item: SyntaxNode, lower: Lower): ir.Expr | undefined {
  const call = item.kind() === "expression_statement" ? item.child(0) : item;
  if (call?.kind() !== "macro_invocation" || !/^(?:source_file|declaration_list)$/.test(String(item.parent()?.kind())))
    return undefined;
  const text = expansionOf(call);
  const root = text && /#\[[\w:]*test/.test(text) ? parseSource("macro.rs", text) : undefined;
  const placed = (part: ir.Expr): ir.Expr =>
    part.kind === "fn" ? { ...part, node: call, body: once(() => part.body().map(placed)) } : { ...part, node: call };
  return root && ir.block(lower.body(root).map(placed));
}

function lowerAttribute(node: SyntaxNode, lower: Lower): ir.Expr {
  const attribute = node.namedChildren()[0];
  const path = /[\w:]+/.exec(node.text())?.[0] ?? "";
  const mark = ir.name(path.startsWith("case::") ? "case" : path.replace(/.*::/, ""));
  const tokens = fieldOf(attribute, "arguments");
  if (!tokens) return mark;
  if (/^(?:test_)?case$/.test(mark.name)) return ir.call(mark, caseArguments(tokens, lower));
  return ir.call(mark, [ir.lit(tokens.text().slice(1, -1).trim())]);
}

/** `1, 2 => 3; "title"`: the inputs, then what the test must return. */
function caseArguments(tokens: SyntaxNode, lower: Lower): ir.Expr[] {
  const [, inputs = "", result] = /^.(.*?)(?:=>(.*?))?(?:;\s*"[^"]*"\s*)?.$/s.exec(tokens.text()) ?? [];
  const returned = result ? expressionsIn(result, lower).map((value) => ir.pair(ir.lit("=>"), value)) : [];
  return [...expressionsIn(inputs, lower), ...returned];
}

function argumentsIn(tokens: SyntaxNode | undefined, lower: Lower): ir.Expr[] {
  return expressionsIn(tokens?.text().slice(1, -1) ?? "", lower);
}

/** The grammar leaves a macro's arguments as tokens, so they are parsed again as expressions. */
function expressionsIn(text: string, lower: Lower): ir.Expr[] {
  const root = parseSource("macro.rs", `const _: T = [${text}\n];`);
  const items = lower.all(fieldOf(root?.namedChildren()[0], "value"));
  return items.map((item) => ({ ...item, node: undefined }));
}

function lowerMacro(macro: string, tokens: SyntaxNode | undefined, lower: Lower): ir.Expr {
  if (macro === "vec") return ir.list(argumentsIn(tokens, lower));
  if (!/^(?:assert_)?matches$/.test(macro)) return ir.call(ir.name(macro), argumentsIn(tokens, lower));
  const parts = tokens?.children().slice(1, -1) ?? [];
  const texts = parts.map((part) => part.text());
  const comma = texts.indexOf(",");
  const source = `const _: T = match ${texts.slice(0, comma).join(" ")} { ${texts
    .slice(comma + 1)
    .join(" ")
    .replace(/,$/, "")} => 0 };`;
  const match = fieldOf(parseSource("macro.rs", source)?.namedChildren()[0], "value");
  const test = match
    ? armTest(lower.field(match, "value"), fieldOf(match, "body")?.namedChildren()[0], lower)
    : ir.NOTHING;
  return macro === "matches" ? test : ir.call(ir.name("assert"), [test]);
}

/** Each rule of a macro that has no repetition is read as a function of its fragments, like an overload. */
function lowerMacroRules(node: SyntaxNode, lower: Lower): ir.Expr {
  const name = textOf(node, "name");
  const functions = childrenOf(node, "macro_rule").flatMap((one): ir.Fn[] => {
    const text = textOf(one, "right").slice(1, -1);
    if (/\$\(|#\[/.test(text) || text.includes(`${name}(`)) return [];
    const params = [...textOf(one, "left").matchAll(/\$(\w+)\s*:/g)].map(([, param = ""]) => ir.name(param));
    const body = once(() => statementsIn(text.replace(/\$(?=\w)/g, ""), node, lower));
    return [{ kind: "fn", name, params: () => params, body, decorators: [], node }];
  });
  return functions.length > 1 ? ir.block(functions) : (functions[0] ?? ir.NOTHING);
}

/** The statements that a macro of the same file repeats for each of its arguments. */
function repeatedBy(call: SyntaxNode, lower: Lower): ir.Expr | undefined {
  const text = isRepeating(call) ? expansionOf(call) : undefined;
  return text && !text.includes(`${textOf(call, "macro")}!`) ? ir.block(statementsIn(text, call, lower)) : undefined;
}

function statementsIn(text: string, node: SyntaxNode, lower: Lower): ir.Expr[] {
  const root = parseSource("macro.rs", `fn f() {${text}\n}`);
  return lower.body(fieldOf(root?.namedChildren()[0], "body")).map((item) => ({ ...item, node }));
}

function armTest(subject: ir.Expr, arm: SyntaxNode | undefined, lower: Lower): ir.Expr {
  const pattern = fieldOf(arm, "pattern");
  const test = patternTest(subject, pattern?.namedChildren()[0], lower);
  return pattern && fieldOf(pattern, "condition") ? ir.op("and", test, lower.field(pattern, "condition")) : test;
}

/** Whether `subject` fits a pattern. The pattern's names are bound on the way. */
function patternTest(subject: ir.Expr, pattern: SyntaxNode | undefined, lower: Lower): ir.Expr {
  const text = pattern?.text().replace(/\s+/g, "") ?? "_";
  if (/^[a-z_]\w*$/.test(text) && !/^(?:true|false)$/.test(text))
    return ir.block([ir.assign(ir.name(text), subject), ir.lit(true)]);
  const [, variant, inner = "_"] = /^(Ok|Err|Some)\((?:(?:ref|mut)?([a-z_]\w*)|\.\.)\)$/.exec(text) ?? [];
  if (variant) {
    const method = (name: string): ir.Expr => ir.call(ir.member(subject, name), []);
    const bound = ir.assign(ir.name(inner), method(variant === "Err" ? "unwrap_err" : "unwrap"));
    return ir.block([bound, method(`is_${variant.toLowerCase()}`)]);
  }
  if (pattern?.kind() === "or_pattern")
    return ir.op("or", ...pattern.namedChildren().map((choice) => patternTest(subject, choice, lower)));
  const value = fieldOf(
    parseSource(
      "macro.rs",
      `const _: T = ${pattern?.text().replace(/\.\.(?=\s*[)}\]])|\b_\b/g, "ANY")};`,
    )?.namedChildren()[0],
    "value",
  );
  return ir.op("==", subject, lower(value));
}

function lowerMatch(node: SyntaxNode, lower: Lower): ir.Expr {
  const subject = lower.field(node, "value");
  const arms = childrenOf(fieldOf(node, "body"), "match_arm");
  return rule.chainOfArms(
    arms.map((arm, index) => {
      const [test, body] = [armTest(subject, arm, lower), lower.body(fieldOf(arm, "value"))];
      // A match is exhaustive, so its last arm needs no test.
      return index === arms.length - 1 ? { body: [test, ...body], node } : { test, body, node };
    }),
  );
}

function lowerLet(node: SyntaxNode, lower: Lower): ir.Expr {
  const [pattern, otherwise] = [fieldOf(node, "pattern") ?? fieldOf(node, "name"), fieldOf(node, "alternative")];
  const value = once(() => lower.field(node, "value"));
  if (otherwise) return ir.branch(patternTest(value(), pattern, lower), [], lower.body(otherwise));
  return { kind: "assign", target: lower(pattern), value, declares: true };
}

function lowerUse(node: SyntaxNode): ir.Expr {
  const text = textOf(node, "argument");
  const module = /^[\w:]*(?=::)/.exec(text)?.[0] ?? text;
  const names = [...text.matchAll(/(\w+)(?:\s+as\s+(\w+))?\s*(?=[,}]|$)/g)];
  return ir.block(
    names.map(([, imported = "", alias]) => ir.assign(ir.name(alias ?? imported), ir.name(imported, module))),
  );
}
