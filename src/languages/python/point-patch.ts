import { join } from "node:path";
import { packageRoot } from "../../core/package-root.ts";
import { importsIn } from "../imports.ts";
import type { Declaration } from "../outline.ts";
import type { SyntaxNode } from "../parse.ts";
import {
  type Dialect,
  type Insertion,
  type Instrumented,
  insertAll,
  type Statement,
  startOf,
  type Watch,
} from "../point-patch.ts";

export const pythonDialect: Dialect = {
  identifiers: ["identifier"],
  literals: ["integer", "float", "string"],
  impurities: [
    [
      /\b(?:time\.(?:time|monotonic|perf_counter)(?:_ns)?|(?:datetime|date|timezone)\.(?:now|utcnow|today))\(/,
      "the clock",
    ],
    [/(?<![\w.])(?:random\.(?!Random\()\w+|secrets\.\w+|uuid\.uuid[14]|os\.urandom)\(/, "random numbers"],
    [/^\s*global \w/m, "a global variable that it changes"],
  ],
  prepare: (_path: string, text: string): string => text,
  readStatement(path: string, node: SyntaxNode): Pick<Statement, "names" | "isImport"> {
    if (/^(?:future_)?import/.test(String(node.kind()))) {
      const names = importsIn(path, node.text()).flatMap((found) => found.names.map(({ local }) => local));
      return { names: names.map((name) => name.replace(/\..*/, "")), isImport: true };
    }
    const declared = (node.field("definition") ?? node).field("name")?.text();
    const assigned = /^(?:([\p{L}\d_, ]+?)\s*(?::[^=\n]+)?[|+]?=(?!=)|(\w+)(?:\[|\.\w))/u.exec(node.text());
    return { names: declared ? [declared] : ((assigned?.[1] ?? assigned?.[2])?.split(/[, ]+/) ?? []), isImport: false };
  },
  obstacle: ({ node }: Declaration): string | undefined =>
    /_definition$/.test(String(node.kind())) ? undefined : "it is a lambda",
  instrument(_path: string, { id, now, was, oldStatements }: Watch, planFile: string): Instrumented {
    const [runtime, plan] = [join(packageRoot(), "runtime", "point-patch"), planFile].map((path) =>
      JSON.stringify(path),
    );
    // The command may set a PYTHONPATH of its own. Only from Python 3.9 on may a decorator be any expression.
    const watcher = `(__import__("sys").path.append(${runtime}) or __import__("truegreen_probe")).watch(${plan}, ${id})`;
    const added = addedDecorator(now, was);
    const keep = [decorate(definitionOf(was), "_truegreen_keep")];
    const sources = oldStatements.map(({ node }) => insertAll(node.text(), keep, startOf(node)));
    return {
      insertions: [decorate(added ?? definitionOf(now), `eval(${JSON.stringify(watcher)})`)],
      plan: { oldSource: ["from __future__ import annotations", ...sources].join("\n") },
    };
  },
  finish: (text: string): string => text,
};

/** As the innermost decorator, a watcher sees a plain function even under `staticmethod` or `property`. */
function definitionOf({ node }: Declaration): SyntaxNode {
  return node.field("definition") ?? node;
}

/** An innermost decorator that is new, and is the module's own, is part of the change. */
function addedDecorator(now: Declaration, was: Declaration): SyntaxNode | undefined {
  const decorator = now.node.children().findLast((child) => child.kind() === "decorator");
  const name = /^@(\w+)(?:\(|$)/.exec(decorator?.text() ?? "")?.[1];
  const isOwn = name !== undefined && now.node.getRoot().root().text().includes(`def ${name}(`);
  return isOwn && !was.node.text().includes(`@${name}`) ? decorator : undefined;
}

function decorate(below: SyntaxNode, decorator: string): Insertion {
  const source = below.getRoot().root();
  const before = source.text().slice(0, startOf(below) - startOf(source));
  return [startOf(below), `@${decorator}\n${before.slice(before.lastIndexOf("\n") + 1)}`];
}
