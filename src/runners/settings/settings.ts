import { memoize } from "../../core/lazy.ts";
import { commandsIn } from "../../shell/commands.ts";
import { dottedKey, type Entry, OPERAND, plainKey } from "./entries.ts";
import type { Reading, Rule } from "./rules.ts";
import type { Tool } from "./tool.ts";

/** An entry that a rule gave a meaning. */
export interface Setting extends Reading {
  /** Equal for settings that govern the same thing. */
  readonly id: string;
  readonly rule: Rule;
  readonly entry: Entry;
}

/** The entries with their defaults, and with the flags that some of them hold spelled out. */
export function completeEntries(tool: Tool, entries: readonly Entry[]): Entry[] {
  const expanded = entries.flatMap((entry) => expand(tool, entry));
  return tool.complete?.(expanded) ?? expanded;
}

export function settingsOf(tool: Tool, entries: readonly Entry[]): Setting[] {
  const settings = completeEntries(tool, entries).flatMap((entry) => {
    const key = dottedKey(entry.keys);
    return tool.rules.flatMap((rule) => {
      const match = patternOf(rule).exec(key);
      if (!match) return [];
      // Every tool's minimum for line coverage gets the same id, so that it can move between tools.
      const names = match
        .slice(1)
        .filter((name) => name && !(rule.type === "floor" && /^(?:global|lines?)$/.test(name)));
      const family = rule.family ?? plainKey(rule.keys.split(" ")[0] ?? "");
      return rule
        .read(entry)
        .map((reading) => ({ ...reading, id: [family, ...names, reading.item].join(":"), rule, entry }));
    });
  });
  return numberFloors(settings);
}

/** Reads a command line as entries: `--max-warnings 0` is the same as `maxWarnings: 0`. */
export function flagEntries(tool: Tool, words: readonly string[]): Entry[] {
  const entries: Entry[] = [];
  let isDoubtful = false;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    if (!word.startsWith("-")) entries.push({ keys: [OPERAND], value: word, label: word, isDoubtful });
    isDoubtful = false;
    if (!/^--?\w/.test(word)) continue;
    const { name, attached, rule } = readFlag(tool, word);
    const next = words[at + 1];
    const takesNext =
      rule &&
      attached === undefined &&
      next !== undefined &&
      (rule.isSwitch ? /^(?:true|false)$/.test(next) : !/^--?[a-z]/i.test(next));
    if (takesNext) at++;
    entries.push({
      keys: name.split("."),
      value: takesNext ? next : (attached ?? true),
      label: takesNext ? `${word} ${next}` : word,
    });
    while (rule?.isGreedy && /^[^-]/.test(words[at + 1] ?? "")) {
      at++;
      entries.push({ keys: name.split("."), value: words[at], label: `${word} ${words[at]}` });
    }
    isDoubtful = !rule && attached === undefined && !tool.switches.includes(word.replace(/^(-\w)\w$/, "$1"));
  }
  return entries;
}

function readFlag(tool: Tool, word: string): { name: string; attached: string | undefined; rule: Rule | undefined } {
  const [, name = "", attached] = /^--?([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
  const spellings = [{ name, attached }];
  if (name.startsWith("no-")) spellings.push({ name: name.slice(3), attached: "false" });
  if (!word.startsWith("--")) spellings.push({ name: word.charAt(1), attached: word.slice(2) });
  const known = spellings.map((spelling) => ({ ...spelling, rule: ruleFor(tool, spelling.name.split(".")) }));
  return known.find(({ rule }) => rule) ?? { name, attached, rule: undefined };
}

function expand(tool: Tool, entry: Entry, depth = 0): Entry[] {
  const type = depth < 3 && entry.value !== undefined ? ruleFor(tool, entry.keys)?.type : undefined;
  if (type !== "arguments" && type !== "property") return [entry];
  const text = String(entry.value);
  const [name = "", ...value] = text.split("=");
  const inner: Entry[] =
    type === "property"
      ? [{ keys: name.split("."), value: value.length > 0 ? value.join("=") : true, label: entry.label }]
      : flagEntries(
          tool,
          commandsIn(`: ${text.replace(/(?:^|\s)#.*/g, "").replaceAll("\n", " ")}`)[0]?.words.slice(1) ?? [],
        );
  return inner.flatMap((each) => expand(tool, { ...each, path: entry.path }, depth + 1));
}

function ruleFor(tool: Tool, keys: readonly string[]): Rule | undefined {
  const key = dottedKey(keys);
  return tool.rules.find((rule) => patternOf(rule).test(key));
}

const patternOf = memoize(({ keys }: Rule): RegExp => {
  const parts: Record<string, string> = { "**.": "(?:.*\\.)?", "*": "([^.]+)", ".": "\\.", "[^.]+": "[^.]+" };
  const spellings = keys
    .split(" ")
    .map((key) => plainKey(key).replace(/\[\^\.\]\+|\*\*\.|[*.]/g, (part) => parts[part] ?? part));
  return new RegExp(`^(?:${spellings.join("|")})$`);
});

/** Several coverage minimums under one key are compared from the highest down. */
function numberFloors(settings: readonly Setting[]): Setting[] {
  const floors = settings.filter(({ rule }) => rule.type === "floor").sort((one, other) => other.rank - one.rank);
  const distinct = floors.filter(
    (floor, at) => floors.findIndex(({ id, rank }) => id === floor.id && Object.is(rank, floor.rank)) === at,
  );
  const numbered = distinct.map((floor, at) => ({
    ...floor,
    id: `${floor.id}#${distinct.slice(0, at).filter(({ id }) => id === floor.id).length}`,
  }));
  return [...settings.filter(({ rule }) => rule.type !== "floor"), ...numbered];
}
