import { isTestPath, mayHoldTests } from "../core/file-roles.ts";
import { memoize, once } from "../core/lazy.ts";
import { WORD } from "../core/text.ts";
import type { Tree } from "../core/tree.ts";
import { goTests } from "../languages/go/tests.ts";
import { importedFiles, resolveImport } from "../languages/imports.ts";
import { javaTests } from "../languages/java/tests.ts";
import { javascriptTests } from "../languages/javascript/tests.ts";
import { parseSource, type SyntaxNode } from "../languages/parse.ts";
import { pythonTests } from "../languages/python/tests.ts";
import { type Language, languageOf } from "../languages/registry.ts";
import { rubyTests } from "../languages/ruby/tests.ts";
import { rustTests } from "../languages/rust/tests.ts";
import { type Collected, collect } from "./collect.ts";
import { CHECKS } from "./control.ts";
import type { Dialect } from "./dialect.ts";
import type { Expr, Fn, Name } from "./ir.ts";
import { type Declared, outcomeOf, suitesAround } from "./outcome.ts";
import type { Source } from "./run.ts";
import { type Binding, boundValue, type Scope } from "./scope.ts";
import type { Mock, Outcome, Test } from "./types.ts";
import { keyOf, lastName } from "./values.ts";

export interface TestFile {
  readonly root: SyntaxNode;
  readonly dialect: Dialect;
  readonly scope: Scope;
  readonly tests: readonly Test[];
  /** Its named functions that are no tests, each read as a test with unknown arguments. */
  helpers(): readonly Test[];
  /** What it replaces for every test, at its top level or in set-up that does not ask which test runs. */
  sharedMocks(): readonly Mock[];
}

/** Functions, so that a hook loads only the language that it meets. */
const DIALECTS: Record<Language, () => Dialect> = {
  javascript: () => javascriptTests,
  python: () => pythonTests,
  go: () => goTests,
  rust: () => rustTests,
  ruby: () => rubyTests,
  java: () => javaTests,
};

/** Undefined for a file that is absent, in another language, too long to parse, or no test file. */
export function testFileAt(tree: Tree, path: string): TestFile | undefined {
  const files = filesOf(tree);
  if (!files.has(path)) {
    // Set first, so that files which import each other end.
    files.set(path, undefined);
    let file: TestFile | undefined;
    try {
      file = readTestFile(tree, path);
    } finally {
      files.delete(path);
    }
    files.set(path, file);
  }
  return files.get(path);
}

const treeFiles = new WeakMap<Tree, Map<string, TestFile | undefined>>();

function filesOf(tree: Tree): Map<string, TestFile | undefined> {
  const files = treeFiles.get(tree) ?? new Map();
  treeFiles.set(tree, files);
  return files;
}

function readTestFile(tree: Tree, path: string): TestFile | undefined {
  const [language, text] = [languageOf(path), tree.read(path)];
  if (!language || text === undefined || !mayHoldTests(path, text)) return undefined;
  const [dialect, root] = [DIALECTS[language](), parseSource(path, text)];
  if (!root) return undefined;
  const source: Source = { path, text, dialect, find: finderFor(tree, dialect) };
  const body = dialect.lower.body(root);
  const collected = collect(isTestPath(path) || language !== "rust" ? body : body.filter(isTestItem), source);
  const contextOf = contextReader(collected);
  const testOf = (declarations: readonly Declared[]): Test => {
    const [{ title, site, suite, isHelper }] = declarations as [Declared];
    const suites = suitesAround(suite).slice(1);
    return {
      title,
      site,
      suites: suites.map((each) => each.title),
      suiteSites: suites.flatMap((each) => each.site ?? []),
      fingerprint: once(() => contextOf(declarations)),
      outcome: once((): Outcome => {
        const outcome = outcomeOf(declarations, source);
        return isHelper && !CHECKS.test(title) ? withoutPreconditions(outcome) : outcome;
      }),
    };
  };
  const helpers = once(() => helpersIn(collected).map((declared) => testOf([declared])));
  const sharedMocks = (): readonly Mock[] => {
    const setUp = collected.root.setUp.filter((hook) => !hook.params().some(isRunningTest));
    const suite = { ...collected.root, setUp };
    const fn: Fn = { kind: "fn", params: () => [], body: () => [], decorators: [] };
    return outcomeOf([{ title: "", fn, suite, site: { path, node: root }, marks: () => [], guards: [] }], source).mocks;
  };
  return { root, dialect, scope: collected.scope, tests: collected.tests.map(testOf), helpers, sharedMocks };
}

/** The parameter by which pytest or RSpec tells a hook which test runs. */
function isRunningTest(param: Expr): boolean {
  return ["request", "example", "ex"].includes(lastName(param));
}

const ASSERTS = /\b(?:assert|expect|refute|verify|must_|wont_|should|fail|flunk|require\.|tb?\.(?:Error|Fatal|Fail))/i;

