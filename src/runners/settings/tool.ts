import type { Tree } from "../../core/tree.ts";
import type { Language } from "../../languages/registry.ts";
import type { CommandSource } from "../../shell/scripts/entry-point.ts";
import type { Entry } from "./entries.ts";
import type { Rule } from "./rules.ts";

export type Role = "test" | "lint" | "types" | "coverage";

export interface ConfigSource {
  /** Matched against the end of the path. What lies before the match is the folder that the file governs. */
  readonly name: RegExp;
  /** The dotted keys under which the file holds this tool's settings; several are separated by spaces. */
  readonly at?: string;
  /** The tool reads it only when told to, so a new one changes nothing. */
  readonly isExtra?: boolean;
  /** For a file whose name does not tell its format. */
  readonly parse?: (text: string) => unknown;
}

/** What can make one runner easier to pass. */
export interface LooseningTable {
  /** Where these differ from the manifest's. */
  readonly name?: string;
  readonly role?: Role;
  /** A kind of file in which it holds commands. */
  readonly commands?: CommandSource;
  /** The files that it checks, where they are in none of the languages whose tests are read. */
  readonly takes?: RegExp;
  /** Later sources win over earlier ones. */
  readonly sources?: readonly ConfigSource[];
  readonly rules: readonly Rule[];
  /** It comes with the language or is taken for granted, so a project need not name it to be using it. */
  readonly isImplied?: boolean;
  /** Whether a test file is this runner's, where a project may have several. */
  readonly owns?: (text: string) => boolean;
  /** Turns its section of a file into entries, where flattening is not enough. */
  readonly flatten?: (section: unknown, file: { path: string; tree: Tree; existed(path: string): boolean }) => Entry[];
  /** Adds the defaults and what one setting implies for others. */
  readonly complete?: (entries: readonly Entry[]) => Entry[];
}

/** A runner's table, with what its manifest says of it. */
export interface Tool extends LooseningTable {
  readonly name: string;
  readonly role: Role;
  readonly language?: Language;
  readonly command?: RegExp;
  readonly wraps?: boolean;
  /** Flags that take no value, so that a word after one is surely an operand. */
  readonly switches: readonly string[];
}
