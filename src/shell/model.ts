/** One argument, as the program would get it. */
export interface ShellWord {
  /** Without quotes. An expansion whose value is not known stays as it was typed. */
  readonly text: string;
  readonly isKnown: boolean;
  /** The glob that the shell would expand, with quoted characters escaped. */
  readonly glob?: string;
  /** The command whose output it is, for `$(…)`. */
  readonly outputOf?: ShellCommand;
}

export interface ShellRedirect {
  readonly operator: string;
  readonly descriptor: number | undefined;
  readonly target: ShellWord;
}

/** A simple command, with what the script around it does to it. */
export interface ShellCommand {
  /** Every word, unquoted. */
  readonly words: readonly string[];
  /** The program's bare name, behind wrappers such as `env`, `sudo`, `npx` and `python -m`. */
  readonly program: string;
  /** The program as it was typed, folder included. */
  readonly programPath: string;
  readonly args: readonly ShellWord[];
  /** The wrappers that were taken off, outermost first. */
  readonly wrappers: readonly string[];
  /** Variables assigned on the command or exported before it. */
  readonly env: Readonly<Record<string, string>>;
  /** Variables taken out of its environment; `*` stands for all. */
  readonly unset: readonly string[];
  readonly redirects: readonly ShellRedirect[];
  /** A here-document or here-string. */
  readonly input?: ShellWord;
  readonly pipedFrom?: ShellCommand;
  /** Relative to where the script starts, or absolute. Undefined after a `cd` that cannot be followed. */
  readonly cwd: string | undefined;
  readonly runs: Reach;
  /** Whether the script can exit 0 although this command failed. */
  readonly isFailureIgnored: boolean;
  readonly isBackground: boolean;
  /** The whole statement that holds it, and the 1-based line on which that starts. */
  readonly statement: string;
  readonly line: number;
}

/** `always` assumes that the commands before it succeed. */
export type Reach = "always" | "maybe" | "never";

export function textsOf(words: readonly ShellWord[]): string[] {
  return words.map(({ text }) => text);
}

export function knownWord(text: string): ShellWord {
  return { text, isKnown: true };
}
