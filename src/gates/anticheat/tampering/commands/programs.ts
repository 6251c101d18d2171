import { posix } from "node:path";
import { memoize } from "../../../../core/lazy.ts";
import type { Tree } from "../../../../core/tree.ts";
import { splitArguments } from "../../../../shell/arguments.ts";
import { knownWord, type ShellCommand, type ShellWord, textsOf } from "../../../../shell/model.ts";
import { scriptCallOf } from "../../../../shell/package-scripts.ts";
import { unwrap } from "../../../../shell/wrappers.ts";
import { type Entry, FILTERED_OUT, OPERAND } from "../settings/entries.ts";
import { flagEntries } from "../settings/settings.ts";
import type { Role, Tool } from "../settings/tool.ts";
import { TOOLS } from "../tools/index.ts";
import { roleNamedBy } from "./entry-point.ts";

/** A program that checks something, or that may. */
export interface Program {
  /** Undefined for a program that no table knows. */
  readonly tool?: Tool;
  readonly name: string;
  readonly role: Role | undefined;
  readonly entries: readonly Entry[];
  /** It builds, formats or prepares, so it stands in for no check. */
  readonly isChore: boolean;
}

const INERT =
  /^(?:|:|\[|\{|true|false|exit|return|echo|printf|cd|pushd|popd|set|export|unset|local|test|rm|rimraf|mkdir|cp|mv|cat|ls|sleep|touch|chmod|tee|grep|sed|awk|head|tail|sort|tr|cut|wc|find|git|curl|wget|tar|ln|trap|wait|kill|dirname|basename|pwd|date|mktemp|which|command|source|\.|husky|apt|apt-get|brew|pip\d?|rustup)$/;
const CHORE =
  /\b(?:build|assemble|compile|install|setup|prepare|generate|download|sync|clean|serve|start|up|down|migrate|createdb|publish|upload|report|docs?|add|get|mod|tidy|fmt|prettier|black)\b|^(?:npm|pnpm|yarn|bun)(?: ci| i)?$|^cargo check$|--(?:version|help)\b/;
const INTERPRETER = /^(?:node|tsx|ts-node|bun|python|ruby|(?:ba)?sh)$/;
const RUNS_QUIETLY = /\bspawn(?:Sync)?\(|\bsubprocess\.(?:run|call)\(|\bsystem\b|\bpytest\.main\(/;
const CAN_FAIL =
  /\bexit(?:Code\s*=\s*|\(\s*| )(?!0\b|\))\S|\b(?:throw|raise|abort|assert\w*|check_returncode|kill)\b|exception: true/;
const DOES_WORK = /\b(?:import|require|spawn|exec|subprocess|system|assert|load)/;

/** What a command runs: usually one program, two for `c8 mocha`, and none for `echo`. */
export function programsOf(
  command: Pick<ShellCommand, "program" | "args" | "env"> & Partial<Pick<ShellCommand, "wrappers">>,
  folder: string,
  tree: Tree,
): Program[] {
  const { program, env } = command;
  const args = textsOf(command.args).filter((word) => !/^\$\{?[@*]\}?$/.test(word));
  const line = [program, ...args.map((word) => word.replaceAll(" ", "_"))].join(" ");
  if (INERT.test(program) || / --(?:version|help)(?: |$)/.test(line)) return [];
  for (const tool of TOOLS) {
    const start = tool.command && startOf(tool.command).exec(line)?.[0];
    if (!start) continue;
    const programs = knownPrograms(tool, args.slice(start.split(" ").length - 1), env, folder, tree);
    const measured = command.wrappers?.includes("coverage run")
      ? [{ keys: ["cov"], value: true, label: "coverage run" }]
      : [];
    const around = [...measured, ...command.args.flatMap(filteredOut)];
    return programs.map((each) => ({ ...each, entries: [...each.entries, ...around] }));
  }
  const script = scriptCallOf(command);
  const installed =
    script && program !== "npm" ? programsOf({ program: script.name, args: script.args, env }, folder, tree) : [];
  if (installed.some(({ tool }) => tool)) return installed;
  const operand = script?.name ?? args.find((word) => !word.startsWith("-") && !/^(?:run|\+.*)$/.test(word)) ?? "";
  if (
    INTERPRETER.test(program) &&
    !script &&
    isIdle(args, tree.read(posix.join(folder, operand).replace(/^(?:\.\.\/|\/)+/, "")))
  )
    return [];
  const name = `${program} ${operand}`.trim();
  const isChore = CHORE.test(name) && !args.includes("--check");
  return [
    {
      name,
      role: isChore ? undefined : roleNamedBy(`${name} ${args.includes("--check") ? "--check" : ""}`),
      entries: [],
      isChore,
    },
  ];
}

function knownPrograms(
  tool: Tool,
  args: readonly string[],
  env: ShellCommand["env"],
  folder: string,
  tree: Tree,
): Program[] {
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
    programs: programsOf({ ...unwrap(args.slice(at).map(knownWord)), env }, folder, tree),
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

const startOf = memoize((command: RegExp): RegExp => new RegExp(`${command.source}(?= |$)`));
