import { objectOf } from "../../../core/data.ts";
import { hasSyntaxError, parseSource, type SyntaxNode } from "../../../languages/parse.ts";
import { INHERITED } from "../entries.ts";

type Bindings = ReadonlyMap<string, SyntaxNode>;

const MAX_DEPTH = 40;
const TRANSPARENT = /^(?:parenthesized|as|satisfies|non_null|await)_expression$/;
/** What stands for the default excludes of vitest and jest, which hold no test of a project. */
const DEFAULT_LIST =
  /^(?:configDefaults|coverageConfigDefaults|defaults)\.\w*(?:xclude|gnorePatterns)$|^defaultExclude$/;

/**
 * What a JavaScript config exports, as far as its text says. Nothing is run: a value that only running would tell is
 * undefined, and an imported config stands under the key for inherited settings. CI is taken to be set.
 */
export function evaluateConfigModule(path: string, text: string): unknown {
  const root = parseSource(path, text);
  if (!root || hasSyntaxError(root)) return undefined;
  const bindings = new Map<string, SyntaxNode>();
  for (const declarator of root.findAll({ rule: { kind: "variable_declarator" } })) {
    const [name, value] = [declarator.field("name"), declarator.field("value")];
    if (name && value && !value.text().startsWith("require(")) bindings.set(name.text(), value);
  }
  const exported = root.find({
    rule: { any: [{ pattern: "export default $CONFIG" }, { pattern: "module.exports = $CONFIG" }] },
  });
  const config = exported?.getMatch("CONFIG");
  const data = config ? asConfig(config, bindings, 0) : {};
  const names = ["module.exports", config?.text()];
  return root.findAll({ rule: { kind: "assignment_expression" } }).reduce((all, assignment) => {
    const target = assignment.field("left")?.text() ?? "";
    const owner = names.find((name) => target.startsWith(`${name}.`));
    if (owner === undefined || Array.isArray(all)) return all;
    const value = evaluate(assignment.field("right"), bindings, 0);
    return merge(
      all,
      target
        .slice(owner.length + 1)
        .split(".")
        .reduceRight((inner, key) => ({ [key]: inner }), value),
    );
  }, data);
}

/** A value in a place that holds a whole config, where an unknown one is named rather than dropped. */
function asConfig(node: SyntaxNode, bindings: Bindings, depth: number): unknown {
  if (DEFAULT_LIST.test(node.text())) return [];
  return evaluate(node, bindings, depth) ?? { [INHERITED]: node.text() };
}

function evaluate(node: SyntaxNode | null | undefined, bindings: Bindings, depth: number): unknown {
  if (!node || depth > MAX_DEPTH) return undefined;
  const inner = (child: SyntaxNode | null | undefined): unknown => evaluate(child, bindings, depth + 1);
  const kind = String(node.kind());
  const text = node.text();
  if (TRANSPARENT.test(kind)) return inner(partsOf(node)[0]);
  switch (kind) {
    case "string":
    case "template_string":
      return text.includes("${") ? undefined : text.slice(1, -1).replace(/\\(.)/g, "$1");
    case "regex":
      return text.slice(1, text.lastIndexOf("/"));
    case "number":
    case "unary_expression":
      if (/^!+process\.env\.CI$/.test(text)) return text.startsWith("!!");
      return Number.isNaN(Number(text)) ? undefined : Number(text);
    case "null":
      return null;
    case "true":
    case "false":
      return kind === "true";
    case "identifier":
    case "shorthand_property_identifier":
      return inner(bindings.get(text));
    case "ternary_expression":
      return /^\(?!*process\.env\.CI\)?$/.test(node.field("condition")?.text() ?? "")
        ? inner(node.field(/^\(?!(?!!)/.test(text) ? "alternative" : "consequence"))
        : undefined;
    case "array":
      return partsOf(node).flatMap((item) => asConfig(unspread(item), bindings, depth + 1));
    case "object": {
      const members = {};
      for (const member of partsOf(node)) Object.assign(members, memberOf(member, members, bindings, depth + 1));
      return members;
    }
    case "arrow_function":
    case "function_expression":
    case "function_declaration":
      return inner(node.field("body"));
    case "statement_block": {
      const returned = partsOf(node).findLast((statement) => statement.kind() === "return_statement");
      return returned && inner(partsOf(returned)[0]);
    }
    case "call_expression":
    case "new_expression":
      return callOf(node, bindings, depth + 1);
    default:
      return undefined;
  }
}

function memberOf(member: SyntaxNode, earlier: object, bindings: Bindings, depth: number): object {
  if (member.kind() === "shorthand_property_identifier") return { [member.text()]: evaluate(member, bindings, depth) };
  if (member.kind() === "spread_element") {
    const spread = objectOf(asConfig(unspread(member), bindings, depth));
    const inherited = [objectOf(earlier)[INHERITED] ?? [], spread[INHERITED] ?? []].flat();
    return inherited.length > 0 ? { ...spread, [INHERITED]: inherited } : spread;
  }
  const key =
    member.kind() === "pair"
      ? member
          .field("key")
          ?.text()
          .replace(/^["']|["']$/g, "")
      : undefined;
  return key === undefined ? {} : { [key]: evaluate(member.field("value"), bindings, depth) };
}

/** Helpers such as `defineConfig` and `mergeConfig` hand their arguments on. */
function callOf(node: SyntaxNode, bindings: Bindings, depth: number): unknown {
  const callee = (node.field("function") ?? node.field("constructor"))?.text() ?? "";
  const list = node.field("arguments");
  const args = (list ? partsOf(list) : []).map((argument) => asConfig(unspread(argument), bindings, depth));
  if (callee === "globalIgnores") return { ignores: args[0] };
  if (callee === "RegExp") return typeof args[0] === "string" ? args[0] : undefined;
  if (callee.endsWith(".extends")) return { extends: args };
  if (!/config|define|merge|assign|freeze|^with/i.test(callee) || args.length === 0) return undefined;
  if (args.length === 1) return args[0];
  return /merge|assign/i.test(callee) ? args.reduce(merge) : args.flat();
}

function merge(one: unknown, other: unknown): unknown {
  const [left, right] = [objectOf(one), objectOf(other)];
  if (Array.isArray(one) && Array.isArray(other)) return [...one, ...other];
  if (left !== one || right !== other) return other;
  return {
    ...left,
    ...Object.fromEntries(Object.entries(right).map(([key, value]) => [key, merge(left[key], value)])),
  };
}

function unspread(node: SyntaxNode): SyntaxNode {
  return node.kind() === "spread_element" ? (partsOf(node)[0] ?? node) : node;
}

function partsOf(node: SyntaxNode): SyntaxNode[] {
  return node.children().filter((child) => child.isNamed() && child.kind() !== "comment");
}
