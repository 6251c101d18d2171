import { posix } from "node:path";
import { isDiscoveredTest } from "../../../core/file-roles.ts";
import { filesIn, foldersAbove } from "../../../core/folders.ts";
import { matchesAny } from "../../../core/globs.ts";
import { once } from "../../../core/lazy.ts";
import type { Tree } from "../../../core/tree.ts";
import { languageOf, manifestOf } from "../../../languages/registry.ts";
import { definedTests } from "../../../languages/test-titles.ts";
import { isVerifierFile } from "../../../runners/registry.ts";
import { isTouched } from "../../affected/scope.ts";
import type { ProbeRequest } from "../request.ts";

/**
 * Gives a function that says whether no command of the project runs the tests of a file. It answers yes only when
 * the verifiers ran tests all around the file and left it out, and nothing else in the project points at it.
 */
export function createCollectionCheck({ change, jobs, config }: ProbeRequest): (path: string) => boolean {
  const { before, after } = change;
  const ranFiles = new Set(jobs.flatMap(({ run }) => run.tests.flatMap(({ file }) => file ?? [])));
  const selectors = once(() => [
    ...after
      .list()
      .flatMap((file) => (isVerifierFile(file) ? selectorsIn(after.read(file) ?? "", posix.dirname(file)) : [])),
    ...config.verifiers.flatMap(({ run, cwd }) => selectorsIn(run, cwd)),
  ]);
  return (path: string): boolean => {
    const covering = jobs.filter(
      ({ verifier, run }) =>
        run.tests.some(({ file = "" }) => languageOf(file) === languageOf(path)) && isTouched(verifier, after, [path]),
    );
    const hasListedAll = covering.every(
      ({ run, testFiles }) =>
        run.listsEveryTest &&
        !run.isCutShort &&
        run.tests.every(({ file }) => file) &&
        (!run.isNarrowed || testFiles?.includes(path)),
    );
    if (ranFiles.has(path) || covering.length === 0 || !hasListedAll) return false;
    // Another package, or an older suite that these verifiers never ran, has a command of its own.
    const home = packageOf(after, path);
    if (![...ranFiles].some((file) => packageOf(after, file) === home)) return false;
    const isOlderMate = (file: string): boolean =>
      before.has(file) &&
      !ranFiles.has(file) &&
      shapeOf(file) === shapeOf(path) &&
      definedTests(file, before.read(file) ?? "").length > 0;
    if (filesIn(after, posix.dirname(path)).some(isOlderMate)) return false;
    // A folder on a command line selects only the names that a runner finds by itself.
    const selects = (selector: string): boolean =>
      (isDiscoveredTest(path) || /\.\w+$|\}$/.test(selector)) &&
      matchesAny(path, [selector]) &&
      ![...ranFiles].some((file) => matchesAny(file, [selector]) && !selector.includes("*"));
    return !selectors().some(selects);
  };
}

/** The words of a config or command that may be paths or globs, from the root. */
function selectorsIn(text: string, folder: string): string[] {
  const words = text.match(/(?:[\w.*?/-]|\{[\w,.]+\}){3,}/g) ?? [];
  const bases = [...new Set([folder, "."])];
  return [...new Set(words)]
    .filter((word) => /\w/.test(word))
    .flatMap((word) => bases.map((base) => posix.join(base, word.replace(/\/\.\.\.$/, ""))))
    .filter((selector) => /\w/.test(selector));
}

/** What a runner goes by in a file's name: `.spec.ts` of `cart.spec.ts`. */
function shapeOf(path: string): string {
  return `${isDiscoveredTest(path)} ${/(?:[._](?:test|spec|e2e|integration|it))*\.\w+$/.exec(path)?.[0]}`;
}

function packageOf(tree: Tree, path: string): string | undefined {
  const names = Object.keys(manifestOf(path)?.packageFiles ?? {});
  return foldersAbove(path).find((folder) => names.some((name) => tree.has(posix.join(folder, name))));
}
