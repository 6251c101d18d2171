import type { SyntaxNode } from "../parse.ts";
import type { Declaration, Described, OutlineGrammar } from "../reader.ts";

const NAMED: Record<string, Declaration["kind"]> = {
  function_declaration: "function",
  generator_function_declaration: "function",
  class_declaration: "class",
  abstract_class_declaration: "class",
  interface_declaration: "type",
  type_alias_declaration: "type",
  enum_declaration: "type",
  internal_module: "module",
};
const VALUES: Record<string, Declaration["kind"]> = {
  arrow_function: "function",
  function_expression: "function",
  generator_function: "function",
  class: "class",
};
const MEMBERS = ["method_definition", "public_field_definition"];

export const javascriptOutline: OutlineGrammar = {
  kinds: [
    ...Object.keys(NAMED),
    ...MEMBERS,
    "variable_declarator",
    "pair",
    "assignment_expression",
    "export_statement",
  ],
  attributeKind: "decorator",
  lineComment: "//",
  describe(node: SyntaxNode, kind: string, owner: Declaration | undefined): Described | undefined {
    const named = NAMED[kind];
    if (named) return { name: node.field("name")?.text(), kind: named, ...statementOf(node, nameIn(node)) };
    if (kind === "variable_declarator") return variable(node);
    if (kind === "assignment_expression") return assignment(node);
    if (kind === "export_statement") return defaultExport(node);
    const isMethod = kind === "method_definition" || valueKind(node, "value") === "function";
    if (kind === "pair" && !isMethod) return undefined;
    const name = node.field(kind === "pair" ? "key" : "name")?.text() ?? "";
    const isPrivate = name.startsWith("#") || /^(?:private|protected)\b/.test(node.text());
    return {
      name: name.replace(/^["']|["']$/g, ""),
      kind: isMethod ? "method" : "constant",
      isExported: owner?.isExported === true && !isPrivate,
    };
  },
};

function variable(node: SyntaxNode): Described | undefined {
  const [statement, name] = [node.parent(), node.field("name")];
  if (!statement || name?.kind() !== "identifier") return undefined;
  const kind = valueKind(node, "value");
  if (!kind && !["program", "export_statement"].includes(String(statement.parent()?.kind()))) return undefined;
  if (!kind && /^require\(/.test(node.field("value")?.text() ?? "")) return undefined;
  return { name: name.text(), kind: kind ?? "constant", ...statementOf(statement, name.text()) };
}

/** `exports.total = …` and `Cart.prototype.total = function …`. */
function assignment(node: SyntaxNode): Described | undefined {
  const [target, kind] = [node.field("left")?.text() ?? "", valueKind(node, "right")];
  const whole = node.parent() ?? node;
  const [, exported] = /^(?:module\.)?exports\.([\w$]+)$/.exec(target) ?? [];
  if (exported) return { name: exported, kind: kind ?? "constant", isExported: true, whole };
  if (!kind) return undefined;
  if (target === "module.exports") {
    return { name: node.field("right")?.field("name")?.text() ?? "default", kind, isExported: true, whole };
  }
  const [, receiver, name] = /^([\w$]+)(?:\.prototype)?\.([\w$]+)$/.exec(target) ?? [];
  return { name, receiver: receiver === "this" ? undefined : receiver, kind: "method", isExported: false, whole };
}

function defaultExport(node: SyntaxNode): Described | undefined {
  const value = node.field("value");
  if (!value || value.kind() === "identifier") return undefined;
  return { name: "default", kind: valueKind(node, "value") ?? "constant", isExported: true };
}

function valueKind(node: SyntaxNode, field: string): Declaration["kind"] | undefined {
  return VALUES[String(node.field(field)?.kind())];
}

function nameIn(node: SyntaxNode): string {
  return node.field("name")?.text() ?? "";
}

function statementOf(node: SyntaxNode, name: string): { whole: SyntaxNode; isExported: boolean } {
  const parent = node.parent();
  if (parent?.kind() === "export_statement") return { whole: parent, isExported: true };
  return { whole: node, isExported: parent?.kind() === "program" && namesExportedLater(parent).has(name) };
}

const EXPORT_LIST =
  /\bexport\s*\{[^}]*\}|\bexport\s+default\s+[\w$]+\s*;?$|\bexports(?:\.[\w$]+)?\s*=\s*(?:\{[^}]*\}|[\w$]+)/gm;
let lastExports: { id: number; names: Set<string> } | undefined;

/** The names in `export { a }` and `module.exports = { a }`. */
function namesExportedLater(program: SyntaxNode): Set<string> {
  if (lastExports?.id !== program.id()) {
    const lists = program.text().match(EXPORT_LIST) ?? [];
    lastExports = { id: program.id(), names: new Set(lists.join(" ").match(/[\w$]+/g)) };
  }
  return lastExports.names;
}
