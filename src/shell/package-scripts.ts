import { type ShellCommand, type ShellWord, textsOf } from "./model.ts";

export interface ScriptCall {
  /** The script's name. With pnpm, yarn and bun it may be a program instead. */
  readonly name: string;
  readonly args: readonly ShellWord[];
  /** Whether it runs in other packages, so that this package.json does not say what it does. */
  readonly isElsewhere: boolean;
}

const VALUE_FLAG = /^(?:-C|--dir|--prefix|--cwd|-F|--filter|-w|--workspace|workspace)$/;
const ELSEWHERE_FLAG = /^(?:-r|--recursive|--workspaces|-ws|--(?:dir|prefix|cwd|filter|workspace)=.*)$/;
const OWN_COMMAND =
  /^(?:i|install|add|remove|rm|uninstall|update|up|upgrade|link|pack|publish|version|audit|config|cache|ls|list|why|info|view|init|set|store|dedupe|outdated)$/;

/** The package script that an npm, pnpm, yarn or bun command runs. */
export function scriptCallOf({ program, args }: Pick<ShellCommand, "program" | "args">): ScriptCall | undefined {
  if (!/^(?:npm|pnpm|yarn|bun)$/.test(program)) return undefined;
  const words = textsOf(args);
  let at = 0;
  let isRun = false;
  for (; /^(?:-|run$|run-script$|exec$|workspace$)/.test(words[at] ?? ""); at++) {
    isRun ||= /^(?:run|exec)/.test(words[at] ?? "");
    if (VALUE_FLAG.test(words[at] ?? "")) at++;
  }
  const name = program === "npm" && words[at] === "t" ? "test" : words[at];
  const isBuiltIn =
    program === "npm" ? name !== "test" : OWN_COMMAND.test(name ?? "") || `${program} ${name}` === "bun test";
  if (name === undefined || (!isRun && isBuiltIn)) return undefined;
  const dashes = words.includes("--") ? words.indexOf("--") : words.length;
  // npm keeps for itself the flags before `--`.
  const isNpmFlag = (text: string, index: number): boolean => program === "npm" && index < dashes && text[0] === "-";
  return {
    name,
    args: args.filter(({ text }, index) => index > at && index !== dashes && !isNpmFlag(text, index)),
    isElsewhere: words
      .slice(0, program === "npm" ? dashes : at)
      .some((word) => VALUE_FLAG.test(word) || ELSEWHERE_FLAG.test(word)),
  };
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
