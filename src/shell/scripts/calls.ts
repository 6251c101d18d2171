import { posix } from "node:path";
import type { Tree } from "../../core/tree.ts";
import { RUNNERS } from "../../runners/registry.ts";
import { splitArguments } from "../arguments.ts";
import { type ShellCommand, textsOf } from "../model.ts";
import { scriptCallOf } from "../package-scripts.ts";
import { SHELLS } from "../simple-command.ts";
import { asPrefix, type EntryPoint } from "./entry-point.ts";
import { entryPointsIn } from "./sources.ts";

export interface Call {
  readonly path: string;
  readonly entryPoint: EntryPoint;
  /** What the caller adds to the script. */
  readonly args?: readonly string[];
  /** For a script file, which runs where its caller stands. */
  readonly cwd?: string;
  readonly ignoresErrors?: boolean;
}

const RECIPE_FILES: Readonly<Record<string, readonly string[]>> = {
  make: ["GNUmakefile", "makefile", "Makefile"],
  just: ["justfile", "Justfile", ".justfile"],
};

/** The project's own scripts and targets that a command runs. None for anything else. */
export function callsOf(command: ShellCommand, folder: string, tree: Pick<Tree, "read">): Call[] {
  const { program, programPath, args } = command;
  const inFile = (path: string, matches: (name: string) => boolean): Call[] =>
    (entryPointsIn(tree, path) ?? []).filter(({ name }) => matches(name)).map((entryPoint) => ({ path, entryPoint }));

  const script = scriptCallOf(command);
  if (script?.isElsewhere) return [];
  if (script) {
    const manifest = `${asPrefix(folder || ".", script.folder ?? "")}package.json`;
    return inFile(manifest, scriptMatcher(script.name)).map((call) => ({ ...call, args: textsOf(script.args) }));
  }
  const prefix = RUNNERS.find(({ command, scriptPrefix }) => scriptPrefix && command?.test(program))?.scriptPrefix;
  if (prefix)
    return textsOf(args).flatMap((word) => inFile(`${folder}package.json`, scriptMatcher(word.replace(prefix, ""))));
  if (program === "make" || program === "just") {
    const { operands, flags, has } = splitArguments(args, "-C -f");
    const targets = textsOf(operands).filter((word) => !/=|^\d+$/.test(word));
    const paths = (flags.has("-f") ? [flags.get("-f")] : (RECIPE_FILES[program] ?? [])).map(
      (name) => asPrefix(folder || ".", flags.get("-C") ?? "") + name,
    );
    const calls = paths.flatMap((path) =>
      inFile(path, (name) => (targets.length > 0 ? targets.includes(name) : !name.startsWith("."))),
    );
    return calls
      .slice(0, targets.length > 0 ? undefined : 1)
      .map((call) => ({ ...call, ignoresErrors: has("-i --ignore-errors") }));
  }
  const file =
    SHELLS.test(program) || program === "source" || program === "."
      ? textsOf(splitArguments(args, "-o").operands)[0]
      : programPath;
  if (file === undefined || (file === programPath && !file.includes("/"))) return [];
  return inFile(posix.join(folder, file), () => true).map((call) => ({ ...call, cwd: folder }));
}

/** A script's name, a glob as npm-run-all takes it, or a /pattern/ as pnpm does. */
function scriptMatcher(pattern: string): (name: string) => boolean {
  if (!/\*|^\/.*\/$/.test(pattern)) return (name): boolean => name === pattern;
  try {
    const regex = new RegExp(pattern.startsWith("/") ? pattern.slice(1, -1) : `^${pattern.replace(/\*+/g, ".*")}$`);
    return (name): boolean => regex.test(name);
  } catch {
    return (): boolean => false;
  }
}
