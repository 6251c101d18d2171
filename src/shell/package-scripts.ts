import type { ScriptSyntax } from "../runners/manifest.ts";
import { runnerNamed } from "../runners/registry.ts";
import { type ShellCommand, type ShellWord, textsOf } from "./model.ts";

export interface ScriptCall {
  readonly syntax: ScriptSyntax;
  /** The script's name. With some package managers it may be a program instead. */
  readonly name: string;
  /** What the script gets. */
  readonly args: readonly ShellWord[];
  /** The package's folder, where a flag names one. */
  readonly folder?: string;
  /** Whether it runs in other packages, so that this package.json does not say what it does. */
  readonly isElsewhere: boolean;
  /** The package manager's flags that say neither of these. */
  readonly otherFlags: readonly string[];
}

/** The package script that a package manager's command runs. */
export function scriptCallOf({ program, args }: Pick<ShellCommand, "program" | "args">): ScriptCall | undefined {
  const syntax = runnerNamed(program)?.scripts;
  if (!syntax) return undefined;
  const words = textsOf(args);
  const passed: ShellWord[] = [];
  const otherFlags: string[] = [];
  let name: string | undefined;
  let folder: string | undefined;
  let [isRun, isElsewhere] = [false, false];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    if (name !== undefined && (word === "--" || !syntax.keepsFlags)) {
      passed.push(...args.slice(word === "--" ? at + 1 : at));
      break;
    }
    const [flag = "", attached] = word.split(/=(.*)/s);
    const isIn = (flags: string): boolean => flags.split(" ").includes(flag);
    if (isIn(syntax.folderFlags)) folder = attached ?? words[++at];
    else if (isIn(syntax.filterFlags) || isIn(syntax.recursiveFlags)) {
      isElsewhere = true;
      if (isIn(syntax.filterFlags) && attached === undefined) at++;
    } else if (word.startsWith("-")) otherFlags.push(word);
    else if (name !== undefined) passed.push(...args.slice(at, at + 1));
    else if (!isRun && /^(?:run|run-script|exec)$/.test(word)) isRun = true;
    else name = word;
  }
  if (name === undefined || (!isRun && syntax.ownCommands.test(name))) return undefined;
  return { syntax, name: name === "t" && !isRun ? "test" : name, args: passed, folder, isElsewhere, otherFlags };
}

/** The scripts of a package.json; none for a broken one. */
export function packageScripts(text: string | undefined): Map<string, string> {
  try {
    const scripts: [string, unknown][] = Object.entries(JSON.parse(text ?? "{}").scripts ?? {});
    return new Map(scripts.flatMap(([name, script]) => (typeof script === "string" ? [[name, script]] : [])));
  } catch {
    return new Map();
  }
}
