import { posix } from "node:path";
import type { Verifier } from "../../core/config/verifiers.ts";
import { isTestData, isTestSetUp } from "../../core/file-roles.ts";
import { foldersAbove } from "../../core/folders.ts";
import { matchesAny } from "../../core/globs.ts";
import { once } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";
import { languageOf } from "../../languages/registry.ts";
import { dependencyFolders } from "./workspace.ts";

const PROSE =
  /\.(?:md|markdown|rst|adoc)$|(?:^|\/)(?:LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGE(?:S|LOG)|README|CONTRIBUTING|CODEOWNERS|NOTES|TODO)(?:\.txt)?$|^docs?\/.*\.(?:txt|png|jpe?g|gif|svg|pdf)$/i;
const TOOL_CONFIG = /(?:^|\/)(?:\.[^/]+|[^/]+\.(?:config|setup|workspace)\.\w+)$/;
const BESIDE_THE_PRODUCT =
  /^(?:(?!src\/|lib\/|app\/)[^/]+\/)*(?:\.[^/]+|_?examples?|samples?|docs?|bench(?:es|marks?)?|(?:\w+-)?(?:playgrounds?|fuzz))\/|\.(?:d\.[cm]?ts|pyi|stories\.\w+)$/;
const OTHER_CODE = /\.(?:c|cc|cpp|h|hpp|cs|kt|scala|swift|php|exs?|dart|vue|svelte)$/;

/** Text for people. Test data is not, whatever its name. */
export function isProse(path: string): boolean {
  return PROSE.test(path) && (!isTestData(path) || /^specs?\//.test(path));
}

/** Code that some verifier ought to cover. */
export function isCode(path: string): boolean {
  return (languageOf(path) !== undefined || OTHER_CODE.test(path)) && !TOOL_CONFIG.test(path) && !isTestSetUp(path);
}

/** Code that is part of the product, unlike its examples, documentation, benchmarks and type declarations. */
export function isProductCode(path: string): boolean {
  return isCode(path) && !BESIDE_THE_PRODUCT.test(path);
}

/** A verifier's folder, from the root, with no final slash. */
export function folderOf({ cwd }: Verifier): string {
  return posix.normalize(cwd.replaceAll("\\", "/") || ".").replace(/(.)\/$/, "$1");
}

/** Whether a file can change a verifier's result: its own, a workspace dependency's, or a lockfile or config above. */
export function inputsOf(verifier: Verifier, tree: Tree): (path: string) => boolean {
  const folder = folderOf(verifier);
  if (folder === "." && !verifier.paths) return (): boolean => true;
  const own = verifier.paths ?? [folder];
  const above = new Set([folder, ...foldersAbove(folder)]);
  const dependencies = once(() => (folder === "." ? [] : dependencyFolders(tree, folder)));
  const isSharedConfig = (path: string): boolean => above.has(posix.dirname(path)) && !isCode(path) && !isProse(path);
  return (path: string): boolean => matchesAny(path, own) || isSharedConfig(path) || matchesAny(path, dependencies());
}

/** Whether changing `paths` calls for the verifier. Prose does so only where `paths` in its config names the type. */
export function isTouched(verifier: Verifier, tree: Tree, paths: readonly string[]): boolean {
  const isInput = inputsOf(verifier, tree);
  const isNamed = (path: string): boolean =>
    (verifier.paths ?? []).some((pattern) => pattern.includes(posix.extname(path).slice(1) || path));
  return paths.some((path) => (!isProse(path) || isNamed(path)) && isInput(path));
}
