import type { Finding } from "../../core/finding.ts";
import { runnerNamed } from "../../runners/registry.ts";

/** What a finding is about, in the ways that a person can name it. */
export type Asked = Pick<Finding, "kind" | "path" | "test" | "suites" | "testFiles" | "names" | "loss" | "was" | "now">;

/** The test, rule or setting itself. */
export const THING = "«thing»";
/** Its file, folder or suite. */
export const GROUP = "«group»";
/** The function that it tests. */
export const SUBJECT = "«subject»";
export const OTHER_TEST = "«test»";
export const OTHER_NAME = "«name»";

export const ARTICLE = "(?:(?:the|that|this|those|these|both|all|of|our|my|every|following):? ){0,4}";
/** Up to three words that describe a noun, and start no phrase of their own. */
export const DESCRIPTION = "(?:(?!(?:in|from|of|to|on|for|that|which|and|or|with|by|so|but)\\b)[^\\s,;:]+ ){0,3}?";
export const KIND_OF_THING =
  "(?:tests?|specs?|cases?|suites?|files?|folder|directory|rules?|settings?|options?|flag|step|job)";
export const ANY_NAME = "«\\w+»";
/** What may stand before a name, as in "the flaky test called …". */
export const LIST_ITEM = `${ARTICLE}(?:${DESCRIPTION}${KIND_OF_THING}:? (?:named |called |titled )?|(?:flaky|failing|broken|old|obsolete|stale|slow|whole) )?`;

