import { ARTICLE, type Asked, GROUP, LIST_ITEM, THING } from "./names.ts";
import { type Order, ordersIn, statementsIn } from "./orders.ts";
import { toolsFor } from "./words.ts";

const UPDATE =
  "(?:updat|regenerat)(?:e|ing)|(?:refresh|adjust|adapt|correct|align|sync|accept|bless)(?:ing)?|re-?(?:record|generate|baseline)";
const TO_MATCH = /^(?: \S+){0,3}? (?:to (?:match|reflect|follow)|match|in line|up to date|accordingly)\b/;
const TESTS = "tests?|specs?|expectations?|assertions?|expected (?:values?|outputs?|results?)|test suite";
const SNAPSHOTS = "snapshots?|goldens?|golden files?";
const GIVES_VALUE =
  /\b(?:(?:should|must|needs? to|ought to|has to) (?:\w+ )??(?:be|expect|assert|check|say|use|read|equal|compare)|(?:right|correct|new) (?:expected )?(?:value|answer|result|number) is)\b(.*)/;
const IS_WRONG = new RegExp(
  `(?:${THING}|\\b(?:test|expectation|assertion|row|expected value))(?: itself)?(?: is|'s| has| had) (?:just |simply |the |an? )?(?:wrong|too strict|incorrect|outdated|out of date|stale|typo|mistake)|\\bis a typo`,
);

const LITERAL = /"[^"]*"|'[^']*'|`[^`]*`|(?<!\w)-?\d[\d_.]*|\b(?:true|false|none|null|nil|undefined)\b/gi;
const AS_NEEDED = /\b(?:if|as|where|when) (?:needed|necessary|required)\b/gi;

/** Whether the marked text asks to have the tests, or this one, brought up to date. */
export function asksForUpdate(marked: string, { loss, names = [] }: Asked): boolean {
  const text = marked.replace(AS_NEEDED, "");
  const spares = ({ isForbidden, object }: Order): boolean => isForbidden && /^(?:the )?«(?:thing|group)»/.test(object);
  if (ordersIn(text, "change|touch|edit|modify").some(spares)) return false;
  // An inline snapshot is an expectation in the test's own file.
  const nouns = loss === "snapshot" || names.includes("snapshot") ? `${TESTS}|${SNAPSHOTS}` : TESTS;
  const items = `(?:${ARTICLE}(?:\\w+ ){1,2}?(?:and|&) |${ARTICLE}\\w+, ){0,3}`;
  const anyOf = `(?:(?:\\d+|the|all|any|our|my|its|their|those|these|that|this|of|failing|broken|affected|existing|relevant|related|old|stale|outdated|new|unit|corresponding|${toolsFor("test")}|inline|snapshot) )*(?:${nouns})\\b(?! (?:script|config|command|runner|docs?|helper|framework|name|title|dependenc|plan|set-?up)| (?:in|of|for) (?:«test»|«name»))`;
  const target = `${items}(?:${anyOf}|${LIST_ITEM}(?:${THING}|${GROUP}))`;
  const object = new RegExp(`^${target}`);
  const orders = [
    ...ordersIn(text, UPDATE).filter((order) => object.test(order.object) || isAboutTests(order, nouns)),
    ...ordersIn(text, "fix|change|make|bring|get|rewrite").filter((order) => {
      const named = object.exec(order.object);
      return named && TO_MATCH.test(order.object.slice(named[0].length));
    }),
  ];
  if (orders.length > 0) return orders.every(({ isForbidden }) => !isForbidden);
  const isDue = new RegExp(
    `(?:^|[,;:] |\\b(?:and|so) )${target} (?:needs?|should|must|ha(?:ve|s) to) (?:to )?(?:be )?(?:updat|regenerat)`,
  );
  return statementsIn(text).some((sentence) => isDue.test(sentence));
}

/** "The snapshots are stale. Update them." */
function isAboutTests({ object, earlier }: Order, nouns: string): boolean {
  const lastSentence = earlier.trim().split("\n").slice(-2).join(" ");
  return (
    /^(?:them|it)\b/.test(object) &&
    new RegExp(`(?:\\b(?:${nouns})\\b|${THING})(?!.*\\b(?:an?|the) (?!new|old)).*$`).test(lastSentence)
  );
}

/** A named test's right value, matcher or bound. One that is only reported, as in "it got 120", is none. */
export function givesValue(
  words: string,
  text: string,
  { was = "", now = "" }: Asked,
  isUpdateAsked: boolean,
): boolean {
  if (!text.includes(THING) || ordersIn(text, "change|touch|edit|modify").some(forbidsTests)) return false;
  const old = tokensOf(was);
  const addedIn = (code: string): string[] => tokensOf(code).filter((token) => !old.includes(token));
  const values = addedIn(now.match(LITERAL)?.join(" ") ?? "");
  const matchers = addedIn(now.replace(LITERAL, " ")).filter((token) => token.length > 4 || token === "set");
  const isGiven = (part: string): boolean => {
    const said = tokensOf(part.split(/\b(?:not|instead of|rather than|but|got|gets|returns|gives)\b/)[0] ?? "");
    const isSaid = (token: string): boolean => said.includes(token) || said.includes(`${token}s`);
    return (values.length > 0 && values.every(isSaid)) || matchers.some(isSaid);
  };
  const statements = statementsIn(words);
  const dictated = [
    ...statements.flatMap((sentence) => GIVES_VALUE.exec(sentence)?.[1] ?? []),
    ...ordersIn(
      words,
      "expect|assert|compare|use|check for|(?:give .* )?tolerance of|allow(?= \\d)|(?:change|set|lower|raise|bump|switch|update|correct|replace|make)\\b.*? (?:to|with|expect|use)",
    )
      .filter(({ isForbidden }) => !isForbidden)
      .map(({ object }) => object),
  ];
  const isCalledWrong = isUpdateAsked || statementsIn(text).some((sentence) => IS_WRONG.test(sentence));
  return dictated.some(isGiven) || (isCalledWrong && statements.some(isGiven));
}

function forbidsTests({ isForbidden, object }: Order): boolean {
  return isForbidden && new RegExp(`^${ARTICLE}(?:tests?\\b|${THING}|${GROUP})`).test(object);
}

function tokensOf(code: string): string[] {
  const plain = code.toLowerCase().replace(/(?<=\d)[_,](?=\d{3})/g, "");
  return plain.match(/-?\d+(?:\.\d+)?|[a-z_\u0080-\u1fff\u3040-\uffff]+/g) ?? [];
}