/** A helper that is not named as a check keeps only what is written as one. */
function withoutPreconditions(outcome: Outcome): Outcome {
  return { ...outcome, checks: outcome.checks.filter(({ origin }) => ASSERTS.test(origin?.node.text() ?? "")) };
}

/** Among the code of a Rust source file, only these belong to the tests. */
function isTestItem(item: Expr): boolean {
  if (item.kind === "block") return item.body.some(isTestItem);
  if (item.kind === "class") return /#\[[\w:]*test/.test(item.node?.text() ?? "");
  return item.kind === "fn" && item.decorators.some((mark) => /test/.test(keyOf(mark)));
}

function finderFor(tree: Tree, dialect: Dialect): Source["find"] {
  const definedIn = (paths: readonly string[], name: string, isNested = false): Binding | undefined => {
    for (const path of paths) {
      if (!tree.has(path) || (path.endsWith(".rs") && !isTestPath(path)) || !tree.read(path)?.includes(name)) continue;
      const scope = testFileAt(tree, path)?.scope;
      const found = scope && (scope.names.get(name) ?? (isNested ? nestedBinding(scope, name) : undefined));
      if (found) return found;
    }
    return undefined;
  };
  const search = ({ name, module }: Name, from: string, isDeep: boolean): Binding | undefined => {
    if (module === undefined) {
      const near = definedIn(
        (dialect.companions?.(from, name) ?? []).filter((path) => path !== from),
        name,
      );
      return near ?? (isDeep ? definedIn(importedFiles(tree, from), name, true) : undefined);
    }
    // Only a module that may be among the tests is worth resolving.
    if (
      !/^\.|test|spec|help|util|support|fixture|common/.test(module.toLowerCase()) ||
      /^(?:testing|pytest|unittest|vitest|node:|@testing-library|@playwright|org\.|github\.com\/stretchr)/.test(module)
    )
      return undefined;
    const files = resolveImport(tree, from, { specifier: module, names: [{ imported: name, local: name }], line: 1 });
    return definedIn(files, name, dialect.isTyped);
  };
  const known = new Map<string, Binding | undefined>();
  return (name, from, isDeep = false): Binding | undefined => {
    const key = `${from}\n${name.module}\n${name.name}\n${isDeep}`;
    if (!known.has(key)) known.set(key, search(name, from, isDeep));
    return known.get(key);
  };
}

function classScopes(scope: Scope): Scope[] {
  return [...scope.names.values()].flatMap(({ value }) => {
    const members = value?.kind === "name" && value.declared ? value.members?.() : undefined;
    return members?.parent === scope ? [members, ...classScopes(members)] : [];
  });
}

function nestedBinding(scope: Scope, name: string): Binding | undefined {
  return classScopes(scope)
    .find(({ names }) => names.has(name))
    ?.names.get(name);
}

function helpersIn({ scope, root, tests }: Collected): Declared[] {
  const bodies = new Set(tests.map(([declared]) => declared?.fn?.body));
  return [scope, ...classScopes(scope)].flatMap((holder) =>
    [...holder.names].flatMap(([title, binding]): Declared[] => {
      const fn: Expr | undefined = title.includes("/") ? undefined : boundValue(binding);
      if (fn?.kind !== "fn" || !fn.node || fn.scope?.path !== scope.path || bodies.has(fn.body)) return [];
      const suite = { ...root, scope: holder, setUp: [], tearDown: [], marks: (): [] => [] };
      return [
        {
          title,
          fn,
          suite,
          site: { path: scope.path, node: fn.node },
          marks: (): [] => [],
          guards: [],
          isHelper: true,
        },
      ];
    }),
  );
}

let textCount = 0;
/** The same number for the same text, within one process. */
const numberOf = memoize<string, number>(() => textCount++);

/** Sums up a test's text with its suites' set-up and every definition that either of them names. */
function contextReader({ definitions }: Collected): (declarations: readonly Declared[]) => string {
  const namesIn = memoize((text: string) => [...new Set(text.match(WORD))].filter((word) => definitions.has(word)));
  return (declarations): string => {
    const [first] = declarations as [Declared];
    const marks = first.fn?.decorators.map(({ node }) => node?.text() ?? "") ?? [];
    const ambient = [...new Set(declarations.flatMap(({ suite }) => suitesAround(suite)))].map(
      (suite) => suite.ambient,
    );
    const texts = [first.site.node.text(), ...marks, ...ambient];
    const names = new Set(texts.flatMap(namesIn));
    for (const name of names) for (const next of namesIn(definitions.get(name) ?? "")) names.add(next);
    const defined = [...names].sort().map((name) => definitions.get(name) ?? "");
    return [first.off?.why, first.guards.length, declarations.length, ...[...texts, ...defined].map(numberOf)].join();
  };
}
