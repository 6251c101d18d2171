import { memoize } from "../core/lazy.ts";
import { type ShellCommand, type ShellWord, textsOf } from "../shell/model.ts";
import { scriptCallOf } from "../shell/package-scripts.ts";
import { programName } from "../shell/wrappers.ts";
import type { Runner } from "./manifest.ts";
import { RUNNERS } from "./registry.ts";

export interface Match {
  readonly runner: Runner;
  /** The words after those that name the runner. */
  readonly args: readonly ShellWord[];
  /** For the patterns of a manifest: the program and its arguments, with a space after each. */
  readonly line: string;
}

/** The runners that one command starts: none, one, or two as `rake test` does. */
export function runnersOf(command: Pick<ShellCommand, "program" | "args">): Match[] {
  const call = scriptCallOf(command);
  const isProgram = call?.syntax.runsPrograms && !call.isElsewhere && !call.folder;
  const installed = isProgram ? runnersOf({ program: programName(call.name), args: call.args }) : [];
  if (installed.length > 0) return installed;
  const line = commandLineOf(command.program, textsOf(command.args));
  return RUNNERS.flatMap((runner) => {
    const start = startOf(runner, line);
    return start === undefined ? [] : [{ runner, args: command.args.slice(start), line: `${line} ` }];
  });
}

/** One word stays one word, whatever it holds. */
export function commandLineOf(program: string, args: readonly string[]): string {
  return [program, ...args].map((word) => word.replace(/\s/g, "_")).join(" ");
}

/** How many of the line's arguments belong to the runner's name. Undefined when the line does not start it. */
export function startOf({ command }: Pick<Runner, "command">, line: string): number | undefined {
  const start = command && wholeWords(command).exec(line)?.[0];
  return start ? start.split(" ").length - 1 : undefined;
}

const wholeWords = memoize((command: RegExp): RegExp => new RegExp(`${command.source}(?= |$)`));
