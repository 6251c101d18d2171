import { posix } from "node:path";
import { shellQuote } from "../../core/text.ts";
import type { Tree } from "../../core/tree.ts";
import { commandsIn } from "../commands.ts";
import type { ShellCommand } from "../model.ts";
import { type Call, callsOf } from "./calls.ts";
import { asPrefix, type Enforcement, type EntryPoint, type Step } from "./entry-point.ts";

/** Where a command is written. */
export interface Site {
  /** Empty for the command line that was given. */
  readonly path: string;
  /** The script or target that holds it. */
  readonly name: string;
  readonly line: number;
  readonly text: string;
}

/** A command that calls no script of the project. Its `env` includes that of its callers. */
export interface FollowedCommand extends ShellCommand {
  /** Where it runs: empty for the root, else it ends in a slash. */
  readonly folder: string;
  readonly enforcement: Enforcement;
  /** Where it is written, after the places that call it. */
  readonly trail: readonly Site[];
  /** What makes it less than enforced. */
  readonly blame?: Site;
}

export interface Visitor<T> {
  command(command: FollowedCommand): T[];
  /** Gets what was found in each script, the innermost first. */
  entryPoint?(entryPoint: EntryPoint, found: T[]): T[];
}

interface Caller extends Pick<FollowedCommand, "enforcement" | "trail" | "blame" | "env"> {}

const MAX_DEPTH = 8;

/** All that a command line runs from `folder`, in order, through package scripts, recipes and shell files. */
export function commandsRunBy(commandLine: string, folder: string, tree: Pick<Tree, "read">): FollowedCommand[] {
  const entryPoint = { name: "", title: commandLine, steps: [{ script: commandLine, line: 1, cwd: folder }] };
  return followCall({ path: "", entryPoint }, tree, { command: (command) => [command] });
}

export function followCall<T>(
  call: Call,
  tree: Pick<Tree, "read">,
  visitor: Visitor<T>,
  caller: Caller = { enforcement: "enforced", trail: [], env: {} },
): T[] {
  const { path, entryPoint, args = [] } = call;
  const { name } = entryPoint;
  const callsItself = caller.trail.some((site) => site.path === path && site.name === name);
  if (callsItself || caller.trail.length > MAX_DEPTH) return [];
  const found = entryPoint.steps.flatMap((step) => {
    const script = step.takesArguments ? [step.script, ...args.map(shellQuote)].join(" ") : step.script;
    return commandsIn(script, { flags: step.flags }).flatMap((command) => {
      const start = call.cwd ?? step.cwd ?? posix.dirname(path);
      const folder = asPrefix(start || ".", command.cwd ?? ".").replace(/^(?:\.\.\/)+|^\/.*/, "");
      const site = { path, name, line: step.line + command.line - 1, text: command.statement };
      const env = { ...caller.env, ...step.env, ...command.env };
      const here = { ...enforcementOf(command, step, call, site, caller), env, trail: [...caller.trail, site] };
      const calls = callsOf(command, folder, tree);
      if (calls.length === 0) return visitor.command({ ...command, ...here, folder });
      return calls.flatMap((inner) => followCall(inner, tree, visitor, here));
    });
  });
  return visitor.entryPoint?.(entryPoint, found) ?? found;
}

function enforcementOf(
  command: ShellCommand,
  step: Step,
  call: Call,
  site: Site,
  caller: Caller,
): Pick<FollowedCommand, "enforcement" | "blame"> {
  if (caller.enforcement !== "enforced") return { enforcement: caller.enforcement, blame: caller.blame };
  if (step.enforcement) return { enforcement: step.enforcement.is, blame: { ...site, text: step.enforcement.by } };
  // The cause may lie in another statement, such as an `exit 0` before or after.
  const blame = step.script.includes("\n") ? site : { ...site, text: step.script };
  if (command.runs === "never") return { enforcement: "disabled", blame };
  if (call.ignoresErrors) return { enforcement: "ignored", blame: caller.trail.at(-1) };
  return command.isFailureIgnored ? { enforcement: "ignored", blame } : { enforcement: "enforced" };
}
