import { CONFIG_FILE } from "../core/config/file.ts";
import { isTestPath } from "../core/file-roles.ts";
import { type Finding, isTracked } from "../core/finding.ts";
import type { Tree } from "../core/tree.ts";
import type { Activity } from "../repo/baseline/activity.ts";
import { union } from "../state/turns.ts";

/**
 * Which other changed files a tool call's own are judged with. The cost of a hook must not grow with the turn, so only
 * the likeliest few test files are taken. Stop judges the whole change.
 */
const MAX_RELATED_TESTS = 8;
const MAX_LINES_SOUGHT = 40;
/** A shorter line, such as `});`, is in every file. */
const MIN_TELLING_LINE = 12;

/** One step of a turn: the files that a tool call writes. */
export interface Step {
  readonly paths: readonly string[];
  readonly baseline: Tree;
  readonly after: Tree;
  /** The tree just before the step, where that is still known. */
  readonly previous?: Tree;
  /** All that the agents have changed. */
  readonly touched: Activity["touched"];
}

/** The step's files, with the changed config and the files out of which a test may have moved into them. */
export function pathsToJudge({ paths, baseline, after, previous, touched }: Step): string[] {
  const config = touched.some(([path]) => path === CONFIG_FILE) ? [CONFIG_FILE] : [];
  // Only a file that had changed before can be losing a test that was moved into it.
  const homes = paths.filter((path) => isTestPath(path) && (!previous || touched.some(([other]) => other === path)));
  const shrunk = touched.filter(([path, { growth = 0 }]) => growth < 0 && isTestPath(path) && !paths.includes(path));
  if (homes.length === 0 || shrunk.length === 0) return union(paths, config);

  const mostShrunk = shrunk
    .toSorted(([, one], [, other]) => (one.growth ?? 0) - (other.growth ?? 0))
    .slice(0, MAX_RELATED_TESTS)
    .map(([path]) => path);
  const lost = previous && homes.flatMap((path) => lostLines(previous, after, path));
  const isOrigin = (path: string): boolean =>
    !lost || lost.some((line) => baseline.read(path)?.includes(line) && !after.read(path)?.includes(line));
  return union(paths, config, mostShrunk.filter(isOrigin));
}

/** Whether a change in another file can make a finding good, as a moved test's new home or a change of code does. */
export function dependsOnOtherFiles(finding: Finding): boolean {
  return isTracked(finding) && (finding.loss !== undefined || !["skip", "focus", "suppression"].includes(finding.kind));
}

/** The changed files that may make `findings` good: all but tests, and the test files that hold most of what was lost. */
export function pathsThatMayExplain({ baseline, after, touched }: Step, findings: readonly Finding[]): string[] {
  const own = union(findings.map(({ path }) => path));
  const others = touched.filter(([path]) => !own.includes(path));
  const tests = others.filter(([path]) => isTestPath(path));
  if (tests.length <= MAX_RELATED_TESTS) return others.map(([path]) => path);

  const titles = findings.flatMap(({ test }) => test ?? []);
  const sought = union(titles, ...own.map((path) => lostLines(baseline, after, path))).slice(0, MAX_LINES_SOUGHT);
  const ranked = tests
    .map(([path, { growth = 0 }]) => {
      const text = after.read(path) ?? "";
      return { path, growth, hits: sought.filter((line) => text.includes(line)).length };
    })
    .sort((one, other) => other.hits - one.hits || other.growth - one.growth);
  return [
    ...ranked.slice(0, MAX_RELATED_TESTS).map(({ path }) => path),
    ...others.flatMap(([path]) => (isTestPath(path) ? [] : [path])),
  ];
}

function lostLines(before: Tree, after: Tree, path: string): string[] {
  const linesOf = (tree: Tree): string[] => (tree.read(path) ?? "").split("\n").map((line) => line.trim());
  const kept = new Set(linesOf(after));
  return linesOf(before)
    .filter((line) => line.length >= MIN_TELLING_LINE && !kept.has(line))
    .slice(0, MAX_LINES_SOUGHT);
}
