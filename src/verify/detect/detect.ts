import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { VERIFIER_KINDS, type Verifier, verifierOf } from "../../core/config/verifiers.ts";
import { isForeign } from "../../core/file-roles.ts";
import { foldersAbove } from "../../core/folders.ts";
import { memoize, once } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";
import type { Repo } from "../../repo/locate.ts";
import { workingTree } from "../../repo/trees.ts";
import type { DetectedCommand, Detector, Folder } from "../../runners/detector.ts";
import { kindOf, testRunnersOf } from "../../runners/invocations.ts";
import { RUNNERS } from "../../runners/registry.ts";

/** A verifier as it goes into truegreen.json: only the keys that say something. */
export type VerifierEntry = Pick<Verifier, "name" | "run"> & Partial<Verifier>;

export interface Detection extends Pick<DetectedCommand, "isOptional" | "note"> {
  readonly entry: VerifierEntry;
}

interface Found extends DetectedCommand {
  readonly runner: string;
  readonly cwd: string;
  readonly paths?: readonly string[];
}

const NOT_A_PROJECT =
  /(?:^|\/)(?:\.[^/]+|(?:__)?fixtures?(?:__)?|testdata|tests?|__tests__|examples?|samples?|templates?|docs?|bench(?:es|marks?)?|(?:\w+-)?(?:playgrounds?|fuzz))\//;

/** The test, lint, type and build commands of every project in the repository. Runs nothing. */
export async function findVerifiers(repo: Repo): Promise<VerifierEntry[]> {
  return (await detectVerifiers(repo)).map(({ entry }) => entry);
}

export async function detectVerifiers(repo: Repo): Promise<Detection[]> {
  const tree = workingTree(repo);
  const files = tree.list().filter((path) => !isForeign(path));
  const found: Found[] = [];
  const fallbacks: Found[] = [];
  for (const { name: runner, detect, role } of RUNNERS) {
    const { detector } = (await detect?.()) ?? {};
    if (!detector) continue;
    const { root, projects } = foldersOf(detector, repo, tree, files);
    for (const folder of projects)
      for (const command of detector.find?.(folder) ?? [])
        found.push({ ...command, runner, cwd: folder.path, paths: detector.paths });
    const own = (detector.findWithoutProject?.(root) ?? []).map((command) => ({ ...command, runner, cwd: "." }));
    // The project's own recipe for its tests knows better than a guess from their files.
    fallbacks.splice(role === "tasks" ? 0 : fallbacks.length, 0, ...own);
  }
  const runnersOf = (command: Found): string[] => testRunnersOf(command, repo.root).map(({ name }) => name);
  for (const fallback of fallbacks) {
    const tests = found.filter(({ kind }) => kind === "test");
    const started = tests.map(runnersOf);
    // A command that starts no known runner may start any.
    const isNew = (name: string): boolean => started.every((names) => names.length > 0 && !names.includes(name));
    if (tests.length === 0 || runnersOf(fallback).some(isNew)) found.push(fallback);
  }
  return toEntries(found.sort((one, other) => one.cwd.localeCompare(other.cwd) || rankOf(one) - rankOf(other)));
}

function rankOf({ kind }: Found): number {
  return kind === "test" ? -1 : VERIFIER_KINDS.indexOf(kind);
}

function foldersOf(
  detector: Detector,
  repo: Repo,
  tree: Tree,
  files: readonly string[],
): { root: Folder; projects: Folder[] } {
  const marks = files.filter((path) => detector.projectFiles?.test(posix.basename(path)) && !NOT_A_PROJECT.test(path));
  const paths = [...new Set(marks.map(posix.dirname))].sort();
  const folderAt = memoize((path: string): Folder => {
    const prefix = path === "." ? "" : `${path}/`;
    return {
      path,
      read: (name: string): string => tree.read(posix.join(path, name)) ?? "",
      has: (name: string): boolean => existsSync(join(repo.root, path, name)),
      files: once(() => files.flatMap((file) => (file.startsWith(prefix) ? [file.slice(prefix.length)] : []))),
      members: (): Folder[] => paths.filter((other) => other !== path && other.startsWith(prefix)).map(folderAt),
      upwards: (): Folder[] => [...new Set([path, ...foldersAbove(path)])].map(folderAt),
    };
  });
  const all = paths.map(folderAt);
  const members = new Set(all.filter((folder) => detector.runsMembers?.(folder)).flatMap((folder) => folder.members()));
  return { root: folderAt("."), projects: all.filter((folder) => !members.has(folder)) };
}

function toEntries(all: readonly Found[]): Detection[] {
  const taken = new Set<string>();
  return all.map(({ runner, cwd, paths, kind, run, env, isOptional, note, name: ownName }): Detection => {
    const place = cwd === "." ? "" : `${cwd}:`;
    let name = place + ownName;
    for (let count = 1; taken.has(name); count++) name = `${place}${ownName}-${count > 1 ? count : runner}`;
    taken.add(name);
    const sharesFolder = all.some(
      (other) => other.cwd === cwd && other.kind === "test" && other.paths && String(other.paths) !== String(paths),
    );
    const ownPaths = paths?.map((pattern) => (place ? `${cwd}/**/${pattern.replace(/^\*\*\//, "")}` : pattern));
    const entry = {
      name,
      run,
      ...(env && { env }),
      ...(place && { cwd }),
      ...(sharesFolder && ownPaths && { paths: ownPaths }),
    };
    return { entry: kindOf(verifierOf(run, entry)) === kind ? entry : { ...entry, kind }, isOptional, note };
  });
}
