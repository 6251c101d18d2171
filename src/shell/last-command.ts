import { parse } from "unbash";
import { shellQuote } from "../core/text.ts";
import { commandsIn } from "./commands.ts";
import type { ShellCommand } from "./model.ts";

/** The command that ends a line, and how to write the line anew with other words. */
export interface LastCommand {
  readonly command: ShellCommand;
  /** The line up to the command, with its `&&`. */
  readonly before: string;
  /** The command's last `count` words, as they were typed. */
  typedWords(count: number): string[];
  /** The line without those words. */
  without(count: number): string;
}

/** Only of a line that is one simple command, or several joined by `&&`, and in which an appended word is an argument. */
export function lastCommandOf(commandLine: string): LastCommand | undefined {
  const line = commandLine.trim();
  // cmd.exe gives these characters other meanings.
  if (process.platform === "win32" && /['\\%^]/.test(line)) return undefined;
  const { commands: statements, errors } = parse(line);
  const chain = statements.length === 1 && !errors?.length ? statements[0]?.command : undefined;
  const node =
    chain?.type === "AndOr" && chain.operators.every((each) => each === "&&") ? chain.commands.at(-1) : chain;
  if (node?.type !== "Command" || !node.name || node.redirects.length > 0 || node.end !== line.length) return undefined;
  const words = [node.name, ...node.args];
  const command = commandsIn(line).at(-1);
  // An inner shell, a brace or a variable makes other words than those that were typed.
  const isAsTyped =
    command?.words.length === words.length &&
    words.every((word, at) => (word.type === "Word" ? word.value : word.text) === command.words[at]);
  if (!command || !isAsTyped || command.cwd === undefined || command.wrappers.includes("xargs")) return undefined;
  return {
    command,
    before: line.slice(0, node.pos),
    typedWords: (count): string[] => words.slice(words.length - count).map(({ pos, end }) => line.slice(pos, end)),
    without: (count): string => line.slice(0, words[words.length - count]?.pos).trimEnd(),
  };
}

/** Quotes a word for the shell that runs commands here. */
export function quoteForShell(word: string): string {
  if (process.platform !== "win32") return shellQuote(word);
  return /^[\w./=-]+$/.test(word) ? word : `"${word}"`;
}
