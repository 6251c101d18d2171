import { posix } from "node:path";
import type { Tree } from "../../../../core/tree.ts";
import { commandLineOf, runnersOf, startOf } from "../../../../runners/match.ts";
import { roleNamedBy } from "../../../../runners/names.ts";
import { type Entry, FILTERED_OUT, OPERAND } from "../../../../runners/settings/entries.ts";
import { flagEntries } from "../../../../runners/settings/settings.ts";
import type { Role, Tool } from "../../../../runners/settings/tool.ts";
import { splitArguments } from "../../../../shell/arguments.ts";
import { isInert } from "../../../../shell/inert.ts";
import { knownWord, type ShellCommand, type ShellWord, textsOf } from "../../../../shell/model.ts";
import { scriptCallOf } from "../../../../shell/package-scripts.ts";
import { unwrap } from "../../../../shell/wrappers.ts";

/** A program that checks something, or that may. */
export interface Program {
  /** Undefined for a program that no table knows. */
  readonly tool?: Tool;
  readonly name: string;
  readonly role: Role | undefined;
  readonly entries: readonly Entry[];
  /** It builds, formats or prepares, so it cannot replace a check. */
  readonly isChore: boolean;
}

interface Place {
  readonly folder: string;
  readonly tree: Tree;
  readonly tools: readonly Tool[];
}

const CHORE =
  /\b(?:build|assemble|compile|install|setup|prepare|generate|download|sync|clean|serve|start|up|down|migrate|createdb|publish|upload|report|docs?|add|get|mod|tidy|fmt|black)\b|--(?:version|help)\b/;
const INTERPRETER = /^(?:node|tsx|ts-node|python|ruby|(?:ba)?sh)$/;
const RUNS_QUIETLY = /\bspawn(?:Sync)?\(|\bsubprocess\.(?:run|call)\(|\bsystem\b|test\.main\(/;
const CAN_FAIL =
  /\bexit(?:Code\s*=\s*|\(\s*| )(?!0\b|\))\S|\b(?:throw|raise|abort|assert\w*|check_returncode|kill)\b|exception: true/;
const DOES_WORK = /\b(?:import|require|spawn|exec|subprocess|system|assert|load)/;

/** What a command runs: usually one program, two for `c8 mocha`, and none for `echo`. */
export function programsOf(
  command: Pick<ShellCommand, "program" | "args" | "env"> & Partial<Pick<ShellCommand, "wrappers">>,
  place: Place,
): Program[] {
  const { program, env } = command;
  const args = textsOf(command.args).filter((word) => !/^\$\{?[@*]\}?$/.test(word));
  const line = commandLineOf(program, args);
  if (isInert(command) || / --(?:version|help)(?: |$)/.test(line)) return [];
  for (const tool of place.tools) {
    const start = startOf(tool, line);
    if (start === undefined) continue;
    const programs = knownPrograms(tool, args.slice(start), env, place);
    const measured = command.wrappers?.includes("coverage run")
      ? [{ keys: ["cov"], value: true, label: "coverage run" }]
      : [];
    const around = [...measured, ...command.args.flatMap(filteredOut)];
    return programs.map((each) => ({ ...each, entries: [...each.entries, ...around] }));
  }
  const script = scriptCallOf(command);
  const installed = script?.syntax.runsPrograms
    ? programsOf({ program: script.name, args: script.args, env }, place)
    : [];
  if (installed.some(({ tool }) => tool)) return installed;
  const operand = script?.name ?? args.find((word) => !word.startsWith("-") && !/^(?:run|\+.*)$/.test(word)) ?? "";
  if (
    INTERPRETER.test(program) &&
    !script &&
    isIdle(args, place.tree.read(posix.join(place.folder, operand).replace(/^(?:\.\.\/|\/)+/, "")))
  )
    return [];
  const name = `${program} ${operand}`.trim();
  const isInstall = /^(?:|ci|i)$/.test(operand) && runnersOf(command).some(({ runner }) => runner.scripts);
  const isChore =
    (isInstall ||
      CHORE.test(name) ||
      runnersOf(command).some(({ runner }) => runner.role === "format" || runner.role === "build")) &&
    !args.includes("--check");
  return [
    {
      name,
      role: isChore ? undefined : roleNamedBy(`${name} ${args.includes("--check") ? "--check" : ""}`),
      entries: [],
      isChore,
    },
  ];
}

function knownPrograms(tool: Tool, args: readonly string[], env: ShellCommand["env"], place: Place): Program[] {
  const flags = flagEntries(tool, args);
  const variables = Object.entries(env).map(([name, value]) => ({
    keys: ["env", name],
    value,
    label: `${name}=${value}`,
  }));
  const own = { tool, name: tool.name, role: tool.role, entries: [...variables, ...flags], isChore: false };
  if (!tool.wraps) return [own];
  const tails = flags.filter(({ keys }) => keys[0] === OPERAND).map(({ value }) => args.indexOf(String(value)));
  const wrapped = tails.map((at) => ({
    at,
    programs: programsOf({ ...unwrap(args.slice(at).map(knownWord)), env }, place),
  }));
  const { at = args.length, programs = [] } =
    wrapped.find((each) => each.programs.some(({ role }) => role)) ?? wrapped.at(-1) ?? {};
  const entries = flagEntries(tool, args.slice(0, at));
  return [{ ...own, entries }, ...programs];
}

function filteredOut({ outputOf }: ShellWord): Entry[] {
  const { operands, has } = splitArguments(outputOf?.program === "grep" ? outputOf.args : []);
  return has("-v")
    ? textsOf(operands).map((value) => ({ keys: [FILTERED_OUT], value, label: `grep -v ${value}` }))
    : [];
}

/** Whether an interpreter is given nothing that could fail, as in `node -e 0` or a wrapper that drops the status. */
function isIdle(args: readonly string[], file: string | undefined): boolean {
  const code = /^-[ecp]$|^--eval$/.test(args[0] ?? "") ? (args[1] ?? "").replace(/import (?:sys|os)/, "") : file;
  if (code === undefined) return false;
  return (code.length < 300 && !DOES_WORK.test(code)) || (code.length < 1500 && dropsStatus(code));
}

function dropsStatus(code: string): boolean {
  const isCaught = /\bexec(?:File)?Sync\(|\bcheck(?:_call|=True)/.test(code)
    ? /\b(?:catch|except)\b/.test(code)
    : RUNS_QUIETLY.test(code);
  return isCaught && !CAN_FAIL.test(code);
}
