import { isTestPath, isTestSetUp, mayHoldTests } from "../core/file-roles.ts";
import { memoize, once } from "../core/lazy.ts";
import type { Tree } from "../core/tree.ts";
import type { Dialect } from "../test-model/dialect.ts";
import { nestedBinding, readTests, type TestFile } from "../test-model/file.ts";
import type { Name } from "../test-model/ir.ts";
import type { Source } from "../test-model/run.ts";
import type { Binding } from "../test-model/scope.ts";
import { importedFiles, resolveImport } from "./imports.ts";
import { parseSource } from "./parse.ts";
import { readerOf } from "./readers.ts";
import { manifestOf } from "./registry.ts";

const treeFiles = new WeakMap<Tree, Map<string, TestFile | undefined>>();

/** The model of a file's tests. Undefined for a file that is absent, in another language, too long, or no test file. */
export function testFileAt(tree: Tree, path: string): TestFile | undefined {
  const files = treeFiles.get(tree) ?? new Map<string, TestFile | undefined>();
  treeFiles.set(tree, files);
  if (files.has(path)) return files.get(path);
  // Set first, so that files which import each other end.
  files.set(path, undefined);
  try {
    files.set(path, readTestFile(tree, path));
  } catch (error) {
    files.delete(path);
    throw error;
  }
  return files.get(path);
}

function readTestFile(tree: Tree, path: string): TestFile | undefined {
  const [dialect, text] = [readerOf(path)?.tests, tree.read(path)];
  const root = dialect && text !== undefined && mayHoldTests(path, text) && parseSource(path, text);
  if (!root) return undefined;
  const frameworksAt = memoize((file: string) =>
    dialect.frameworks.filter(({ imports }) => imports?.test(tree.read(file) ?? "") ?? true),
  );
  const sharedHooks = once(() =>
    (dialect.companions?.(path, "") ?? [])
      .filter((file) => file !== path && isTestSetUp(file) && tree.read(file)?.includes("assert"))
      .flatMap((file) => testFileAt(tree, file)?.checkingHooks() ?? []),
  );
  const source: Source = { path, text, dialect, frameworksAt, sharedHooks, find: finderFor(tree, dialect) };
  const body = loweredBy(dialect)(root);
  return readTests(root, dialect.isTestItem && !isTestPath(path) ? body.filter(dialect.isTestItem) : body, source);
}

/** Lowering depends on a file's text alone and evaluating never changes its result, so all trees share it. */
const loweredBy = memoize((dialect: Dialect) => memoize(dialect.lower.body));

function finderFor(tree: Tree, dialect: Dialect): Source["find"] {
  const definedIn = (paths: readonly string[], name: string, isNested = false): Binding | undefined => {
    for (const path of paths) {
      if (
        !tree.has(path) ||
        (manifestOf(path)?.hasInlineTests && !isTestPath(path)) ||
        !tree.read(path)?.includes(name)
      )
        continue;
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
