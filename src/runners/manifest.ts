import type { Language } from "../languages/registry.ts";
import type { Collector } from "./collector.ts";
import type { Detector } from "./detector.ts";
import type { Flags, Selector } from "./narrowing/selector.ts";
import type { OutputReader } from "./reports/lines.ts";
import type { Reporting } from "./reports/reporting.ts";
import type { ToolInCopy } from "./scratch.ts";
import type { LooseningTable, Role } from "./settings/tool.ts";

/**
 * The facts about one test runner, checker, task runner or package manager that any layer may read.
 * A list of flags is one string, with spaces between them.
 */
export interface Runner {
  /** Stored with results, so it never changes. */
  readonly name: string;
  /** How a message names it, where that is not `name`. */
  readonly title?: string;
  readonly role: Role | "build" | "format" | "tasks" | "packages";
  readonly language?: Language;
  /** The start of a command line that runs it, behind any wrappers. */
  readonly command?: RegExp;
  /** The files that hold its settings or commands, matched against the end of a path. */
  readonly files?: RegExp;

  readonly flags?: Flags;
  /** With these it changes the files that it checks. */
  readonly rewriteFlags?: string;
  /** With these it never ends. */
  readonly watchFlags?: string;
  /** These match a whole command line, from the program on. */
  readonly updatesSnapshots?: RegExp;
  readonly failsOnWarnings?: RegExp;
  readonly stopsAtFirstFailure?: RegExp;
  /** The flag that makes it go on after a failure, with the same exit code. */
  readonly keepGoingFlag?: string;
  /** What it prints when a failure may have kept other modules from running. */
  readonly skippedRest?: RegExp;
  /** Matches the program and its operands. */
  readonly publishes?: RegExp;

  /** Its commands that run the rest of their arguments, each with its flags that take a value. */
  readonly wrappers?: Readonly<Record<string, string>>;
  /** It runs the command that follows its own flags, and is a check itself. */
  readonly wraps?: boolean;
  readonly scripts?: ScriptSyntax;
  /** Each of its operands names package scripts, after this prefix if it has one. */
  readonly scriptPrefix?: RegExp;

  /** The `runner` of the reports that it yields, where that is not `name`. */
  readonly reportsAs?: string;
  readonly diagnostics?: readonly DiagnosticFormat[];
  /** What it prints when coverage is below the project's minimum. */
  readonly coverageMissed?: RegExp;
  /** What it prints when it shows the log of an earlier run and runs nothing, and the variables that stop that. */
  readonly taskCache?: { readonly replayed: RegExp; readonly bypass?: Readonly<Record<string, string>> };

  readonly report?: () => Promise<{ readers: readonly OutputReader[] }>;
  readonly reporting?: () => Promise<{ reporting: Reporting }>;
  readonly select?: () => Promise<{ selector: Selector }>;
  readonly loosening?: () => Promise<{ table: LooseningTable }>;
  readonly scratch?: () => Promise<{ readonly scratch: ToolInCopy }>;
  readonly detect?: () => Promise<{ detector: Detector }>;
  readonly coverage?: () => Promise<{ collector: Collector }>;
}

/** How a package manager is told to run a script of package.json. */
export interface ScriptSyntax {
  /** The subcommands that are its own. Any other word names a script, with or without `run`. */
  readonly ownCommands: RegExp;
  /** Takes the folder of the package. */
  readonly folderFlags: string;
  /** Run the script in other packages: those that take a value, and those that take none. */
  readonly filterFlags: string;
  readonly recursiveFlags: string;
  /** It takes for itself every flag before `--`. */
  readonly keepsFlags?: boolean;
  /** A name that is no script is an installed program. */
  readonly runsPrograms?: boolean;
  /** Runs the shell text that follows it as it would run a script. */
  readonly inline?: string;
}

/** How a checker prints one problem. The groups are `file`, `line`, `code`, `message` and `warning`. */
export interface DiagnosticFormat {
  readonly line: RegExp;
  /** An earlier line that holds some of the groups. */
  readonly header?: RegExp;
  /** One header serves all the lines below it. */
  readonly isHeaderShared?: boolean;
}
