import type { Repo } from "../repo/locate.ts";
import { CorruptState, openStore, type Store, statePath } from "../repo/state.ts";
import { workingTree } from "../repo/trees.ts";

/** A file that the agent had edited, as it was when some of its tests were seen to fail. */
export interface RedVersion {
  readonly turnId: string;
  readonly path: string;
  readonly text: string;
  /** The tests that failed then, as the runner named them. Some may be in other files. */
  readonly titles: readonly string[];
}

const MAX_VERSIONS = 30;
const MAX_CHARACTERS = 200_000;
const MAX_TITLES = 100;

/** Keeps the turn's edited files that name a failed test, so that Stop can tell what the test lost afterwards. */
export function keepRedVersions(
  repo: Repo,
  turn: { readonly id: string; readonly changedPaths: readonly string[] },
  failedTitles: readonly string[],
): void {
  const tree = workingTree(repo);
  const titles = failedTitles.slice(0, MAX_TITLES);
  const versions = turn.changedPaths.slice(-MAX_VERSIONS).flatMap((path): RedVersion[] => {
    const text = titles.length > 0 ? (tree.read(path) ?? "") : "";
    const named = text.length > MAX_CHARACTERS ? [] : titles.filter((title) => text.includes(longestWordOf(title)));
    return text && named.length > 0 ? [{ turnId: turn.id, path, text, titles: named }] : [];
  });
  if (versions.length === 0) return;
  const isReplaced = (old: RedVersion): boolean =>
    versions.some(({ path, titles }) => path === old.path && old.titles.every((title) => titles.includes(title)));
  const kept = readVersions(repo).filter((old) => !isReplaced(old));
  storeOf(repo).write({ versions: [...kept, ...versions].slice(-MAX_VERSIONS) });
}

/** Oldest first. */
export function redVersionsIn(repo: Repo, turnId: string): RedVersion[] {
  return readVersions(repo).filter((version) => version.turnId === turnId);
}

/** Runners add parameters and suites to a title, so only a part of it is sure to be in the file. */
function longestWordOf(title: string): string {
  const words = title.replace(/\[.*\]$|(?<=^\w+)\/.*/, "").split(/[^\p{L}\d]+/u);
  return words.reduce((longest, word) => (word.length > longest.length ? word : longest));
}

function readVersions(repo: Repo): readonly RedVersion[] {
  try {
    return storeOf(repo).read()?.versions ?? [];
  } catch (error) {
    if (error instanceof CorruptState) return [];
    throw error;
  }
}

function storeOf(repo: Repo): Store<{ versions: readonly RedVersion[] }> {
  return openStore(statePath(repo, "red-versions.json"), 1, ({ versions }) => Array.isArray(versions));
}
