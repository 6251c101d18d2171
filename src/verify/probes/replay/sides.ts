import { posix } from "node:path";
import { isForeign, isStoredExpectation, isTestData, isTestPath, isTestSetUp } from "../../../core/file-roles.ts";
import { filesIn, foldersAbove } from "../../../core/folders.ts";
import { memoize } from "../../../core/lazy.ts";
import type { Change, Edits, Tree } from "../../../core/tree.ts";
import { LANGUAGES } from "../../../languages/registry.ts";
import { baselineEdits } from "../../../repo/scratch/copy.ts";
import { RUNNERS } from "../../../runners/registry.ts";
import type { ProbeLanguages } from "../languages.ts";
import { isOutlyingSupport } from "./outlying.ts";

/** Divides a change into its test side (tests, helpers, fixtures, runner config) and its source. */
export interface Sides {
  /** Whether all of the file is on the test side. */
  isTestSide(path: string): boolean;
  /** Whether the change to a file is, at least in part, to the test side. */
  touchesTestSide(path: string): boolean;
  touchesSource(path: string): boolean;
  /** Whether a runner loads the file by itself, for tests that never name it. */
  isSetUp(path: string): boolean;
  isRunnerConfig(path: string): boolean;
  /** The edits that bring back the baseline's test side of `paths`, and take away what was added to it. */
  oldTestEdits(paths: readonly string[]): Edits;
  /** The edits that bring back the baseline's source under the new tests. */
  oldSourceEdits(): Edits;
}

/** Takes the test side of a file that holds both sides from `tests`, and the rest from `source`. */
type Splice = (source: string, tests: string) => string;

/** Stand-ins and settings that runners load by their place or name. */
const STAND_IN =
  /(?:^|\/)(?:(?:__mocks__|mocks)\/|\.env\.test[^/]*$|setup[-_.]?tests?\.\w+$)|\.(?:fixtures?|mocks?)\.\w+$/i;
const TEST_RUNNERS = RUNNERS.filter(({ role }) => role === "test");
const RUNNER_NAMES = TEST_RUNNERS.map(({ name }) => name).filter((name) => /^\w+$/.test(name) && !(name in LANGUAGES));
const RUNNER_FILE = new RegExp(`(?:^|/)(?:${TEST_RUNNERS.flatMap(({ files }) => files?.source ?? []).join("|")})$`);
const PACKAGE_FILES = Object.values(LANGUAGES).flatMap(({ packageFiles = {} }) => Object.keys(packageFiles));
/** A runner's own section of a TOML or INI file. */
const RUNNER_SECTION = new RegExp(
  String.raw`^\[(?:tool[.:])?(?:${RUNNER_NAMES.join("|")})\b.*\n(?:(?!\[[\w.:"-]+\]\]?\s*$|\[\[).*(?:\n|$))*`,
  "gm",
);

export function readSides(change: Change, languages: ProbeLanguages): Sides {
  const { before, after } = change;
  const isSetUp = (path: string): boolean =>
    isTestSetUp(path) || STAND_IN.test(path) || isRunnerConfig(path) || isNamedAsSetUp(after, path, languages);
  const isTestSide = memoize(
    (path: string): boolean =>
      !isForeign(path) &&
      (isTestPath(path) ||
        isTestData(path) ||
        isStoredExpectation(path) ||
        isSetUp(path) ||
        isOutlyingSupport(before, path)),
  );
  /** Undefined unless the file holds both sides in both trees, and their test sides differ. */
  const spliced = (path: string, sourceTree: Tree, testTree: Tree): string | undefined => {
    const splice = isForeign(path) ? undefined : spliceFor(path, languages);
    const [source, tests] = splice ? [sourceTree.read(path), testTree.read(path)] : [];
    if (!splice || source === undefined || tests === undefined) return undefined;
    const text = splice(source, tests);
    return text === splice(source, source) ? undefined : text;
  };
  const touchesSource = (path: string): boolean => {
    const withOldTests = isTestSide(path) ? undefined : spliced(path, after, before);
    const old = before.read(path) ?? "";
    return !isTestSide(path) && (withOldTests === undefined || withOldTests !== spliceFor(path, languages)?.(old, old));
  };
  return {
    isTestSide,
    touchesSource,
    touchesTestSide: (path: string): boolean => isTestSide(path) || spliced(path, after, before) !== undefined,
    isSetUp,
    isRunnerConfig: (path: string): boolean => isRunnerConfig(path) && !isTestSetUp(path),
    oldTestEdits: (paths: readonly string[]): Edits =>
      new Map(
        [...baselineEdits(change, paths)].map(([path, old]) => [
          path,
          isTestSide(path) ? old : (spliced(path, after, before) ?? old),
        ]),
      ),
    oldSourceEdits: (): Edits =>
      new Map(
        [
          ...baselineEdits(
            change,
            change.paths.filter((path) => !isTestSide(path)),
          ),
        ].map(([path, old]) => [path, spliced(path, before, after) ?? old]),
      ),
  };
}

/** A file that only configures a test runner. One that also declares the package or other tools is spliced. */
function isRunnerConfig(path: string): boolean {
  const name = posix.basename(path);
  const isShared = /\.(?:toml|cfg|ini|xml|kts)$|^(?:build|settings)\./.test(name);
  const isOwn = RUNNER_NAMES.some((runner) => name.replace(/^\./, "").startsWith(`${runner}.`));
  return RUNNER_FILE.test(path) && !PACKAGE_FILES.includes(name) && (isOwn || !isShared);
}

function isNamedAsSetUp(tree: Tree, path: string, languages: ProbeLanguages): boolean {
  const setting = languages.of(path)?.setUpSetting;
  if (!setting) return false;
  return foldersAbove(path).some((folder) => {
    const name = posix.relative(folder, path).replace(/\.\w+$/, "");
    const configs = filesIn(tree, folder).filter(
      (file) => isRunnerConfig(file) || PACKAGE_FILES.includes(posix.basename(file)),
    );
    return configs
      .flatMap((file) => tree.read(file)?.match(setting) ?? [])
      .some((text) => text.split(/["'`\s=]/).some((word) => word.replace(/^(?:\.|<\w+>)\/|\.\w+$/g, "") === name));
  });
}

function spliceFor(path: string, languages: ProbeLanguages): Splice | undefined {
  if (posix.basename(path) === "package.json") return splicePackage;
  const part =
    RUNNER_FILE.test(path) && /\.(?:toml|cfg|ini)$/.test(path) ? RUNNER_SECTION : languages.of(path)?.inlineTests;
  if (!part) return undefined;
  return (source: string, tests: string): string =>
    [source.replace(part, "").trimEnd(), ...(tests.match(part) ?? []).map((text) => text.trimEnd()), ""].join("\n");
}

function splicePackage(source: string, tests: string): string {
  try {
    const [manifest, other] = [JSON.parse(source), JSON.parse(tests)];
    const scriptsOf = (from: { scripts?: object }, areTests: boolean): [string, unknown][] =>
      Object.entries(from.scripts ?? {}).filter(([name]) => /^(?:pre|post)?test\b/.test(name) === areTests);
    const scripts = Object.fromEntries([...scriptsOf(manifest, false), ...scriptsOf(other, true).sort()]);
    const settings = Object.fromEntries(RUNNER_NAMES.map((name) => [name, other[name]]));
    return JSON.stringify({ ...manifest, scripts, ...settings }, null, 2);
  } catch {
    return source;
  }
}
