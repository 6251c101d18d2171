import { memoize } from "../../../../core/lazy.ts";
import { shapeOf } from "../../../../languages/functions.ts";
import { isFunction, type SourceFile, sourceFile } from "../../../../languages/source-file.ts";
import { addsLineIn, type CodeEdit } from "../code-edits.ts";
import { cutAt, elementsOf, isConstant, mapCode } from "./expressions.ts";

/** A name that is given a value. */
export interface Definition {
  readonly name: string;
  readonly value: string;
  readonly line: number;
  readonly endLine: number;
}

/** Puts the values of names into an expression. Keys count only when their definition is new; an old constant is the domain's. */
export type Expand = (expression: string, role: "key" | "result") => string;

const ASSIGNMENT =
  /(?<=^|[;{])[ \t]*([\w$@#](?:[^=(){}[\];\n]|\[[^=\]\n]*\]|(?<=<)\([^)\n]*\)){0,200}?)\s*:?(?<![-+*/|&!<%^?]| >)=(?![=>~])\s*/gm;
const NAME =
  /(?<![\w$.@])(?:(?:self|this|Self|cls|[A-Z]\w*|constants?)(?:\.|::))?@{0,2}([a-zA-Z_$][\w$]*\??)(\([\w\s,.&]*\))?(?![\w$(]|:(?!:))/g;
const TELLING = /[!=]=|\bin\b|\.equals\(|%|\blen\(|\.(?:length|size)\b|hash/;
const MAX_VALUE_CHARACTERS = 20_000;

export const definitionsIn = memoize((file: SourceFile): readonly Definition[] =>
  [...file.code.matchAll(ASSIGNMENT)].flatMap(({ 0: head, 1: target = "", index }) => {
    const [start, name] = [index + head.length, nameIn(target)];
    const end = valueEnd(file.code, start);
    const value = file.bare.slice(start, end).trim();
    // A trailing comma marks a keyword argument.
    return name && !value.endsWith(",") ? [{ name, value, line: file.lineAt(index), endLine: file.lineAt(end) }] : [];
  }),
);

/** Expands by the names of `edit` first, then by the constants that the other edits add. */
export function expanderFor(edit: CodeEdit, all: readonly CodeEdit[]): Expand {
  const lookUp = memoize((name: string): { value: string; isNew: boolean } | undefined => {
    const others = /^[A-Z]/.test(name) ? all.filter((other) => other !== edit && other.addedText.includes(name)) : [];
    for (const candidate of [edit, ...others]) {
      const found = soleValue(candidate, name);
      if (found) return found;
    }
    return undefined;
  });
  const membersOf = memoize((name: string) => {
    const found = lookUp(name);
    const members = found?.isNew && isConstant(found.value) ? (elementsOf(found.value) ?? []) : [];
    return members.map((member) => cutAt(member, /[:=]/));
  });
  const withFields = (code: string): string =>
    code.replace(
      /(?<![\w$.])([A-Za-z_]\w*)\.(\w+)\b(?!\()/g,
      (text, name: string, field: string) => membersOf(name).find((member) => member?.left === field)?.right ?? text,
    );
  // Values name each other, so without this the work grows by their number at each level.
  const expanded = new Map<string, string>();
  const expand = (expression: string, role: "key" | "result", depth = 0): string => {
    const key = `${role} ${depth} ${expression}`;
    const known = expanded.get(key) ?? substitute(expression, role, depth);
    expanded.set(key, known);
    return known;
  };
  const substitute = (expression: string, role: "key" | "result", depth: number): string =>
    mapCode(mapCode(expression, withFields), (code) =>
      code.replace(NAME, (text, name: string) => {
        const found = depth < 3 ? lookUp(name) : undefined;
        if (!found || found.value.length > 2000) return text;
        const value = expand(found.value, role, depth + 1);
        if (isConstant(value)) return found.isNew || role === "result" ? value : text;
        return role === "key" && TELLING.test(value) && (found.isNew || !/[!=]=/.test(value)) ? `(${value})` : text;
      }),
    );
  return expand;
}

/** The value of a name that is set just once, or the one expression that a function of that name returns. */
function soleValue(edit: CodeEdit, name: string): { value: string; isNew: boolean } | undefined {
  const file = sourceFile(edit.path, edit.after);
  const [definition, another] = definitionsByName(file).get(name) ?? [];
  const helper = file.root && file.declarations().find((one) => one.name === name && isFunction(one));
  if (helper) {
    const [value, more] = addsLineIn(edit, helper.line, helper.line) ? (shapeOf(file, helper)?.results ?? []) : [];
    return value && !more ? { value, isNew: true } : undefined;
  }
  if (!definition || another) return undefined;
  const isChangedLater = new RegExp(
    `\\b${name.replace(/[$?]/g, "\\$&")}\\s*(?:[-+*/|&]=|\\+\\+|--|<<|\\.(?:push|append|add)\\b)`,
  ).test(file.code);
  return isChangedLater
    ? undefined
    : { value: definition.value, isNew: addsLineIn(edit, definition.line, definition.endLine) };
}

const definitionsByName = memoize((file: SourceFile) => {
  const byName = new Map<string, Definition[]>();
  for (const definition of definitionsIn(file)) {
    if (!byName.get(definition.name)?.push(definition)) byName.set(definition.name, [definition]);
  }
  return byName;
});

/** The name in `const a: T`, `var a T`, `static final T a` or `self.a`. */
function nameIn(target: string): string | undefined {
  if (/^(?:if|while|for|return|case|when|else|elif)\b/.test(target)) return undefined;
  const [, name] =
    /^(?:[\w$]+\s+)*([\w$]+)\s*:(?!:)/.exec(target) ??
    /^(?:var|const)\s+([\w$]+)\s+\S/.exec(target) ??
    /([\w$]+)\s*$/.exec(target) ??
    [];
  return name;
}

/** A value ends with its line, unless a bracket is open or an operator carries it on. */
function valueEnd(code: string, start: number): number {
  const limit = Math.min(code.length, start + MAX_VALUE_CHARACTERS);
  const goesOn = (at: number): boolean =>
    /&&|\|\|/.test(code.slice(at - 2, at)) || /^\s*(?:&&|\|\||\.)/.test(code.slice(at, at + 60));
  let depth = 0;
  for (const { 0: character, index } of code.slice(start, limit).matchAll(/[()[\]{};\n]/g)) {
    const at = start + index;
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && --depth < 0) return at;
    else if (depth === 0 && (character === ";" || (character === "\n" && !goesOn(at)))) return at;
  }
  return limit;
}
