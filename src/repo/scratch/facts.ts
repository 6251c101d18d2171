import { UserError } from "../../core/errors.ts";

/** What a language or a tool needs of a scratch copy. Each has its own in its folder. */
export interface ScratchFacts {
  /** The names of ignored folders that hold installed packages. */
  readonly packageFolders?: readonly string[];
  /** Those of them that are also looked for in the folders above the project. */
  readonly inheritedFolders?: readonly string[];
  /** Entries that mark a folder of any name as one of installed packages. */
  readonly packageMarkers?: readonly string[];
  /** Marks such a folder above a folder of programs. It is copied even from outside the repository, if in use. */
  readonly environmentMarker?: string;
  /** The names of caches. A copy starts without them, so that it never replays a result of the real tree. */
  readonly caches?: readonly string[];
  /** Variables for every command in a copy. */
  env?(copy: CopyPlaces, current: NodeJS.ProcessEnv): Record<string, string>;
}

export interface CopyPlaces {
  readonly root: string;
  readonly realRoot: string;
  /** A path beside the copy, for files that the project's tools should not see. */
  aside(name: string): string;
  /** Has the next copy of this repository find a build folder, named from the root, as this copy leaves it. */
  keepFolder(path: string): void;
}

/** A run in a copy could differ from one in the real tree, or reach it. The message is a clause for the user. */
export class NoSafeCopy extends UserError {
  override name = "NoSafeCopy";
}
