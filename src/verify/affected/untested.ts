import type { Verifier } from "../../core/config/verifiers.ts";
import { isForeign, isTestPath } from "../../core/file-roles.ts";
import type { Tree } from "../../core/tree.ts";
import { kindOf } from "../../runners/invocations.ts";
import { inputsOf, isCode } from "./scope.ts";

/** The source among `paths` that none of `verifiers` tests. A build, a type check or a linter tests nothing. */
export function untestedCode(
  verifiers: readonly Verifier[],
  root: string,
  tree: Tree,
  paths: readonly string[],
): string[] {
  const scopes = verifiers.filter((verifier) => runsTests(verifier, root)).map((verifier) => inputsOf(verifier, tree));
  return paths.filter(
    (path) => isCode(path) && !isTestPath(path) && !isForeign(path) && tree.has(path) && !scopes.some((is) => is(path)),
  );
}

export function runsTests(verifier: Verifier, _root: string): boolean {
  return ["test", "smoke"].includes(kindOf(verifier));
}
