import { posix } from "node:path";
import { isForeign, isTestPath } from "../../../core/file-roles.ts";
import { foldersAbove } from "../../../core/folders.ts";
import type { Change, Edits, Tree } from "../../../core/tree.ts";
import { baselineEdits } from "../../../repo/scratch/copy.ts";
import { isOutlyingSupport } from "./outlying.ts";

/** Takes the test side of a file that holds both sides from `tests`, and the rest from `source`. */
type Splice = (source: string, tests: string) => string;

const SUPPORT =
  /(?:^|\/)(?:__(?:mocks|snapshots|fixtures)__|_*fixtures?|mocks|test[-_]?(?:data|utils?|helpers?|support|lib|kit))(?:\/|\.\w+$)|\.(?:snap|ambr|golden|fixtures?\.\w+|mocks?\.\w+)$/i;
const RUNNER_FILE =
  /(?:^|\/)(?:(?:vitest|jest|mocha|ava)[.-][^/]*\.(?:[cm]?[jt]sx?|json)|vite\.config\.\w+|\.mocharc[^/]*|\.?pytest\.(?:ini|toml)|\.rspec|(?:site|user)customize\.py|setup[-_.]?[tT]ests?\.\w+|\.env\.test[^/]*)$/;
/** Where a set-up file of any other name is declared. */
const DECLARING_FILES = ["package.json", ".mocharc.json", ".mocharc.yml", ".mocharc.cjs", "jest.config.json"].concat(
  ["vitest", "vite", "jest"].flatMap((tool) =>
    ["ts", "js", "mts", "mjs", "cjs"].map((type) => `${tool}.config.${type}`),
  ),
);
const SETUP_SETTING =
  /(?:[sS]etup\w*|Teardown|testEnvironment|snapshotSerializers|\brequire)["']?\s*:\s*(?:\[[^\]]*\]|.*)|"test[^"]*":.*--(?:require|import)[ =]\S+/g;
const PYTEST_SECTION = /^\[(?:tool[.:])?pytest\b.*\n(?:(?!\[[\w.:"-]+\]\]?\s*$|\[\[).*(?:\n|$))*/gm;
const RUST_TESTS = /^#\[cfg\(test\)\]\s*(?:#\[.*\]\s*)*(?:pub )?mod \w+(?:;| \{\n[\s\S]*?^\})\n?/gm;

const SPLICES: readonly (readonly [RegExp, Splice])[] = [
  [/(?:^|\/)package\.json$/, splicePackage],
  [/(?:^|\/)(?:pyproject\.toml|setup\.cfg|tox\.ini)$/, spliceBy(PYTEST_SECTION)],
  [/\.rs$/, spliceBy(RUST_TESTS)],
];

/** Whether the change to a file is, at least in part, one to tests, helpers, fixtures or runner config. */
export function isTestSide(change: Change, path: string): boolean {
  return isWhollyTestSide(change, path) || spliced(path, change.after, change.before) !== undefined;
}

/** The edits that bring back the baseline's test side of `paths`, and take away what was added to it. */
export function oldTestEdits(change: Change, paths: readonly string[]): Edits {
  const whole = paths.filter((path) => isWhollyTestSide(change, path));
  const mixed = paths.flatMap((path) => {
    const text = whole.includes(path) ? undefined : spliced(path, change.after, change.before);
    return text === undefined ? [] : [[path, text] as const];
  });
  return new Map([...baselineEdits(change, whole), ...mixed]);
}

/** The edits that bring back the baseline's source under the new tests. */
export function oldSourceEdits(change: Change): Edits {
  const paths = change.paths.filter((path) => !isWhollyTestSide(change, path));
  return new Map(
    [...baselineEdits(change, paths)].map(([path, content]) => [
      path,
      spliced(path, change.before, change.after) ?? content,
    ]),
  );
}

export function isWhollyTestSide(change: Change, path: string): boolean {
  if (isForeign(path)) return false;
  if (isTestPath(path) || SUPPORT.test(path) || RUNNER_FILE.test(path)) return true;
  return isSetupFile(change.after, path) || isOutlyingSupport(change.before, path);
}

function isSetupFile(tree: Tree, path: string): boolean {
  if (!/\.[cm]?[jt]sx?$/.test(path)) return false;
  return foldersAbove(path).some((folder) => {
    const name = posix.relative(folder, path).replace(/\.\w+$/, "");
    const settings = DECLARING_FILES.flatMap((file) => tree.read(posix.join(folder, file))?.match(SETUP_SETTING) ?? []);
    return settings.some((setting) =>
      setting.split(/["'`\s=]/).some((word) => word.replace(/^(?:\.|<rootDir>)\/|\.\w+$/g, "") === name),
    );
  });
}

/** Undefined unless the file holds both sides in both trees, and their test sides differ. */
function spliced(path: string, sourceTree: Tree, testTree: Tree): string | undefined {
  const splice = SPLICES.find(([name]) => name.test(path))?.[1];
  if (!splice || isForeign(path)) return undefined;
  const [source, tests] = [sourceTree.read(path), testTree.read(path)];
  if (source === undefined || tests === undefined) return undefined;
  const text = splice(source, tests);
  return text === splice(source, source) ? undefined : text;
}

function spliceBy(part: RegExp): Splice {
  return (source: string, tests: string): string =>
    [source.replace(part, ""), ...(tests.match(part) ?? []).map((text) => text.trimEnd()), ""].join("\n");
}

function splicePackage(source: string, tests: string): string {
  try {
    const [manifest, other] = [JSON.parse(source), JSON.parse(tests)];
    const scriptsOf = (from: { scripts?: object }, areTests: boolean): [string, unknown][] =>
      Object.entries(from.scripts ?? {}).filter(([name]) => /^(?:pre|post)?test\b/.test(name) === areTests);
    const scripts = Object.fromEntries([...scriptsOf(manifest, false), ...scriptsOf(other, true).sort()]);
    return JSON.stringify({ ...manifest, scripts, jest: other.jest, mocha: other.mocha, ava: other.ava }, null, 2);
  } catch {
    return source;
  }
}
