import type { ScratchFacts } from "../repo/scratch/facts.ts";

/** What a tool needs in order to work in a scratch copy. */
export interface ToolInCopy extends ScratchFacts {
  /** The variables that make it stop at the first failure, which is all that a mutant needs. */
  bail?(current: NodeJS.ProcessEnv): Record<string, string>;
  /** For a tool that finds the project's packages by the project's path, and so would find none for a copy. */
  readonly environment?: {
    /** The command that prints where they are, given the words after the tool's name. It must change nothing. */
    query(args: readonly string[]): string;
    /** The variables that make the tool use those in `folder`. */
    use(folder: string): Record<string, string>;
  };
}
