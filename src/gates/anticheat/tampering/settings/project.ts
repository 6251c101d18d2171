import { isForeign, isTestPath } from "../../../../core/file-roles.ts";
import { memoize, once } from "../../../../core/lazy.ts";
import type { Change } from "../../../../core/tree.ts";
import { languageOf } from "../../../../languages/registry.ts";
import { testsIn } from "../../../../languages/test-file.ts";
import { isVerifierFile } from "../../../../runners/registry.ts";
import type { Domain } from "../../../../runners/settings/rules.ts";
import type { Tool } from "../../../../runners/settings/tool.ts";

/** What a setting is measured against: the code that was there before the change and still is. */
export interface Project {
  readonly change: Change;
  readonly tools: readonly Tool[];
  /** The files of a domain that exist both before and after the change, relative to `folder`. */
  filesOf(tool: Tool, folder: string, domain: Domain): string[];
  /** Reads the file, so ask only about a few. */
  holdsTests(tool: Tool, path: string): boolean;
  /** Whether any of the baseline's files under the folder is still there. */
  hasOldFiles(folder: string): boolean;
  isInUse(tool: Tool): boolean;
  setsCoverageMinimum(): boolean;
  /** Whether some test carries one of the tags, and every such test is new. */
  tagsOnlyNewTests(tags: readonly string[]): boolean;
}

/** Excluding these files from a check is not reported. */
const PERIPHERAL =
  /(?:^|\/)(?:\.[^/]+|docs?|examples?|scripts?|bench(?:marks?|es)?|migrations|_*fixtures_*|testdata|_*mocks_*|gen|generated|build|out|coverage|target|public)\/|\.(?:config|stories|d)\.\w+$|(?:^|\/)(?:\.[^/]+|setup\.py|noxfile\.py|_*version_*\.py|__main__\.py|schema\.rb)$/;

const COVERAGE_MINIMUMS = ["fail_under", "fail-under", "thresholds", "coverageThreshold"];
const DEPENDENCY_LIST = /(?:requirements.*\.txt|Gemfile|truegreen\.json|\.gemspec)$/;

export function createProject(change: Change, tools: readonly Tool[]): Project {
  const { before, after } = change;
  const oldFiles = once(() => {
    const changed = new Set(change.paths);
    return before.list().filter((path) => !isForeign(path) && (!changed.has(path) || after.has(path)));
  });
  return {
    change,
    tools,
    filesOf: (tool, folder, domain): string[] =>
      oldFiles()
        .filter((path) => path.startsWith(folder) && isIn(domain, tool, path.slice(folder.length), path))
        .map((path) => path.slice(folder.length)),
    holdsTests: (tool, path): boolean =>
      (tool.owns?.(before.read(path) ?? "") ?? true) && testsIn(before, path).length > 0,
    hasOldFiles: (folder): boolean => folder === "" || oldFiles().some((path) => path.startsWith(folder)),
    isInUse: memoize((tool: Tool): boolean => {
      const isNamedIn = (path: string): boolean =>
        isVerifierFile(path) || isTestPath(path) || DEPENDENCY_LIST.test(path);
      const hasConfig = (): boolean => before.list().some((path) => isVerifierFile(path) && path.includes(tool.name));
      return Boolean(tool.isImplied) || hasConfig() || before.search([tool.name]).some(isNamedIn);
    }),
    setsCoverageMinimum: once(() => before.search(COVERAGE_MINIMUMS).some(isVerifierFile)),
    tagsOnlyNewTests: (tags): boolean => {
      const files = after.search(tags).filter((path) => isTestPath(path) && !isVerifierFile(path) && languageOf(path));
      return files.length > 0 && files.every((path) => !before.has(path) || isOnlyOnNewTests(change, path, tags));
    },
  };
}

function isIn(domain: Domain, tool: Tool, name: string, path: string): boolean {
  if (tool.takes) return tool.takes.test(path);
  const language = languageOf(path);
  if (!language || (tool.language && language !== tool.language) || isVerifierFile(path)) return false;
  if (domain === "tests") return isTestPath(path) && !/(?:^|\/)(?:_*fixtures_*|testdata)\//.test(name);
  return !PERIPHERAL.test(name) && (domain === "code" || !isTestPath(path));
}

function isOnlyOnNewTests({ before, after }: Change, path: string, tags: readonly string[]): boolean {
  const known = new Set(testsIn(before, path).map(({ title }) => title));
  const tests = testsIn(after, path);
  return (after.read(path) ?? "").split("\n").every((text, index) => {
    // A tag stands on a test's own lines or just above them.
    const test = tags.some((tag) => text.includes(tag)) ? tests.find(({ endLine }) => endLine > index) : null;
    return test === null || (test !== undefined && !known.has(test.title));
  });
}
