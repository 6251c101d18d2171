import { memoize } from "../../core/lazy.ts";
import type { ShellWord } from "../../shell/model.ts";
import type { Runner } from "../manifest.ts";
import type { Flags } from "./selector.ts";

export interface Flag {
  /** With its dashes. */
  readonly name: string;
  readonly values: readonly string[];
  /** The places of the words that spell it. */
  readonly places: readonly number[];
  /** It would take a word that was put after it. */
  readonly isOpen: boolean;
}

export interface ParsedFlags {
  readonly flags: readonly Flag[];
  readonly operands: readonly { readonly word: ShellWord; readonly at: number }[];
}

type Arity = keyof Flags;

/** Tells a runner's flags, their values and its operands apart. Undefined if there is any word of which it is not sure. */
export function parseFlags(
  args: readonly ShellWord[],
  runner: Runner,
  { stopsAtOperand = false } = {},
): ParsedFlags | undefined {
  const flags: Flag[] = [];
  const operands: ParsedFlags["operands"][number][] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at];
    // Some parsers give `true` and `false` to the switch before them, and some read `@file` as more arguments.
    if (!word?.isKnown || /^(?:true|false|@.*)$/.test(word.text)) return undefined;
    if (stopsAtOperand && word.text === "--") continue;
    const isSubcommand = operands.length === 0 && arities(runner).has(word.text);
    if (!word.text.startsWith("-") && !isSubcommand) {
      operands.push({ word, at });
      if (stopsAtOperand) break;
      continue;
    }
    const spelled = spell(word.text, arities(runner));
    const last = spelled?.at(-1);
    if (!spelled || !last) return undefined;
    const taken = wordsTaken(last.arity, last.value !== undefined, args.slice(at + 1));
    if (!taken) return undefined;
    const places = [at, ...taken.map((_, index) => at + 1 + index)];
    for (const { name, arity, value } of spelled) {
      const values = [
        ...(value === undefined ? [] : [value]),
        ...(name === last.name ? taken.map(({ text }) => text) : []),
      ];
      flags.push({ name, values, places, isOpen: arity === "lists" || (arity === "optional" && values.length === 0) });
    }
    at += taken.length;
  }
  return { flags, operands };
}

export function isAnyOf({ name }: Flag, names = ""): boolean {
  return names.split(" ").some((other) => plainName(other) === plainName(name));
}

/** The flags in one word: one, or several as in `-xvs`. */
function spell(
  word: string,
  known: ReadonlyMap<string, Arity>,
): { name: string; arity: Arity; value?: string }[] | undefined {
  const [name = "", value] = word.split(/=(.*)/s);
  const isNegated = name.startsWith("--no-") && known.get(plainName(name.replace("no-", ""))) === "switches";
  const arity = known.get(plainName(name)) ?? (isNegated ? "switches" : undefined);
  if (arity) return [{ name, arity, value }];
  const first = /^-\w./.test(word) ? known.get(word.slice(0, 2)) : undefined;
  if (!first) return undefined;
  if (first !== "switches") return [{ name: word.slice(0, 2), arity: first, value: word.slice(2) }];
  const rest = /^-\w\w/.test(word) ? spell(`-${word.slice(2)}`, known) : undefined;
  return rest && [{ name: word.slice(0, 2), arity: first }, ...rest];
}

function wordsTaken(arity: Arity, hasValue: boolean, next: readonly ShellWord[]): readonly ShellWord[] | undefined {
  if (arity === "switches" || (hasValue && arity !== "lists")) return [];
  const end = next.findIndex(({ text }) => text.startsWith("-"));
  const plain = next.slice(0, end === -1 ? undefined : end);
  const taken = arity === "lists" ? plain : plain.slice(0, 1);
  // The shell may make several words of a glob, and the flag would take only the first.
  const isSure = taken.every(({ isKnown, glob }) => isKnown && (!glob || arity === "lists"));
  return isSure && (taken.length > 0 || arity !== "values") ? taken : undefined;
}

const arities = memoize(({ flags, rewriteFlags }: Runner): Map<string, Arity> => {
  const lists = Object.entries({ ...flags, switches: `${flags?.switches ?? ""} ${rewriteFlags ?? ""}` });
  return new Map(
    lists.flatMap(([arity, names]) => (names.match(/\S+/g) ?? []).map((name) => [plainName(name), arity as Arity])),
  );
});

/** `--max-workers` and `--maxWorkers` are one flag. */
function plainName(name: string): string {
  return name.startsWith("--") ? `--${name.replaceAll("-", "").toLowerCase()}` : name;
}
