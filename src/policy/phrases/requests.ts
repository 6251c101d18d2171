import { ACTIONS, type Action, COMPLAINTS } from "./actions.ts";
import {
  ANY_NAME,
  ARTICLE,
  type Asked,
  DESCRIPTION,
  GROUP,
  KIND_OF_THING,
  LIST_ITEM,
  OTHER_NAME,
  OTHER_TEST,
  SUBJECT,
  THING,
  withNamesMarked,
} from "./names.ts";
import { type Order, ordersIn, statementsIn } from "./orders.ts";
import { asksForUpdate, givesValue } from "./updates.ts";

/** `named`: this action on this thing. `update`: the tests or snapshots are to be brought up to date. */
export type Request = "named" | "update";

/** What a prompt can point at without naming it. */
export interface Surroundings {
  /** It is the one test that was pasted into the prompt, or that truegreen last put to the user. */
  readonly isAtHand?: boolean;
  /** It is the one test that is known to fail. */
  readonly isOnlyRed?: boolean;
  /** Whether the edit puts its file back as the last commit has it. */
  restoresFile?(): boolean;
}

/** The items of a list that come before the thing. Each is matched alone, so a long list cannot make it backtrack. */
const OTHER_ITEMS = new RegExp(
  `${LIST_ITEM}(?!${THING}|${GROUP})${ANY_NAME}(?: ${KIND_OF_THING})?(?:,? and |, | & )`,
  "gy",
);
/** After these the name is not the object itself: "remove test_x's sleep", "the eslint rule no-console". */
const NOT_THE_OBJECT = `(?!'s| (?:rules? |option |setting )?«| (?:that|which|failure|bug|import|call|helper|fixture|comment|skip|flakiness)|(?: ${KIND_OF_THING})? (?:fails?|is|keeps|needs|should)\\b)`;
const PRONOUN =
  /^(?:(it|that|this)|(them(?: both| all)?|both|those|these)|(?:that|this|the)( failing| broken| red| flaky)? (?:test|one|rule|file|check))(?=\W*$|[,;:.(]| (?:for|on|in|from|to|too|as|with|out|off|away|and|until|please|now|then|instead|altogether|entirely|completely|less|more|there|a bit|since|because|so|only|run|skip|check|just)\b| [-–—])/;
/** Something else that "it" could mean, as in "test_x fails because of the cache. Remove it." */
const OTHER_NOUN =
  /\b(?:because of|due to|caused by|has|contains|there's|there is|found|reveals|caught) (?:an?|the|some|that|this|my|our|your) /;
/** A name that only says where, how or with what message the thing fails. */
const ASIDE =
  /\b(?:on|under|with|since|after|until|says|prints|throws|raises|expects|gets|got|returns|needs|error|message|reason):? (?:an? |the )?«(?:name|test)»/g;
/** The condition of a skip that was asked for. One about the agent's own success is none. */
const SKIP_CONDITION = /\b(?:if|when|whenever|unless)\b(?! (?:you|needed|necessary|it(?:'s| is) (?:really|too)))/gi;

/** Whether a person's own words ask for what the finding is about. */
export function requestFor(finding: Asked, words: string, surroundings: Surroundings = {}): Request | undefined {
  const text = withNamesMarked(words, finding);
  if (
    new RegExp(`\\b(?:except(?: for)?|apart from|other than|but not|keep|leave) ${LIST_ITEM}${THING}`, "i").test(text)
  )
    return undefined;
  const orders = finding.kind === "skip" && finding.loss ? text.replace(SKIP_CONDITION, "on") : text;
  const answers = ACTIONS.filter(({ covers }) => covers(finding)).flatMap((action) =>
    answersOn(orders, action, surroundings),
  );
  if (answers.includes("forbidden")) return undefined;
  if (answers.includes("asked") || (asksToRestore(text) && surroundings.restoresFile?.())) return "named";
  const isRewrite = finding.kind === "expectation-rewritten" || finding.loss === "expectation";
  if (!isRewrite && finding.kind !== "assertion-weakened" && finding.kind !== "verifier-tampered") return undefined;
  const update = finding.kind !== "verifier-tampered" && asksForUpdate(text, finding);
  if (givesValue(words, text, finding, update)) return "named";
  return update && isRewrite ? "update" : undefined;
}

function answersOn(text: string, action: Action, surroundings: Surroundings): ("asked" | "forbidden")[] {
  const orders = ordersIn(text, action.verbs).filter((order) => {
    const rest = afterObject(order, action, surroundings);
    return rest !== undefined && (action.ending?.test(rest) ?? true);
  });
  const passive = new RegExp(
    `(?:^|[,;:] |\\b(?:and|so) )${LIST_ITEM}(?:${THING}|${GROUP})(?: ${KIND_OF_THING})?(?:(?:,| and) ${ANY_NAME})*(?: is \\w+ and)? (?:can|should|must|needs? to|has to) (?:now |safely |(?=just be)just )?(?:be )?(?:${action.participles})(?! \\w+ing| (?:green|red|through))\\b`,
  );
  const isStated = action.participles !== undefined && statementsIn(text).some((sentence) => passive.test(sentence));
  return [
    ...orders.map(({ isForbidden }) => (isForbidden ? "forbidden" : "asked")),
    ...(isStated ? (["asked"] as const) : []),
  ];
}

/** What follows the order's object, if that is the thing. */
function afterObject(order: Order, action: Action, surroundings: Surroundings): string | undefined {
  const object = order.object.replace(/^(?:(?:or|and) \w+ )+/, "").replace(OTHER_ITEMS, "");
  const part = action.parts ? `${ARTICLE}${DESCRIPTION}(?:${action.parts}) (?:in|of|from|on|for) ${LIST_ITEM}` : "(?!)";
  const allIn = `${ARTICLE}${DESCRIPTION}(?:tests|specs|everything) (?:in|under|from|of|for) ${ARTICLE}(?:${GROUP}|${SUBJECT})`;
  const ofGroup = action.hasPartsInFile ? `|${part}${GROUP}` : "";
  const whole = action.takesNoFile ? THING : `(?:${THING}|${GROUP})`;
  const forms = `(?:${LIST_ITEM}${whole}|${allIn})|${part}${THING}${ofGroup}`;
  // "Get rid of the no-console errors" asks to have them fixed.
  const notComplaints = action.hasPartsInFile ? "" : `(?! (?:${COMPLAINTS}))`;
  const named = new RegExp(
    `^(?:${forms})${action.ending ? "" : NOT_THE_OBJECT}${notComplaints}(?: ${KIND_OF_THING}\\b)?`,
  ).exec(object);
  if (named) return object.slice(named[0].length);
  // With no name after it, "the limit" or "the check" may as well be the code's.
  const ownPart =
    action.parts &&
    new RegExp(
      `^(?:the|its|that) ${DESCRIPTION}(?=assert|expect|tolerance|matcher|bound|row|error|warning)(?:${action.parts})\\b(?! (?:in|of|from) )`,
    );
  const pronoun = PRONOUN.exec(object) ?? (ownPart ? ownPart.exec(object) : null);
  return pronoun && isMeant(pronoun, order, action, surroundings) ? object.slice(pronoun[0].length) : undefined;
}

/** "It" is the one thing that the prompt has named by then. */
function isMeant(pronoun: RegExpExecArray, { earlier }: Order, action: Action, surroundings: Surroundings): boolean {
  const [, it, them, adjective] = pronoun;
  const isLoose = it !== undefined && !action.isForTests;
  const at = Math.max(earlier.lastIndexOf(THING), earlier.lastIndexOf(GROUP));
  const others = earlier.replace(ASIDE, "");
  const hasRival = (isLoose ? [OTHER_TEST, OTHER_NAME, SUBJECT] : [OTHER_TEST]).some((mark) => others.includes(mark));
  // "There is a sleep in test_x. Remove it."
  const container = /(\S+) (?:in|inside|of) (?:the )?«thing»/.exec(earlier);
  if (isLoose && container && !new RegExp(`^(?:${action.parts ?? "(?!)"})$`).test(container[1] ?? "")) return false;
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
