import type { Assignment, Command, Redirection } from "unbash";
import { type ShellCommand, type ShellRedirect, type ShellWord, textsOf } from "./model.ts";
import type { ShellState } from "./state.ts";
import { expandValue, expandWord, hereDocText, type WordScope } from "./words.ts";
import { unwrap } from "./wrappers.ts";

type SimpleCommand = Omit<ShellCommand, "runs" | "isFailureIgnored" | "isBackground" | "statement" | "line">;

export const SHELLS = /^(?:ba|z|da|k|a)?sh$/;

/** Expands one command's words and redirects. A bare assignment goes into `state`. */
export function readSimpleCommand(node: Command, state: ShellState, scope: WordScope): SimpleCommand {
  const env = { ...state.exported };
  for (const part of node.prefix) {
    if (part.type !== "Assignment") continue;
    const value = assignedValue(part, scope);
    env[part.name] = value.text;
    if (!node.name) state.variables.set(part.name, value);
  }
  const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((word): ShellWord[] => {
    if (word.type === "Word") return expandWord(word, scope);
    const value = assignedValue(word, scope);
    return [{ text: `${word.name}=${value.text}`, isKnown: value.isKnown }];
  });
  const { redirects, input } = readRedirects(node.redirects, scope);
  const inner = unwrap(words);
  const unset = [...state.unset, ...inner.unset];
  return { ...inner, words: textsOf(words), env: { ...env, ...inner.env }, unset, redirects, input, cwd: state.cwd };
}

export function readRedirects(
  nodes: readonly Redirection[],
  scope: WordScope,
): Pick<ShellCommand, "redirects" | "input"> {
  const redirects: ShellRedirect[] = [];
  let input: ShellWord | undefined;
  for (const redirect of nodes) {
    if (redirect.type === "HereDoc") input = hereDocText(redirect, scope);
    else if (redirect.target) {
      const target = expandValue(redirect.target, scope);
      const descriptor = redirect.descriptor?.type === "FileDescriptor" ? redirect.descriptor.value : undefined;
      if (redirect.type === "HereString") input = { ...target, text: `${target.text}\n` };
      else redirects.push({ operator: redirect.operator, descriptor, target });
    }
  }
  return { redirects, input };
}

/** The script that a command hands to a shell: by `-c`, by `eval` or on its input. */
export function scriptRunBy({ program, args, input, pipedFrom }: ShellCommand): string | undefined {
  if (program === "eval") return textsOf(args).join(" ");
  if (!SHELLS.test(program)) return undefined;
  const flag = args.findIndex(({ text }) => /^-[a-z]*c[a-z]*$/.test(text));
  if (flag !== -1) return args.slice(flag + 1).find(({ text }) => !text.startsWith("-"))?.text;
  if (args.some(({ text }) => !text.startsWith("-"))) return undefined;
  return input?.text ?? (pipedFrom?.program === "echo" ? textsOf(pipedFrom.args).join(" ") : undefined);
}

function assignedValue({ value, append, text }: Assignment, scope: WordScope): ShellWord {
  return value.type === "Word" && !append ? expandValue(value, scope) : { text, isKnown: false };
}
