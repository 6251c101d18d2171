import { join } from "node:path";
import { packageRoot } from "../../core/package-root.ts";
import { importsIn } from "../imports.ts";
import type { Declaration } from "../outline.ts";
import { parseSource, type SyntaxNode } from "../parse.ts";
import {
  type Dialect,
  endOf,
  findKinds,
  type Insertion,
  type Instrumented,
  insertAll,
  type Statement,
  startOf,
  type Watch,
} from "../point-patch.ts";

const DECLARED = ["function_declaration", "generator_function_declaration"];
const FUNCTIONS = [...DECLARED, "method_definition", "arrow_function", "function_expression", "generator_function"];
const FILLS = /^(?:(?:module\.)?exports\.([\w$]+)\s*=|(?!module\b|exports\b)([\w$]+)(?:\[|\.[\w$]|\s*=[^=]))/;

export function javascriptRuntime(): string {
  return join(packageRoot(), "runtime", "point-patch", "probe.cjs");
}

export const javascriptDialect: Dialect = {
  env: ({ NODE_OPTIONS = "" }: NodeJS.ProcessEnv): Record<string, string> => ({
    NODE_OPTIONS: `${NODE_OPTIONS} --require ${JSON.stringify(javascriptRuntime())}`.trim(),
  }),
  identifiers: ["identifier", "shorthand_property_identifier", "property_identifier"],
  literals: ["number", "string", "template_string", "regex"],
  impurities: [
    [/\b(?:Date\.now|performance\.now|process\.hrtime)\b|\bnew Date\(\)/, "the clock"],
    [/\b(?:Math\.random|randomUUID|randomBytes|randomInt|getRandomValues)\(/, "random numbers"],
  ],
  prepare(path: string, text: string): string {
    const root = text.includes("#") ? parseSource(path, text) : undefined;
    const names = root ? findKinds(root, ["private_property_identifier"]) : [];
    return insertAll(
      text,
      names.flatMap((name): Insertion[] => {
        const isBrandCheck = name.parent()?.kind() === "binary_expression";
        const renamed = `$${name.text().slice(1)}`;
        return [[startOf(name), isBrandCheck ? `"${renamed}"` : renamed, name.text().length]];
      }),
    );
  },
  readStatement(path: string, node: SyntaxNode): Pick<Statement, "names" | "isImport"> {
    if (node.kind() === "import_statement") {
      return {
        names: importsIn(path, node.text()).flatMap(({ names }) => names.map(({ local }) => local)),
        isImport: true,
      };
    }
    const bare = withoutExport(node);
    const patterns = [bare, ...bare.children().filter((child) => child.kind() === "variable_declarator")];
    const names = patterns.flatMap(
      (part) =>
        part
          .field("name")
          ?.text()
          .match(/[\p{L}\d_$]+(?![\p{L}\d_$]*\s*:)/gu) ?? [],
    );
    const [, exported, filled] = (bare.kind() === "expression_statement" && FILLS.exec(bare.text())) || [];
    return { names: [...names, ...[exported ?? filled ?? []].flat()], isImport: false };
  },
  obstacle({ node, name }: Declaration): string | undefined {
    if (node.kind() === "public_field_definition") return "it is a class field, bound to its instance";
    if (node.kind() !== "method_definition") return undefined;
    const isAccessor = modifiersOf(node).includes(node.parent()?.kind() === "object" ? "get" : "set");
    return name === "constructor" || isAccessor || name.startsWith("[") ? "it is not a plain method" : undefined;
  },
  instrument(path: string, watch: Watch): Instrumented {
    const { id, now, was } = watch;
    const hook = `$truegreen(${id}, $truegreenOld${id})`;
    const subject = functionOf(now);
    const end = endOf(subject.getRoot().root());
    const usesThis = [now, was].some((version) => findKinds(functionOf(version), ["this", "super"]).length > 0);
    const insertions = DECLARED.includes(String(subject.kind())) ? forward(subject, hook) : wrap(now, hook);
    return { insertions: [...insertions, [end, oldVersion(path, watch)]], plan: { usesThis } };
  },
  finish(text: string, planFile: string): string {
    const [runtime, plan] = [javascriptRuntime(), planFile].map((path) => JSON.stringify(path));
    // The runtime is preloaded, unless the command sets a NODE_OPTIONS of its own.
    const probe = `process.truegreenProbe || process.getBuiltinModule("module").createRequire(${runtime})(${runtime})`;
    const hook = `function $truegreen(id, old) { const { process } = globalThis; return (${probe})(${plan}, id, old); }`;
    return `// @ts-nocheck\n/* eslint-disable */\n${text.replace(/^#!.*/, "")}\n${hook}\n`;
  },
};

/** A function that declares the old version in the new module's scope, and gives the old classes by name. */
function oldVersion(path: string, { id, was, oldStatements, oldImports }: Watch): string {
  const subject = functionOf(was);
  const isDeclared = DECLARED.includes(String(subject.kind()));
  const keep: Insertion[] = isDeclared ? [[endOf(subject), `\n$keep.wrap(${was.name});`]] : wrap(was, "$keep");
  const imports = oldStatements
    .filter(({ isImport }) => isImport)
    .flatMap(({ node }) => importsIn(path, node.text()))
    .flatMap(({ specifier, names }) => names.map((name) => ({ ...name, specifier })))
    .filter(({ local }) => oldImports.includes(local));
  const own = oldStatements.filter(({ isImport }) => !isImport).map(({ node }) => withoutExport(node));
  const body = own.map(
    (node) => `${node.kind() === "function_expression" ? "void " : ""}${insertAll(node.text(), keep, startOf(node))};`,
  );
  const classes = own
    .filter((node) => /class_declaration$/.test(String(node.kind())))
    .map((node) => node.field("name")?.text());
  // What the old version assigns to `exports` must not replace the new.
  const exported = /\bexports\b/.test(body.join()) ? "Object.create(module.exports)" : undefined;
  return [
    "",
    ...imports.map(({ imported, local, specifier }) => {
      const clause = `${imported} as $old${id}${local}`;
      return `import ${imported === "*" ? clause : `{ ${clause} }`} from ${JSON.stringify(specifier)};`;
    }),
    `function $truegreenOld${id}($keep) { return ((${exported ? "exports, module = { exports }" : ""}) => {`,
    ...imports.map(({ local }) => `const ${local} = $old${id}${local};`),
    ...body,
    `return { ${classes.join(", ")} }; })(${exported ?? ""}); }`,
  ].join("\n");
}

/** A declaration is hoisted and exported by name, so it keeps its place and passes the call on to a renamed copy. */
function forward(subject: SyntaxNode, hook: string): Insertion[] {
  const name = subject.field("name") as SyntaxNode;
  const stub = `function ${name.text()}(...args) { return ${hook}.call($new${name.text()}, this, args); }\n`;
  return [
    [startOf(subject), stub],
    [startOf(name), "$new"],
  ];
}

function wrap(declaration: Declaration, hook: string): Insertion[] {
  const subject = functionOf(declaration);
  const [parent, key] = [subject.parent() as SyntaxNode, JSON.stringify(declaration.name)];
  if (parent.kind() === "class_body") {
    const owner = modifiersOf(subject).includes("static") ? "this" : "this.prototype";
    return [[startOf(parent) + 1, `static $watched${startOf(subject)} = ${hook}.member(${owner}, ${key});`]];
  }
  const isMethod = subject.kind() === "method_definition";
  return [
    [startOf(subject), isMethod ? `${key}: ${hook}.wrap({ ` : `${hook}.wrap(`],
    [endOf(subject), isMethod ? ` }[${key}])` : ")"],
  ];
}

function functionOf({ node, name }: Declaration): SyntaxNode {
  const declarator = withoutExport(node)
    .children()
    .find((child) => child.kind() === "variable_declarator" && child.field("name")?.text() === name);
  return findKinds(declarator ?? node, FUNCTIONS)[0] ?? node;
}

function withoutExport(node: SyntaxNode): SyntaxNode {
  return (node.kind() === "export_statement" && (node.field("declaration") ?? node.field("value"))) || node;
}

function modifiersOf(method: SyntaxNode): string[] {
  return method.children().flatMap((child) => (child.isNamed() ? [] : child.text()));
}
