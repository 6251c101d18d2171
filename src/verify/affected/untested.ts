import { posix } from "node:path";
import type { Verifier } from "../../core/config/verifiers.ts";
import { isForeign, isTestPath, mayDefineTests } from "../../core/file-roles.ts";
import { memoize, once } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";
import { languageOf } from "../../languages/registry.ts";
import { type Invocation, invocationsOf, kindOf, kindsOfInvocation } from "../../runners/invocations.ts";
import { inputsOf, isProductCode } from "./scope.ts";
import { dependencyFolders, packageOf } from "./workspace.ts";

/**
 * The source among `paths` that none of `verifiers` tests. A build, a type check or a linter tests nothing.
 * `collects` says which test files a verifier runs, where that is known.
 */
export function untestedCode(
  verifiers: readonly Verifier[],
  root: string,
  tree: Tree,
  paths: readonly string[],
  collects: (verifier: Verifier, testFile: string) => boolean = (): boolean => true,
): string[] {
  const reaches = verifiers
    .filter((verifier) => runsTests(verifier, root))
    .map((verifier) => reachOf(verifier, root, tree, (file) => collects(verifier, file)));
  return paths.filter(
    (path) =>
      isProductCode(path) &&
      !isTestPath(path) &&
      !isForeign(path) &&
      tree.has(path) &&
      !reaches.some((has) => has(path)),
  );
}

/** Whatever its name says, a verifier that starts only compilers and linters runs none. */
export function runsTests(verifier: Verifier, root: string): boolean {
  if (!["test", "smoke"].includes(kindOf(verifier))) return false;
  const started = invocationsOf(verifier, root);
  return verifier.kind !== undefined || started.length === 0 || started.some(mayRunTests);
}

function mayRunTests(invocation: Invocation): boolean {
  const kinds = kindsOfInvocation(invocation);
  return kinds.length === 0 || kinds.includes("test");
}

function reachOf(
  verifier: Verifier,
  root: string,
  tree: Tree,
  collects: (file: string) => boolean,
): (path: string) => boolean {
  const isInput = inputsOf(verifier, tree);
  const started = invocationsOf(verifier, root).filter(mayRunTests);
  const runners = started
    .flatMap(({ matches }) => matches.map(({ runner }) => runner))
    .filter(({ role }) => role === "test");
  // With no known runner, a script may test anything. `paths` is the user's own word for what is covered.
  if (runners.length === 0 || verifier.paths) return isInput;

  const tests = once(() =>
    tree
      .list()
      .filter(
        (file) =>
          mayDefineTests(file) &&
          runners.some(({ language }) => language === languageOf(file)) &&
          isInput(file) &&
          collects(file),
      ),
  );
  const homes = once(() => [...new Set(tests().map((file) => packageOf(tree, file)))]);
  const isTested = memoize(
    (home: string): boolean =>
      homes().some((other) => other === "." || `${home}/`.startsWith(`${other}/`)) ||
      homes().some((other) => dependencyFolders(tree, other).includes(home)),
  );
  // A test may start a program in another language.
  const isNamedByTest = (path: string): boolean => tree.search([posix.basename(path)]).some(isTestPath);
  return (path: string): boolean => {
    const language = languageOf(path);
    if (!isInput(path) || !language) return isInput(path);
    const isOwnLanguage = runners.some((runner) => (runner.language ?? language) === language);
    // A runner may find tests under names that only its config knows.
    return (isOwnLanguage && (homes().length === 0 || isTested(packageOf(tree, path)))) || isNamedByTest(path);
  };
}
