import type { HereDoc, ParsedScript, Word, WordPart } from "unbash";
import { knownWord, type ShellCommand, type ShellWord } from "./model.ts";

export interface WordScope {
  valueOf(name: string): ShellWord | undefined;
  /** Reads a substitution's script, and gives its last command. */
  substitute(script: ParsedScript | undefined): ShellCommand | undefined;
}

const MAX_ALTERNATIVES = 256;

/** The arguments that one typed word becomes: several after `{a,b}` or an unquoted variable that holds spaces. */
export function expandWord(word: Word, scope: WordScope): ShellWord[] {
  const parts = word.parts ?? [{ type: "Literal", value: word.value, text: word.text, pos: 0, end: 0 }];
  const words = expandParts(parts, scope).map((each) => (word.text.startsWith("~") ? withHome(each, scope) : each));
  const [only] = words;
  const isSplit = parts.length === 1 && /^(?:Simple|Parameter)Expansion$/.test(parts[0]?.type ?? "");
  return isSplit && only?.isKnown && !only.glob ? only.text.split(/\s+/).filter(Boolean).map(knownWord) : words;
}

/** A word in a place where the shell does not split it, such as the right of an assignment. */
export function expandValue(word: Word, scope: WordScope): ShellWord {
  return expandWord(word, scope).reduce((all, next, at) => join(all, at ? join(SPACE, next) : next), knownWord(""));
}

export function hereDocText({ body, operator }: HereDoc, scope: WordScope): ShellWord {
  const [word = knownWord("")] = body.parts ? expandParts(body.parts, scope) : [knownWord(body.text)];
  return { text: operator === "<<-" ? word.text.replace(/^\t+/gm, "") : word.text, isKnown: word.isKnown };
}

const SPACE = knownWord(" ");

function expandParts(parts: readonly WordPart[], scope: WordScope): ShellWord[] {
  return parts.reduce(
    (heads, part) => {
      const tails = expandPart(part, scope);
      return heads.flatMap((head) => tails.map((tail) => join(head, tail))).slice(0, MAX_ALTERNATIVES);
    },
    [knownWord("")],
  );
}

function expandPart(part: WordPart, scope: WordScope): ShellWord[] {
  const unknown = { text: part.text, isKnown: false };
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [knownWord(part.value)];
    case "DoubleQuoted":
    case "LocaleString":
      return expandParts(part.parts, scope);
    case "Glob":
      return [{ text: part.text, isKnown: true, glob: part.text }];
    case "BraceExpansion":
      if (!/^\{[^{}$`'"\\]*,[^{}$`'"\\]*\}$/.test(part.text)) return [unknown];
      return part.text
        .slice(1, -1)
        .split(",")
        .map((text) => ({ text, isKnown: true, glob: /[*?[]/.test(text) ? text : undefined }));
    case "SimpleExpansion":
      return [scope.valueOf(part.text.slice(1)) ?? unknown];
    case "ParameterExpansion":
      return [(part.text === `\${${part.parameter}}` && scope.valueOf(part.parameter)) || unknown];
    case "CommandExpansion": {
      const outputOf = scope.substitute(part.script);
      return [(outputOf?.program === "pwd" && scope.valueOf("PWD")) || { ...unknown, outputOf }];
    }
    case "ProcessSubstitution":
      scope.substitute(part.script);
      return [unknown];
    default:
      return [unknown];
  }
}

function join(head: ShellWord, tail: ShellWord): ShellWord {
  if (head.text === "") return tail;
  const asGlob = (word: ShellWord): string => word.glob ?? word.text.replace(/[*?[\]{}()!+@|\\]/g, "\\$&");
  const glob = head.glob || tail.glob ? asGlob(head) + asGlob(tail) : undefined;
  return { text: head.text + tail.text, isKnown: head.isKnown && tail.isKnown, glob };
}

function withHome(word: ShellWord, scope: WordScope): ShellWord {
  const home = /^~(?:\/|$)/.test(word.text) ? scope.valueOf("HOME") : undefined;
  if (!home) return { ...word, isKnown: false };
  return join(home, { ...word, text: word.text.slice(1), glob: word.glob?.slice(1) });
}
