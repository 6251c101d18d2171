import { join } from "node:path";
import { memoize } from "../../core/lazy.ts";
import type { Change, Edits } from "../../core/tree.ts";
import { type Repo, realPath } from "../locate.ts";
import { scratchEnvironment } from "./environment.ts";
import type { CopyPlaces, ScratchFacts } from "./facts.ts";
import { FileCopier } from "./files.ts";
import { withScratchFolder } from "./folder.ts";
import { KeptFolders } from "./kept-folders.ts";
import { PackageCopier } from "./packages.ts";
import { PathMap } from "./paths.ts";
import { fillCopy, rootOfCopy } from "./populate.ts";
import { endProcessesOf } from "./processes.ts";
import { writeEdits } from "./write.ts";

/** The working tree in the system temp folder, with its ignored files and installed packages. */
export interface ScratchCopy extends CopyPlaces {
  /** The ignored files and folders that were too large to copy. */
  readonly leftOut: readonly string[];
  /** `own` with the copy's paths, and what every command that runs in the copy needs. */
  environment(own?: Readonly<Record<string, string>>): Record<string, string>;
  /** Changes the copy, and gives the edits that undo it. */
  apply(edits: Edits): Edits;
  /** Turns the real tree's absolute paths into the copy's, as a command line needs. */
  pathsToCopy(text: string): string;
  /** Turns the copy's absolute paths into the real tree's, as output needs. */
  pathsToReal(text: string): string;
}

export interface ScratchOptions {
  readonly facts: readonly ScratchFacts[];
  /** Applied on top of the working tree. */
  readonly edits?: Edits;
  /** Ignored files, folders or globs to copy however large they are. */
  readonly copyIgnored?: readonly string[];
  /** Folders of installed packages outside the repository, such as an active virtual environment. */
  readonly outsidePackages?: readonly string[];
  /** For making the copy, in epoch milliseconds. */
  readonly deadline?: number;
}

/**
 * Runs `work` on a copy, then ends what still runs there and removes it. Never writes to the real tree.
 * Throws `NoSafeCopy` when time or room runs out.
 * @spec s-23j9k8p3rnr98cq
 */
export function withScratchCopy<T>(
  repo: Repo,
  options: ScratchOptions,
  work: (copy: ScratchCopy) => Promise<T>,
): Promise<T> {
  return withScratchFolder(repo, async (folder) => {
    const kept = new KeptFolders(folder);
    try {
      const copy = createCopy(repo, folder, kept, options);
      if (options.edits) copy.apply(options.edits);
      return await work(copy);
    } finally {
      endProcessesOf(folder);
      kept.putBack();
    }
  });
}

/** The edits that take a copy of the working tree back to the baseline, for all changed files or just `paths`. */
export function baselineEdits(change: Change, paths: readonly string[] = change.paths): Edits {
  const edits = paths.map((path) => [path, change.before.bytes(path) ?? null] as const);
  // The baseline knows a large or secret file only by its size and time, so today's is the nearest there is.
  return new Map(edits.filter(([, content]) => !content || !/^\0\d+@[\d.]+$/.test(content.toString("latin1", 0, 60))));
}

function createCopy(repo: Repo, folder: string, kept: KeptFolders, options: ScratchOptions): ScratchCopy {
  const { facts, copyIgnored = [], outsidePackages = [] } = options;
  const paths = new PathMap();
  const files = new FileCopier(paths, options.deadline);
  const packages = new PackageCopier(folder, files, facts, kept);
  const copiers = { folder, files, packages, copyIgnored };
  const root = rootOfCopy(repo, copiers);
  paths.add(repo.root, root);
  // The shell may have come in through a link, and have written that path into settings.
  const { PWD } = process.env;
  if (PWD && realPath(PWD) === repo.root) paths.add(PWD, root);
  for (const path of outsidePackages) packages.addOutside(path);
  const leftOut = fillCopy(repo, root, copiers);

  const aside = (name: string): string => join(folder, name);
  const keepFolder = memoize((path: string): void => {
    kept.take(join(repo.root, path), join(root, path));
    kept.keep(join(repo.root, path), join(root, path));
  });
  const places = { root, realRoot: repo.root, aside, keepFolder };
  const relocated = (edits: Edits): Edits =>
    new Map([...edits].map(([path, text]) => [path, text === null ? null : paths.relocate(Buffer.from(text))]));
  return {
    ...places,
    leftOut,
    environment: (own = {}): Record<string, string> => scratchEnvironment({ folder, places, paths, facts }, own),
    apply: (edits: Edits): Edits => writeEdits(root, relocated(edits)),
    pathsToCopy: (text: string): string => paths.toCopy(text),
    pathsToReal: (text: string): string => paths.toReal(text),
  };
}
