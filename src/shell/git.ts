import { resolve } from "node:path";
import { type ShellCommand, type ShellWord, textsOf } from "./model.ts";

export interface GitCall {
  /** The subcommand. */
  readonly name: string;
  readonly args: readonly ShellWord[];
  readonly cwd: string | undefined;
  /** The values of `-c`. */
  readonly settings: readonly string[];
}

/** Reads git's own flags, up to its subcommand. */
export function gitCallOf(command: ShellCommand): GitCall {
  const words = textsOf(command.args);
  const settings: string[] = [];
  let { cwd } = command;
  let at = 0;
  for (; words[at]?.startsWith("-"); at++) {
    const [flag, value = ""] = words.slice(at);
    if (flag === "-c") settings.push(value);
    if (flag === "-C") cwd = cwd !== undefined && command.args[at + 1]?.isKnown ? resolve(cwd, value) : undefined;
    if (/^(?:-[cC]|--git-dir|--work-tree|--namespace)$/.test(flag ?? "")) at++;
  }
  return { name: words[at] ?? "", args: command.args.slice(at + 1), cwd, settings };
}
