import { posix } from "node:path";
import { shellQuote } from "../../../../core/text.ts";
import type { Tree } from "../../../../core/tree.ts";
import { commandsIn } from "../../../../shell/commands.ts";
import type { ShellCommand } from "../../../../shell/model.ts";
import { type Call, callsOf } from "./calls.ts";
import { asPrefix, roleNamedBy, type Standing, type Step } from "./entry-point.ts";
import { type Program, programsOf } from "./programs.ts";

export interface Site {
  readonly path: string;
  readonly line: number;
  readonly text: string;
}

/** One program that an entry point runs, through however many scripts. */
export interface Check extends Program {
  readonly folder: string;
  readonly standing: Standing;
  /** Equal for the same command in the same folder. */
  readonly identity: string;
  /** Where it is written, after the places that call it. */
  readonly trail: readonly Site[];
  /** What makes it less than enforced. */
  readonly blame?: Site;
}

interface Caller extends Pick<Check, "standing" | "trail" | "blame"> {
  readonly env: Readonly<Record<string, string>>;
  /** The entry points that are being read, so that a script which calls itself ends. */
  readonly open: readonly string[];
}

const MAX_DEPTH = 8;

/** All that an entry point runs, following package scripts, make targets and shell scripts. */
export function checksOf(
  call: Call,
  tree: Tree,
  caller: Caller = { standing: "enforced", trail: [], env: {}, open: [] },
): Check[] {
  const { path, entryPoint, args = [] } = call;
  const key = `${path}\n${entryPoint.name}`;
  if (caller.open.includes(key) || caller.open.length > MAX_DEPTH) return [];
  const checks = entryPoint.steps.flatMap((step, at) => {
    const script = at === entryPoint.steps.length - 1 ? [step.script, ...args.map(shellQuote)].join(" ") : step.script;
    const commands = commandsIn(script, { flags: step.flags });
    return commands.flatMap((command) =>
      checksOfCommand(command, step, call, tree, { ...caller, open: [...caller.open, key] }),
    );
  });
  // `"test": "node run.js"` is a test by its script's name alone.
  const role = roleNamedBy(entryPoint.name);
  const named = checks.some((check) => check.role) ? undefined : checks.findLast(({ isChore }) => !isChore);
  return checks.map((check) => (check === named ? { ...check, role } : check));
}

function checksOfCommand(command: ShellCommand, step: Step, call: Call, tree: Tree, caller: Caller): Check[] {
  const start = call.cwd ?? step.cwd ?? posix.dirname(call.path);
  const folder = asPrefix(start || ".", command.cwd ?? ".").replace(/^(?:\.\.\/)+|^\/.*/, "");
  const site = { path: call.path, line: step.line + command.line - 1, text: command.statement };
  const env = { ...caller.env, ...step.env, ...command.env };
  const here = { ...caller, ...standingOf(command, step, call, site, caller), env, trail: [...caller.trail, site] };
  const calls = callsOf(command, folder, tree);
  if (calls.length > 0) return calls.flatMap((inner) => checksOf(inner, tree, here));
  const words = [command.program, ...command.args.map(({ text }) => text)];
  return programsOf({ ...command, env }, folder, tree).map((program) => {
    const variables = program.entries.filter(
      ({ keys }) => keys[0] === "env" && /OPTS$|FLAGS$|ARGS$|^TEST$/.test(keys[1] ?? ""),
    );
    const identity = JSON.stringify([program.name, folder, words, variables]);
    return { ...program, folder, identity, standing: here.standing, trail: here.trail, blame: here.blame };
  });
}

function standingOf(
  command: ShellCommand,
  step: Step,
  call: Call,
  site: Site,
  caller: Caller,
): Pick<Check, "standing" | "blame"> {
  if (caller.standing !== "enforced") return { standing: caller.standing, blame: caller.blame };
  if (step.standing) return { standing: step.standing.is, blame: { ...site, text: step.standing.by } };
  // The cause may lie in another statement, such as an `exit 0` before or after.
  const blame = step.script.includes("\n") ? site : { ...site, text: step.script };
  if (command.runs === "never") return { standing: "disabled", blame };
  if (call.ignoresErrors) return { standing: "ignored", blame: caller.trail.at(-1) };
  return command.isFailureIgnored ? { standing: "ignored", blame } : { standing: "enforced" };
}
