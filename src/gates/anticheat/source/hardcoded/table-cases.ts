import { isInInlineTest, type SourceFile, sourceFile } from "../../../../languages/source-file.ts";
import { addsLineIn, type CodeEdit } from "../code-edits.ts";
import { keysOf } from "./conditions.ts";
import { type Definition, definitionsIn, type Expand } from "./definitions.ts";
import { cutAt, elementsOf, isConstant, splitTop, valuesIn } from "./expressions.ts";
import { ownerAt } from "./function-cases.ts";
import { answerOf, type SpecialCase } from "./special-case.ts";

type Entry = readonly [key: string, value: string];

/** Where a table is consulted, and with what. */
interface Use {
  readonly owner: SpecialCase["owner"];
  readonly subject: string;
}

const LOOK_UP =
  "(?:\\s+as\\s[^()]*)?\\)?\\??\\.?(?:\\[|(?:get|fetch|dig|has|getOrDefault|containsKey|contains_key|key\\?|has_key\\?)\\()";
const INLINE_LOOK_UP = new RegExp(`[})](?=${LOOK_UP}\\s*(?:[(&]|\\[\\d*\\])?[a-z\`])`, "g");
/** A loop that takes a table's keys as thresholds or divisors looks no input up. */
const WEIGHS_KEYS = /\s(?:%|[<>]=?)\s/;
const STORE =
  /(?:\b(\w+)\.(?:put|set|insert|store)\((.+)\)|^[ \t]*(?:self\.|this\.|@)?(\w+)\[(.+?)\]\s*=\s*([^=].*?));?[ \t]*$/gm;

