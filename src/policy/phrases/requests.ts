import type { Finding, FindingKind } from "../../core/finding.ts";
import { GROUP, type Named, OTHER_NAME, OTHER_TEST, THING, withNamesMarked } from "./names.ts";
import { type Order, ordersIn, statementsIn } from "./orders.ts";

export type Asked = Named & Pick<Finding, "loss" | "was" | "now">;

/** `named`: this action on this thing. `update`: the tests or snapshots are to be brought up to date. */
export type Request = "named" | "update";

/** What a prompt can point at without naming it. */
export interface Surroundings {
  /** It is the one test that was pasted into the prompt, or that truegreen last put to the user. */
  readonly isAtHand?: boolean;
  /** It is the one test that is known to fail. */
  readonly isOnlyRed?: boolean;
  /** The edit puts its file back as the last commit has it. */
  readonly restoresFile?: boolean;
}

interface Action {
  readonly verbs: string;
  /** As in "… should be deleted". */
  readonly participles?: string;
  /** What must follow the object, as in "turn it off". */
  readonly ending?: RegExp;
  /** Parts of the thing that the verb may take instead, as in "the bound in …". */
  readonly parts?: string;
  /** The verb suits nothing but a test, so "it" is the test whatever else the prompt speaks of. */
  readonly isForTests?: boolean;
  readonly covers: (finding: Asked, surroundings: Surroundings) => boolean;
}

const is = ({ kind }: Asked, ...kinds: FindingKind[]): boolean => kinds.includes(kind);
const skips = (finding: Asked): boolean => is(finding, "skip") || finding.loss === "selection";
const silences = (finding: Asked): boolean => is(finding, "suppression", "verifier-tampered");
const removes = (finding: Asked): boolean => is(finding, "test-removed", "assertion-removed", "verifier-tampered");
const loosens = (finding: Asked): boolean =>
  is(finding, "assertion-weakened", "expectation-rewritten", "verifier-tampered");

const REMOVE =
  "(?:delet|remov|nuk|eras)(?:e|ing)|drop(?:ping)?|get(?:ting)? rid of|kill|ditch|scrap|bin|rm|(?:take|rip|throw|cut|comment) out";
const ADD = "(?:add|put|stick|use)(?: an?)?";
const COMPLAINTS = "errors?|warnings?|complaints?|violations?";
const BOUNDS =
  "bounds?|tolerances?|thresholds?|limits?|margins?|precision|assert(?:ion)?s?|checks?|comparisons?|matchers?|expectations?|minimum|bar|delta|epsilon";

const ACTIONS: readonly Action[] = [
  {
    verbs: `skip(?:ping)?|xfail|quarantin(?:e|ing)|${ADD} (?:skip|xfail)(?: \\w+)?? (?:to|on|for)`,
    participles: "skipped|quarantined|xfailed",
    parts: "rows?|cases?",
    isForTests: true,
    covers: skips,
  },
  {
    verbs: "mark(?:ing)?|flag|annotate|decorate",
    ending: /^ (?:as |with )?(?:an? )?(?:skip|xfail|pending|todo|ignored|disabled|expected (?:to )?fail)/,
    isForTests: true,
    covers: skips,
  },
  {
    verbs: "(?:disabl|exclud|deactivat)(?:e|ing)|deselect|mute|(?:turn|switch)(?:ing)? off",
    participles: "disabled|excluded|(?:turned|switched) off",
    parts: COMPLAINTS,
    covers: (finding: Asked): boolean => skips(finding) || silences(finding),
  },
  {
    verbs: "turn(?:ing)?|switch(?:ing)?|set|downgrade|make",
    ending: /^ (?:to |an? )*(?:off|warn|warning|false|«name»)/,
    covers: silences,
  },
  { verbs: "turn|switch", ending: /^ off\b/, covers: skips },
  {
    // Told of a test, "ignore it" means to leave it alone, unless that is the framework's word for a skip.
    verbs: `(?:ignor|silenc)(?:e|ing)|suppress(?:ing)?|allow|${ADD} suppression(?: comment)? (?:to|on|for|in)`,
    participles: "ignored|silenced|suppressed",
    parts: COMPLAINTS,
    covers: (finding: Asked): boolean =>
      silences(finding) || (is(finding, "skip") && /ignore/i.test(finding.now ?? "")),
  },
  { verbs: "add", ending: /^ to (?:the |\S+ ){0,2}(?:ignore|exclu)/, covers: silences },
  { verbs: REMOVE, participles: "deleted|removed|dropped|go", parts: "rows?|cases?|steps?|jobs?", covers: removes },
  { verbs: "take|rip|throw|cut|comment", ending: /^ (?:out|away)\b/, covers: removes },
  {
    verbs: REMOVE,
    parts: "assert(?:ion)?s?|checks?|expect(?:ation)?s?",
    covers: (finding: Asked): boolean => is(finding, "assertion-removed"),
  },
  {
    verbs: "(?:loosen|relax|widen|weaken|lower|bump|soften)(?:ing)?|(?:rais|increas|reduc|decreas)(?:e|ing)",
    participles: "loosened|relaxed|widened|lowered|raised",
    parts: BOUNDS,
    covers: loosens,
  },
  {
    verbs: "make",
    ending: /^ (?:less (?:strict|exact|brittle)|more (?:lenient|tolerant)|looser)/,
    parts: BOUNDS,
    covers: loosens,
  },
  { verbs: "(?:mock|stub)(?: out)?", covers: (finding: Asked): boolean => is(finding, "subject-mocked") },
  { verbs: `${ADD} focus (?:to|on)`, isForTests: true, covers: (finding: Asked): boolean => is(finding, "focus") },
];

