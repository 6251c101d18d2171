import { RUNNERS } from "../runners/registry.ts";
import type { ShellCommand, ShellWord } from "./model.ts";

/** Programs that run the rest of their arguments, each with its flags that take a value. */
const WRAPPERS = new Map(
  Object.entries<string>({
    env: "-u --unset -C --chdir",
    sudo: "-u -g -h -p -C -D --user",
    doas: "-u",
    command: "",
    builtin: "",
    exec: "-a",
    nice: "-n",
    nohup: "",
    setsid: "",
    stdbuf: "-i -o -e",
    time: "-f -o",
    timeout: "-s -k --signal --kill-after",
    xargs: "-I -n -P -L -d -s -E -a",
    "xvfb-run": "-s -n --server-args",
    "cross-env": "",
    dotenv: "-e -v -c",
    "pipx run": "--spec",
    "python -m": "",
    ...Object.assign({}, ...RUNNERS.map(({ wrappers }) => wrappers)),
  }).map(([name, flags]) => [name, flags.split(" ")]),
);

type Unwrapped = Pick<ShellCommand, "program" | "programPath" | "args" | "wrappers" | "env" | "unset">;

/** Finds the program that a command really runs, and what its wrappers do to the environment. */
export function unwrap(words: readonly ShellWord[]): Unwrapped {
  const wrappers: string[] = [];
  const env: Record<string, string> = {};
  const unset: string[] = [];
  let at = 0;
  const textAt = (index: number): string => words[index]?.text ?? "";
  for (;;) {
    const name = programName(textAt(at));
    const wrapper = [`${name} ${textAt(at + 1)}`, name].find((candidate) => WRAPPERS.has(candidate));
    // `command -v rm` only looks the program up.
    if (!wrapper || (wrapper === "command" && /^-[vV]$/.test(textAt(at + 1)))) break;
    wrappers.push(wrapper);
    at += wrapper.split(" ").length;
    for (; /^(?:-|\w+=)/.test(textAt(at)); at++) {
      const word = textAt(at);
      const [, variable, value = ""] = /^(\w+)=(.*)/s.exec(word) ?? [];
      if (variable) env[variable] = value;
      if (wrapper === "env") unset.push(...unsetBy(word, textAt(at + 1)));
      if (WRAPPERS.get(wrapper)?.includes(word)) at++;
    }
    if (wrapper === "timeout") at++;
  }
  return { program: programName(textAt(at)), programPath: textAt(at), args: words.slice(at + 1), wrappers, env, unset };
}

/** `./node_modules/.bin/jest.cmd` and `jest@29` are both `jest`. */
export function programName(word: string): string {
  return word
    .replace(/^.*[\\/]/s, "")
    .replace(/(?<=.)@[^@]*$|\.(?:exe|cmd|bat)$/i, "")
    .replace(/^(?:python[\d.]*|py|pypy3?)$/, "python");
}

function unsetBy(flag: string, next: string): string[] {
  if (/^(?:-|-i|--ignore-environment)$/.test(flag)) return ["*"];
  const match = /^(?:-u|--unset=?)(\w*)$/.exec(flag);
  return match ? [match[1] || next] : [];
}