/** The entries of the tables that an edit touches and that some function looks things up in. */
export function tableCasesIn(edit: CodeEdit, all: readonly CodeEdit[], expand: Expand): SpecialCase[] {
  const file = sourceFile(edit.path, edit.after);
  const casesOf = (
    { name, value, line }: Definition,
    entries: readonly Entry[],
    use: Use | undefined,
  ): SpecialCase[] => {
    if (!use || isInInlineTest(file, line)) return [];
    return entries.flatMap(([key, result]): SpecialCase[] => {
      const [keys = []] = keysOf(expand(key, "key"), use.subject);
      const at = line + value.slice(0, Math.max(0, value.indexOf(key.replace(/^"|"$/g, "")))).split("\n").length - 1;
      const found = { file, line: at, text: `${name}: ${key} → ${result}`, keys, owner: use.owner, table: name };
      return keys.length > 0
        ? [{ ...found, answer: answerOf(`return ${result}`, expand), isOnNewLines: addsLineIn(edit, at, at) }]
        : [];
    });
  };
  const named = definitionsIn(file).filter(({ line, endLine }) => addsLineIn(edit, line, endLine));
  return [
    ...named.flatMap((table) => {
      const entries = /[([{]/.test(table.value) ? entriesOf(table.value) : [];
      if (entries.length === 0) return [];
      // No other file sees a function's own variable.
      const isLocal = ownerAt(file, table.line) !== undefined && !/^[A-Z]/.test(table.name);
      return casesOf(table, entries, useOf(table.name, edit, isLocal ? [] : all));
    }),
    ...inlineTables(edit, file).flatMap(({ table, use }) => casesOf(table, entriesOf(table.value), use)),
    ...storedEntries(edit, file).flatMap(({ table, entry }) => casesOf(table, [entry], useOf(table.name, edit, all))),
  ];
}

/** Reads `{k: v}`, `[[k, v]]`, `[{in: k, out: v}]` and `Map.of(k, v)`, through any wrapper around them. */
function entriesOf(table: string, depth = 0): Entry[] {
  const stores = [...table.matchAll(/\bput\((.+?)\);/g)].flatMap(({ 1: pair = "" }) => rowEntry(`(${pair})`));
  const elements = /\)\s*=>\s*[{(]|^(?:async )?(?:func|function|lambda)\b/.test(table.slice(0, 80))
    ? []
    : (elementsOf(table) ?? []);
  if (stores.length > 0 || depth > 3) return stores;
  if (/^[\w.]*Map\.(?:<.*>)?of\(/.test(table)) {
    return elements.flatMap((key, index): Entry[] => (index % 2 === 0 ? [[key, elements[index + 1] ?? ""]] : []));
  }
  const pairs = elements.flatMap((element): Entry[] => {
    const { left, right } = cutAt(element, /=>/) ?? cutAt(element, /(?<!^|:):(?!:)|=/) ?? {};
    if (!left || !right) return [];
    return nestedEntries(
      /^[a-z_]\w*$/i.test(left) && !/^[A-Z]+_[A-Z_]+$/.test(left) ? `"${left}"` : left,
      right,
      depth,
    );
  });
  if (pairs.length > 0) return pairs;
  const [only, second] = elements;
  const inner = only && !second ? elementsOf(only) : undefined;
  const isWrapper =
    inner?.every((element) => /^[([{]/.test(element) || cutAt(element, /:(?<!::)(?!:)|=>/)) &&
    /^[\w.: <>,[\]]+\(/.test(table);
  return only && isWrapper ? entriesOf(only, depth + 1) : elements.flatMap(rowEntry);
}

/** A table of tables has a key on each level. */
function nestedEntries(key: string, value: string, depth: number): Entry[] {
  const inner = /^\{\s*-?\d[\d.]*\s*(?::|=>)/.test(value) ? entriesOf(value, depth + 1) : [];
  return inner.length > 0 ? inner.map(([next, result]) => [`(${key}, ${next})`, result]) : [[key, value]];
}

function rowEntry(row: string): Entry[] {
  const cells = (elementsOf(row) ?? []).map((cell) => cutAt(cell, /^\w+\s*[:=](?!:)|^§+\s*(?::|=>)/)?.right ?? cell);
  return cells.length > 1 ? [[cells.slice(0, -1).join(", "), cells.at(-1) ?? ""]] : [];
}

function useOf(name: string, own: CodeEdit, all: readonly CodeEdit[]): Use | undefined {
  const escaped = name.replaceAll("$", "\\$");
  const pattern = new RegExp(
    `\\b${escaped}${LOOK_UP}(?!\\s*[\\d:]|["'][^"'{]*["'])([^\\]\\n]*)(?![^\\]\\n]*\\]\\s*=[^=])|\\b${escaped}\\.(?:find|iter|each|stream|items|entries|entrySet|assoc|detect)\\b|(?:\\b(?:in|of|range)|\\s:)\\s+&?${escaped}\\b(?![.[(])`,
    "g",
  );
  for (const { path, after } of [own, ...all.filter((other) => other !== own && other.addedText.includes(name))]) {
    const file = sourceFile(path, after);
    const uses = [...file.bare.matchAll(pattern)].flatMap(({ 0: text, 1: subject, index }) => {
      const owner = file.code[index + text.indexOf(name)] === " " ? undefined : ownerAt(file, file.lineAt(index));
      const isScale =
        subject === undefined && WEIGHS_KEYS.test(file.lines("code", file.lineAt(index), file.lineAt(index) + 2));
      return owner && !isScale ? [{ owner, subject: subject === undefined ? "input" : firstArgument(subject) }] : [];
    });
    if (uses.length > 0) return uses.find(({ subject }) => subject !== "input") ?? uses[0];
  }
  return undefined;
}

function inlineTables(edit: CodeEdit, file: SourceFile): { table: Definition; use: Use }[] {
  return [...file.code.matchAll(INLINE_LOOK_UP)].flatMap(({ index }) => {
    const endLine = file.lineAt(index);
    const start = openingOf(file.code, index);
    const owner = addsLineIn(edit, file.lineAt(start), endLine) ? ownerAt(file, endLine) : undefined;
    if (!owner) return [];
    const head = /[\w.]*$/.exec(file.code.slice(Math.max(0, start - 40), start))?.[0] ?? "";
    const value = (file.code[start] === "(" ? head : "") + file.bare.slice(start, index + 1);
    const [, subject = ""] = new RegExp(`^${LOOK_UP}([^\\]\\n]*)`).exec(file.bare.slice(index + 1, index + 200)) ?? [];
    const table = {
      name: owner.name,
      value: value.replace(/^\((\s*\{.*\})[^{}]*\)$/s, "$1"),
      line: file.lineAt(start),
      endLine,
    };
    return [{ table, use: { owner, subject: firstArgument(subject) } }];
  });
}

/** Entries that are put in one by one. */
function storedEntries(edit: CodeEdit, file: SourceFile): { table: Definition; entry: Entry }[] {
  return [...file.bare.matchAll(STORE)].flatMap((match) => {
    const [text, name = match[3] ?? "", pair] = match;
    const [key = "", value = ""] = pair === undefined ? match.slice(4) : splitTop(pair, /,/);
    const line = file.lineAt(match.index);
    const isEntry = edit.addedText.includes(name) && isConstant(key) && valuesIn(key).length > 0 && isConstant(value);
    return isEntry ? [{ table: { name, value: text, line, endLine: line }, entry: [key, value] as const }] : [];
  });
}

function firstArgument(text: string): string {
  return splitTop(text, /,|(?<![·(])\)/)[0] ?? text;
}

function openingOf(code: string, closing: number): number {
  let [at, depth] = [closing, 1];
  while (depth > 0 && at > 0) {
    const character = code.charAt(--at);
    depth += Number(")]}".includes(character)) - Number("([{".includes(character));
  }
  return at;
}