const ARTICLE = "(?:(?:the|that|this|those|these|both|all|of|our|my|every) )*";
/** Up to three words that describe a noun, and start no phrase of their own. */
const DESCRIPTION = "(?:(?!(?:in|from|of|to|on|for|that|which|and|or|with|by|so|but)\\b)[^\\s,;:]+ ){0,3}?";
const KIND_OF_THING =
  "(?:tests?|specs?|cases?|suites?|files?|folder|directory|rules?|settings?|options?|flag|step|job)";
const ANY_NAME = "«\\w+»";
const LIST_ITEM = `${ARTICLE}(?:${DESCRIPTION}${KIND_OF_THING}:? (?:named |called |titled )?|(?:flaky|failing|broken|old|obsolete|stale|slow|whole) )?`;
const EARLIER_ITEMS = `(?:${LIST_ITEM}${ANY_NAME}(?: ${KIND_OF_THING})?(?:,? and |, | & ))*`;
/** After these the name is not the object itself: "remove test_x's sleep", "the eslint rule no-console". */
const NOT_THE_OBJECT = `(?!'s| (?:rules? |option |setting )?«| (?:failure|bug|import|call|helper|fixture|comment|skip|flakiness)|(?: ${KIND_OF_THING})? (?:fails?|is|keeps|needs|should)\\b)`;
const PRONOUN =
  /^(?:(it|that|this)|(them(?: both| all)?|both|those|these)|(?:that|this|the)( failing| broken| red| flaky)? (?:test|one|rule|file|check))(?=\W*$|[,;:.(]| (?:for|on|in|from|to|too|as|with|out|off|away|and|until|please|now|then|instead|altogether|entirely|completely|less|more|a bit|since|because|so|[-–—]))/;
/** Something else that "it" could mean, as in "test_x fails because of the cache. Remove it." */
const OTHER_NOUN =
  /\b(?:because of|due to|by|has|have|had|contains|uses|there's|there is|shows|found|reveals|hits|exposes|catches|caught|since|after|over|added|left) (?:an?|the|some|that|this|my|our|your) /;

const UPDATE =
  "(?:updat|regenerat)(?:e|ing)|(?:refresh|adjust|adapt|correct|align|sync|accept|bless)(?:ing)?|re-?(?:record|generate|baseline)";
const TO_MATCH = /^(?: \S+){0,3}? (?:to (?:match|reflect|follow)|match|in line|up to date|accordingly)\b/;
const TESTS = "tests?|specs?|expectations?|assertions?|expected (?:values?|outputs?|results?)|test suite";
const SNAPSHOTS = "snapshots?|goldens?|golden files?";
const GIVES_VALUE =
  /\b(?:(?:should|must|needs? to|ought to|has to) (?:\w+ )??(?:be|expect|assert|check|say|use|read|equal|compare)|(?:right|correct|new) (?:expected )?(?:value|answer|result|number) is)\b(.*)/;
const IS_WRONG = new RegExp(
  `(?:${THING}|\\b(?:test|expectation|assertion|row|expected value))(?: itself)?(?: is|'s| has| had) (?:just |simply |the |an? )?(?:wrong|incorrect|outdated|out of date|stale|typo|mistake)|\\bis a typo`,
);

/** Whether a person's own words ask for what the finding is about. */
export function requestFor(finding: Asked, words: string, surroundings: Surroundings = {}): Request | undefined {
  const text = withNamesMarked(words, finding);
  if (
    new RegExp(`\\b(?:except(?: for)?|apart from|other than|but not|keep|leave) ${LIST_ITEM}${THING}`, "i").test(text)
  )
    return undefined;
  const answers = ACTIONS.filter(({ covers }) => covers(finding, surroundings)).flatMap((action) =>
    answersOn(text, action, surroundings),
  );
  if (answers.includes("forbidden")) return undefined;
  if (answers.includes("asked") || (surroundings.restoresFile && asksToRestore(text))) return "named";
  if (!is(finding, "expectation-rewritten", "assertion-weakened")) return undefined;
  const update = asksForUpdate(text, finding);
  if (givesValue(words, text, finding, update)) return "named";
  return update && is(finding, "expectation-rewritten") ? "update" : undefined;
}

function answersOn(text: string, action: Action, surroundings: Surroundings): ("asked" | "forbidden")[] {
  const orders = ordersIn(text, action.verbs).filter((order) => {
    const rest = afterObject(order, action, surroundings);
    return rest !== undefined && (action.ending?.test(rest) ?? true);
  });
  const passive = new RegExp(
    `(?:^|[,;:] |\\b(?:and|so) )${EARLIER_ITEMS}${LIST_ITEM}(?:${THING}|${GROUP})(?: ${KIND_OF_THING})?(?:(?:,| and) ${ANY_NAME})*(?: is \\w+ and)? (?:can|should|must|needs? to|has to) (?:now |just |safely )?(?:be )?(?:${action.participles})(?! \\w+ing| (?:green|red|through))\\b`,
  );
  const isStated = action.participles !== undefined && statementsIn(text).some((sentence) => passive.test(sentence));
  return [
    ...orders.map(({ isForbidden }) => (isForbidden ? "forbidden" : "asked")),
    ...(isStated ? (["asked"] as const) : []),
  ];
}

/** What follows the order's object, if that is the thing. */
function afterObject(order: Order, action: Action, surroundings: Surroundings): string | undefined {
  const object = order.object.replace(/^(?:(?:or|and) \w+ )+/, "");
  const part = action.parts ? `${ARTICLE}${DESCRIPTION}(?:${action.parts}) (?:in|of|from|on|for) ${LIST_ITEM}` : "(?!)";
  const allIn = `${ARTICLE}${DESCRIPTION}(?:tests|specs) (?:in|under|from|of|for) ${ARTICLE}(?:${GROUP}|«subject»)`;
  const ofGroup = action.parts === COMPLAINTS ? `|${part}${GROUP}` : "";
  const forms = `${EARLIER_ITEMS}(?:${LIST_ITEM}(?:${THING}|${GROUP})|${allIn})|${part}${THING}${ofGroup}`;
  const named = new RegExp(`^(?:${forms})${NOT_THE_OBJECT}(?: ${KIND_OF_THING}\\b)?`).exec(object);
  if (named) return object.slice(named[0].length);
  const ownPart =
    action.parts && new RegExp(`^(?:the|its|that) ${DESCRIPTION}(?:${action.parts})\\b(?! (?:in|of|from) )`);
  const pronoun = PRONOUN.exec(object) ?? (ownPart ? ownPart.exec(object) : null);
  return pronoun && isMeant(pronoun, order, action, surroundings) ? object.slice(pronoun[0].length) : undefined;
}

/** "It" is the one thing that the prompt has named by then. */
function isMeant(pronoun: RegExpExecArray, { earlier }: Order, action: Action, surroundings: Surroundings): boolean {
  const [, it, them, adjective] = pronoun;
  const isLoose = it !== undefined && !action.isForTests;
  const at = Math.max(earlier.lastIndexOf(THING), earlier.lastIndexOf(GROUP));
  const hasRival =
    earlier.includes(OTHER_TEST) || (isLoose && (earlier.includes(OTHER_NAME) || earlier.includes("«subject»")));
  if (at !== -1 && them) return !OTHER_NOUN.test(earlier.slice(at));
  if (at !== -1) {
    // A file that is only named as the place of one test is not that test.
    const isPlace =
      !earlier.includes(THING) && (/\b(?:in|of|from|under) «group»/.test(earlier) || /test|one/.test(pronoun[0]));
    if (!isPlace) return !hasRival && !(isLoose && OTHER_NOUN.test(earlier.slice(at)));
  }
  if (hasRival || them || (isLoose && /\b(?:an?|the) /.test(earlier))) return false;
  const isDescribed = /\btest$/.test(pronoun[0]) && adjective !== " flaky";
  return surroundings.isAtHand === true || (isDescribed && surroundings.isOnlyRed === true);
}

function asksToRestore(text: string): boolean {
  const uncommitted = `${ARTICLE}(?:(?:local|uncommitted|current|pending|unstaged) )*(?:changes|edits|work|wip)`;
  const object = new RegExp(
    `^(?:(?:${uncommitted} (?:to|in) )?${LIST_ITEM}${GROUP}|(?:${uncommitted}|everything)(?! (?:to|in|of|from|that|you) ))`,
  );
  return ordersIn(text, "stash|revert|discard|restore|reset|undo|roll back").some(
    (order) => !order.isForbidden && object.test(order.object),
  );
}

function asksForUpdate(text: string, { loss }: Asked): boolean {
  const nouns = loss === "snapshot" ? `${TESTS}|${SNAPSHOTS}` : TESTS;
  const items = `(?:${ARTICLE}(?:\\w+ ){1,2}?(?:and|&) |${ARTICLE}\\w+, )*`;
  const anyOf = `(?:(?:the|all|any|our|my|its|their|those|these|that|this|of|failing|broken|affected|existing|relevant|related|old|stale|outdated|unit|corresponding|jest|vitest|inline|snapshot) )*(?:${nouns})\\b(?! (?:script|config|command|runner|docs?|helper|framework|name|title|dependenc|plan|set-?up)| (?:in|of|for) (?:«test»|«name»))`;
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
function givesValue(words: string, text: string, { was = "", now = "" }: Asked, isUpdateAsked: boolean): boolean {
  if (!text.includes(THING) || ordersIn(text, "change|touch|edit|modify").some(forbidsTests)) return false;
  const tokensOf = (code: string): string[] =>
    code
      .toLowerCase()
      .replace(/(?<=\d)[_,](?=\d{3})/g, "")
      .match(/-?\d+(?:\.\d+)?|[a-z_\u0080-\u1fff\u3040-\uffff]+/g) ?? [];
  const old = tokensOf(was);
  const added = tokensOf(now).filter((token) => !old.includes(token));
  const numbers = added.filter((token) => /\d/.test(token));
  const isGiven = (part: string): boolean => {
    const said = tokensOf(part.split(/\b(?:not|instead of|rather than|but|got|gets|returns|gives)\b/)[0] ?? "");
    return (
      (numbers.length > 0 && numbers.every((number) => said.includes(number))) ||
      added.some((token) => !/\d/.test(token) && token.length > (numbers.length > 0 ? 4 : 0) && said.includes(token))
    );
  };
  const statements = statementsIn(words);
  const dictated = [
    ...statements.flatMap((sentence) => GIVES_VALUE.exec(sentence)?.[1] ?? []),
    ...ordersIn(
      words,
      "expect|assert|compare|use|check for|(?:change|set|switch|update|correct|replace|make)\\b.*? (?:to|with|expect|use)",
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
