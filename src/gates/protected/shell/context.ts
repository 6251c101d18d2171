import type { Config } from "../../../core/config/schema.ts";
import type { Finding } from "../../../core/finding.ts";
import type { Change, Edits } from "../../../core/tree.ts";

export interface ShellContext {
  readonly root: string;
  /** Absolute. */
  readonly cwd: string;
  /** Baseline → working tree. Its `paths` are read only for a command that updates snapshots. */
  readonly change: Change;
  readonly config: Config;
}

export interface ShellReading {
  /** What the command would surely do to the repository's files. */
  readonly edits: Edits;
  /** Findings about the command itself. */
  readonly findings: Finding[];
  readonly runsInBackground: boolean;
}
