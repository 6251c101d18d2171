import type { Entry } from "../settings/entries.ts";

/** A runner's flags by how many words each takes. A command with any other flag is not understood. */
export interface Flags {
  /** One with no dash is a subcommand that may come after flags. */
  readonly switches: string;
  readonly values?: string;
  /** These take the next word unless it is a flag. */
  readonly optional?: string;
  /** These take every word up to the next flag. */
  readonly lists?: string;
}

export interface SelectedTest {
  readonly title: string;
  readonly suites: readonly string[];
}

export interface SelectRequest {
  /** From the folder in which the runner starts. */
  readonly files: readonly string[];
  /** Empty where whole files are wanted. */
  readonly tests: readonly SelectedTest[];
  /** What the command and the runner's config say. */
  readonly entries: readonly Entry[];
  /** A file's text, from the runner's folder. */
  read(path: string): string | undefined;
}

export interface SelectedArguments {
  readonly flags: readonly string[];
  /** They replace the command's own. Left out, the command keeps those. */
  readonly operands?: readonly string[];
}

/** How one runner is told to take only some files or tests. */
export interface Selector {
  /** The command lines that it understands. */
  readonly commands: RegExp;
  /** The files that it can be given. */
  readonly takes: RegExp;
  /** Its operands only filter what its config finds, so a file that the config leaves out stays out. */
  readonly isFilter?: boolean;
  /** It reads no flag after an operand. */
  readonly hasFlagsFirst?: boolean;
  /** The flags that pick tests by name. A command that has one keeps it, and is narrowed to files only. */
  readonly nameFlags?: string;
  /** The command's flags that give way to those of `select`, such as a linter's output format. */
  readonly replacedFlags?: string;
  /** Undefined where the request cannot be put safely. */
  select(request: SelectRequest): SelectedArguments | undefined;
}

/** The values that the command or the config gives to any of the space-separated keys. */
export function valuesOf(entries: readonly Entry[], names: string): Entry["value"][] {
  return entries.filter(({ keys }) => names.split(" ").includes(keys.join("."))).map(({ value }) => value);
}

/** A regular expression for any of the titles. A placeholder such as `%s` or `$name` stands for any text. */
export function titlePattern(titles: readonly string[]): string {
  const patternOf = (title: string): string =>
    title
      .trim()
      .split(/%[a-z#$]|\$\{[^}]*\}|\$[\w.]+|\n.*/s)
      .map((part) => part.replace(/[.*+?^${}()|[\]\\/]/g, "\\$&"))
      .join(".*");
  return `(?:${[...new Set(titles.map(patternOf))].join("|")})`;
}

/** The flag that picks tests whose full name ends with one of the titles. None where whole files are wanted. */
export function titleFlag(flag: string, tests: readonly SelectedTest[]): string[] {
  return tests.length === 0 ? [] : [`${flag}=${titlePattern(tests.map(({ title }) => title))}\\s*$`];
}