const QUOTED = /"([^"\n]+)"|“([^”\n]+)”|`([^`\n]+)`|(?<![\w])['‘]([^\n]+?)['’](?!\w)/g;
/** A path, an identifier or a rule's code, which no English word looks like. */
const CODE_WORD = /[@#.]?[\w[\]@]+(?:(?:::|[-./:#\\])[\w[\]@]+)*(?:\(\)|\/)?/g;
const LOOKS_LIKE_CODE = /[_/\\]|::|[a-z]\.[a-z]{2}|[a-z][A-Z]|^[A-Z]+\d{2}|^(?:no|prefer|max)-\w|-\w+-|\(\)$/;
const LOOKS_LIKE_TEST = /^test|test\b|_test|spec\b|\s/i;
/** What an edit adds to a test, as the plain word for it. */
const MARKERS: readonly (readonly [RegExp, string])[] = [
  [/^(?:@?[\w.]*\.|@|#\[)(?:skip(?:if)?|xfail|todo|disabled|ignore)\b\S*$|^x(?:it|describe|test)$/i, "skip"],
  [/^\w*\.only$/, "focus"],
  [
    /^\W*(?:ts-(?:ignore|expect-error|nocheck)|noqa|nolint|type: ?ignore|\w+-(?:disable|ignore)[\w-]*)(?:$|[ :[])/,
    "suppression",
  ],
];
/** A setting may be called so, but in a prompt the word belongs to the request. */
const GRAMMAR_WORD =
  /^(?:ignore|exclude|skip|disable|allow|deselect|off|warn|false|all|rules?|files?|tests?|errors?|warnings?)$/i;
const DESCRIBED =
  /\b(?:(?:the|that|this|those|these|all|both|our|my) )+((?:(?!(?:the|in|of|for|and|from|to|that|with|then|so|but|or|please)\b)[\w-]+ ){1,8}?)(tests?|specs?)\b(?! (?:named |called )?«)/gi;
const TESTS_OF = /\b(?:(?:the|all|any) )*(tests?|specs?) (?:for|of|about|covering) (?:the )?([\w-]+)\b/gi;
/** These describe a test and do not name it. */
const NO_NAME =
  /^(?:\d+|new|flaky|failing|failed|broken|red|old|obsolete|stale|slow|outdated|duplicate|redundant|useless|whole|entire|unit|existing|other|one|two|three|same|affected|relevant|related|corresponding|remaining|snapshot|golden|silly|stupid|annoying)$/;

/** The text with every name in it replaced by a mark, so that no word of a title is read as grammar. */
export function withNamesMarked(text: string, named: Asked): string {
  const title = named.test ?? "";
  const unquoted = text
    .replace(/[«»]/g, '"')
    .replace(QUOTED, (_, ...parts: (string | undefined)[]) => markQuoted(parts.find(Boolean) ?? "", named));
  const phrases = [wordsOf(title).length > 2 && /\s/.test(title) ? title : "", ...settingNames(named)];
  return phrases
    .filter((phrase) => /\s/.test(phrase))
    .reduce((marked, phrase) => marked.replace(wholePhrase(phrase), THING), unquoted)
    .replace(CODE_WORD, (word) => markWord(word, named))
    .replace(DESCRIBED, (phrase, words: string, noun: string) => markDescribed(words, noun, named) ?? phrase)
    .replace(TESTS_OF, (phrase, noun: string, word: string) => {
      // "Update the tests for the new wording" gives a reason, and names no other tests.
      const mark = markDescribed(word, noun, named);
      return mark === THING || mark === GROUP ? mark : phrase;
    });
}

function markQuoted(quoted: string, named: Asked): string {
  if (/^git (?:revert|stash|rm)\b/.test(quoted)) return quoted;
  const [said, title] = [wordsOf(quoted).join(" "), wordsOf(named.test ?? "").join(" ")];
  const isPartOfTitle = said.split(" ").length > 2 && ` ${title} `.includes(` ${said} `);
  return isPartOfTitle ? THING : (markOf(quoted, named) ?? otherMark(quoted));
}

function markWord(word: string, named: Asked): string {
  if (/^[«»]|^(?:thing|group|test|name)$/.test(word)) return word;
  const isCode = LOOKS_LIKE_CODE.test(word);
  const isSetting = settingNames(named).some((name) => name.toLowerCase() === word.toLowerCase());
  const isMarker = MARKERS.some(([pattern]) => pattern.test(word));
  return isCode || isSetting || isMarker ? (markOf(word, named) ?? otherMark(word)) : word;
}

function markOf(name: string, named: Asked): string | undefined {
  const { test = "", suites = [], path, testFiles = [], names = [] } = named;
  const marker = MARKERS.find(([pattern]) => pattern.test(name));
  if (marker) return marker[1];
  const is = (candidate: string): boolean => candidate !== "" && wordsOf(candidate).join() === wordsOf(name).join();
  const last =
    name
      .replace(/\[.*\]$/, "")
      .split(/::|#| [>›] /)
      .at(-1) ?? "";
  const isTest = is(test) || is([...suites, test].join(" ")) || (test !== "" && last === test);
  if (isTest || settingNames(named).some((setting) => is(setting) || setting.endsWith(`/${name}`))) return THING;
  if (suites.some((suite) => is(suite) || suite === last) || [path, ...testFiles].some((file) => holds(name, file)))
    return GROUP;
  return names.some(is) ? SUBJECT : undefined;
}

function otherMark(name: string): string {
  return LOOKS_LIKE_TEST.test(name) ? OTHER_TEST : OTHER_NAME;
}

/** "The discount test" names a test by words of its title, and "the cart tests" by its file, suite or subject too. */
function markDescribed(description: string, noun: string, named: Asked): string | undefined {
  const said = stemsOf(description).filter((word) => !NO_NAME.test(word) && !runnerNamed(word));
  if (said.length === 0 || /^(?:it|them|thi|that)$/.test(said.join())) return undefined;
  const { test = "", suites = [], path, testFiles = [], names = [] } = named;
  const title = stemsOf(test);
  const known = [...title, ...stemsOf([path, ...testFiles, ...suites, ...names].join(" "))];
  if (!said.every((word) => known.includes(word))) return OTHER_TEST;
  if (/s$/i.test(noun)) return GROUP;
  return said.some((word) => title.includes(word)) ? THING : OTHER_TEST;
}

/** The function under test is no name for its test: "disable the cache" asks for no skip. */
function settingNames({ kind, names = [] }: Asked): readonly string[] {
  return ["suppression", "verifier-tampered", "subject-mocked"].includes(kind)
    ? names.filter((name) => !GRAMMAR_WORD.test(name))
    : [];
}

/** Whether `name` is the file, with or without its folders and extension, or a folder above it. */
function holds(name: string, file: string): boolean {
  const tail = `/${name.replaceAll("\\", "/").replace(/^@?\.?\/|^@|\/$/g, "")}`;
  const whole = `/${file}`;
  const isFolder = name.includes("/") && whole.includes(`${tail}/`);
  const isStem = /test|spec/i.test(name) && whole.replace(/\.\w+$/, "").endsWith(tail);
  return whole.endsWith(tail) || (name.startsWith("/") && tail.endsWith(whole)) || isFolder || isStem;
}

function wholePhrase(phrase: string): RegExp {
  return new RegExp(`(?<!\\w)${phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?!\\w)`, "gi");
}

function wordsOf(text: string): string[] {
  return (
    text
      .replace(/([a-z\d])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[^\s!-/:-@[-`{-~›]+/g) ?? []
  );
}

function stemsOf(text: string): string[] {
  return wordsOf(text).map((word) => (NO_NAME.test(word) ? word : word.replace(/(?<=\w{3})(?:ing|s)$/, "")));
}
