import { posix } from "node:path";
import { knownWord, type ShellCommand, type ShellWord, textsOf } from "./model.ts";

/** What one shell remembers from command to command. A subshell works on a copy. */
export interface ShellState {
  cwd: string | undefined;
  previousCwd: string | undefined;
  variables: Map<string, ShellWord>;
  exported: Record<string, string>;
  unset: string[];
  stopsOnError: boolean;
  pipefail: boolean;
  hasExited: boolean;
  /** A trap turns every ending into a success. */
  isFailureTrapped?: boolean;
}

export function copyState(state: ShellState): ShellState {
  return { ...state, variables: new Map(state.variables), exported: { ...state.exported }, unset: [...state.unset] };
}

/** Follows the built-ins that change what later commands mean. */
export function applyBuiltin(command: ShellCommand, state: ShellState): void {
  const args = textsOf(command.args);
  switch (command.program) {
    case "cd":
    case "pushd":
    case "popd": {
      const target = command.args.find(({ text }) => !/^-./.test(text)) ?? state.variables.get("HOME");
      const goesBack = command.program === "popd" || target?.text === "-";
      [state.previousCwd, state.cwd] = [state.cwd, goesBack ? state.previousCwd : enter(state.cwd, target)];
      return;
    }
    case "export":
    case "local":
    case "declare":
    case "readonly":
      if (args.includes("-n")) state.unset.push(...args);
      for (const word of command.args) declare(word, state, command.program === "export");
      return;
    case "unset":
      state.unset.push(...args);
      for (const name of args) state.variables.delete(name);
      return;
    case "read":
      for (const name of args) state.variables.delete(name);
      return;
    case "set":
      applyOptions(args, state);
      return;
    case "trap":
      state.isFailureTrapped ||=
        /^(?:[^?]*[;&]\s*)?exit 0$/.test(args[0] ?? "") && args.some((name) => /^(?:EXIT|ERR|0)$/.test(name));
      return;
    case "exit":
    case "return":
      state.hasExited ||= command.runs === "always" && command.statement.startsWith(command.program);
  }
}

/** Reads options such as `-euo pipefail`, of `set` or of a shell's own command line. */
export function applyOptions(args: readonly string[], state: ShellState): void {
  args.forEach((arg, at) => {
    if (!/^[-+][a-zA-Z]+$/.test(arg)) return;
    const option = arg.endsWith("o") ? args[at + 1] : undefined;
    if (arg.includes("e") || option === "errexit") state.stopsOnError = arg.startsWith("-");
    if (option === "pipefail") state.pipefail = arg.startsWith("-");
  });
}

function enter(cwd: string | undefined, target: ShellWord | undefined): string | undefined {
  if (!target?.isKnown || target.glob) return undefined;
  if (/^(?:\/|[a-z]:[\\/])/i.test(target.text)) return target.text;
  return cwd === undefined ? undefined : posix.join(cwd, target.text);
}

function declare(word: ShellWord, state: ShellState, isExported: boolean): void {
  const [, name, value] = /^(\w+)=(.*)/s.exec(word.text) ?? [];
  if (name === undefined || value === undefined) return;
  state.variables.set(name, { ...knownWord(value), isKnown: word.isKnown });
  if (isExported) state.exported[name] = value;
}
