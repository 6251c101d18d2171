import type { VerifierKind } from "../core/config/verifiers.ts";

/** One folder of a repository, as a detector sees it. */
export interface Folder {
  /** From the root, which is `.`. */
  readonly path: string;
  /** A file's text, or an empty one where there is none. */
  read(name: string): string;
  /** Ignored files count too, such as a virtual environment. */
  has(name: string): boolean;
  /** The project's files below it, from it. */
  files(): readonly string[];
  /** The projects of the same detector that lie below it. */
  members(): readonly Folder[];
  /** This folder and those above it, the nearest first. */
  upwards(): readonly Folder[];
}

/** A command that `init` proposes as a verifier. */
export interface DetectedCommand {
  readonly name: string;
  readonly kind: VerifierKind;
  readonly run: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Only a config file suggests it, so it is left out where it is not installed. */
  readonly isOptional?: boolean;
  /** What the user should know of it, as a clause. */
  readonly note?: string;
}

/** How `init` finds the commands of one runner. It reads files and runs nothing. */
export interface Detector {
  /** A folder that has a file of such a name is a project. */
  readonly projectFiles?: RegExp;
  /** The files that its commands cover, where one folder holds projects in several languages. */
  readonly paths?: readonly string[];
  find?(folder: Folder): DetectedCommand[];
  /** Whether a project's command runs the projects below it too, which then need none of their own. */
  runsMembers?(folder: Folder): boolean;
  /** For the root. It counts if no project gave a test command, or if it starts a test runner that none of theirs does. */
  findWithoutProject?(root: Folder): DetectedCommand[];
}
