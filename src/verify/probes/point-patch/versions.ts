import { memoize } from "../../../core/lazy.ts";
import { type Declaration, fingerprintOf, outlineOf } from "../../../languages/outline.ts";
import { parseSource } from "../../../languages/parse.ts";
import { type Dialect, endOf, findKinds, type Statement, startOf, type Watch } from "../../../languages/point-patch.ts";
import { isFunction } from "../targets.ts";

/** One version of a source file. */
export interface Module {
  readonly text: string;
  readonly statements: readonly Statement[];
  /** The functions and methods that are not inside another. */
  readonly functions: readonly Declaration[];
  named(name: string): readonly Statement[];
}

/** A Python signature that only type checkers read. */
const OVERLOAD = /^(?:\s*@.*\n)*?\s*@(?:\w+\.)?overload\b/;
const WRITE = String.raw`\s*(?:\[[^\]\n]*\]\s*(?:\?\?|\|\||[+-])?=(?!=)|\.(?:set|add|push|append|setdefault|update)\()`;

export function readModule(path: string, written: string, dialect: Dialect): Module {
  const text = dialect.prepare(path, written);
  const statements = (parseSource(path, text)?.children() ?? []).map((node): Statement => {
    const mentions = new Set(findKinds(node, dialect.identifiers).map((name) => name.text()));
    return { node, mentions, ...dialect.readStatement(path, node) };
  });
  const functions: Declaration[] = [];
  for (const declaration of outlineOf(path, text)?.declarations.filter(isFunction) ?? []) {
    const last = functions.at(-1)?.node;
    // `const a = () => 1, b = () => 2` gives two functions one node.
    const isNested = last && startOf(declaration.node) > startOf(last) && startOf(declaration.node) < endOf(last);
    if (!isNested && !OVERLOAD.test(declaration.node.text())) functions.push(declaration);
  }
  const named = memoize((name: string) => statements.filter(({ names }) => names.includes(name)));
  return { text, statements, functions, named };
}

/** The statement that holds a function, then those that it needs, directly or not. */
export function reachedBy(module: Module, { node }: Declaration): Statement[] {
  const holder = module.statements.filter(
    (top) => startOf(top.node) <= startOf(node) && endOf(node) <= endOf(top.node),
  );
  const reached = new Set(holder);
  for (const { mentions, isImport } of reached) {
    if (!isImport) for (const name of mentions) for (const next of module.named(name)) reached.add(next);
  }
  return [...reached];
}

export function hasChanged(name: string, before: Module, after: Module): boolean {
  const print = (module: Module): string =>
    module
      .named(name)
      .map(({ node }) => fingerprintOf(node))
      .join("\n");
  return print(before) !== print(after);
}

/**
 * The old statements that must be declared again for the old version to behave as it did: what changed, what the
 * function uses as a cache, and what leads to either. The rest is shared with the new module, mocks and all.
 */
export function oldParts(was: Declaration, before: Module, after: Module): Pick<Watch, "oldStatements" | "oldImports"> {
  const reached = reachedBy(before, was);
  const code = reached.filter(({ isImport }) => !isImport);
  const isMentioned = (name: string): boolean => code.some(({ mentions }) => mentions.has(name));
  const oldImports = reached
    .flatMap(({ names, isImport }) => (isImport ? names : []))
    .filter((name) => isMentioned(name) && after.named(name).length === 0);
  const isCache = (name: string): boolean => {
    const write = new RegExp(`(?<![\\w$.])${name.replaceAll("$", "\\$")}${WRITE}`);
    return code.some(({ names, node }) => !names.includes(name) && write.test(node.text()));
  };
  const own = new Set(
    reached.filter(({ names, isImport }, place) =>
      isImport
        ? names.some((name) => oldImports.includes(name))
        : place === 0 || names.some((name) => hasChanged(name, before, after) || isCache(name)),
    ),
  );
  for (const { names } of own) {
    for (const user of code) if (names.some((name) => user.mentions.has(name))) own.add(user);
  }
  return { oldStatements: before.statements.filter((statement) => own.has(statement)), oldImports };
}
