import { posix } from "node:path";

/** `ignored` runs but cannot fail the whole; `disabled` does not run. */
export type Enforcement = "enforced" | "ignored" | "disabled";

/** One shell script of an entry point. */
export interface Step {
  readonly script: string;
  readonly line: number;
  /** Where it runs, from the repository's root; the folder of its file when left out. */
  readonly cwd?: string;
  /** The flags of the shell that runs it. */
  readonly flags?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** A caller's arguments are appended to it. */
  readonly takesArguments?: boolean;
  /** What its file says of it, beside the script, and the words that say so. */
  readonly enforcement?: { readonly is: Enforcement; readonly by: string };
}

/** Something that a person or CI runs by name: a script, a target, a workflow. */
export interface EntryPoint {
  readonly name: string;
  /** How a finding names it. */
  readonly title: string;
  /** It is a check whatever its name, as a CI pipeline is. */
  readonly isCheck?: boolean;
  readonly steps: readonly Step[];
}

/** A kind of file that holds entry points. */
export interface CommandSource {
  readonly name: RegExp;
  /** Undefined when the file does not parse. */
  readonly read: (text: string, path: string) => EntryPoint[] | undefined;
}

/** The 1-based line on which `needle` first stands at or after line `from`. */
export function lineHolding(text: string, needle: string, from = 1): number {
  const first = needle.trim().split("\n")[0] ?? "";
  const index = text.split("\n").findIndex((line, at) => at + 1 >= from && line.includes(first));
  return index === -1 ? from : index + 1;
}

/** A folder as a prefix of paths: empty for the root, else ending in a slash. */
export function asPrefix(...parts: readonly string[]): string {
  return posix.join(...parts, "/").replace(/^\.?\/$/, "");
}
