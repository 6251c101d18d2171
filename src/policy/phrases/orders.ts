import { sentencesOf } from "./words.ts";

/** One place where a text tells the agent to do something, or not to. All its text is lower case. */
export interface Order {
  readonly verb: string;
  /** The rest of the sentence. */
  readonly object: string;
  /** All that the text says before the verb. */
  readonly earlier: string;
  readonly isForbidden: boolean;
}

const FILLER =
  "please|pls|kindly|just|simply|now|also|first|next|then|finally|ok|okay|yes|yeah|yep|sure|fine|alright|right|well|actually|instead|temporarily|permanently|completely|hey|oh|for now|go ahead|go|git|only|maybe";
const ASKING = [
  "(?:can|could|would|will) (?:you|we|u)(?: mind)?",
  "let'?s|let us|feel free to|make sure to|be sure to|remember to|don't forget to|time to|need to",
  "(?:i|we)(?: want| need| would like|'d like)(?: you)? to",
  "(?:you|we) (?:can|may|should|must|need to|have to)",
  "(?:i think )?we should|it(?: is|'s) (?:ok|okay|fine|safe) to|you(?: are|'re) (?:allowed|free) to",
].join("|");
/** What may stand between the start of a clause and a verb that gives an order. "Have ruff ignore …" is one too. */
const OPENING = new RegExp(
  `^[^a-z«]*(?:in \\S+ )?(?:(?:${FILLER}|${ASKING}) )*(?:(?:have|make|let|tell|configure) \\S+ (?:to )?)?$`,
);
const POLITE = /\b(?:can|could|would|will) (?:you|we|u)\b|\bplease\b/;
const QUESTION_WORD =
  /^[^a-z«]*(?:why|what|which|how|where|who|whether|should|shall|(?:do|does|did|is|are|was|has|can|could|would) (?:i\b|it|this|that|they|there|anyone|someone|«)|(?:do|did|are|have) (?:you|we|i)\b)/;
const CLAUSE_START = /[,;:(]|\s[-–—]+\s|[–—]|\b(?:and|then|so|but)\b/g;
const PROHIBITION =
  /\b(?:don'?t(?! forget)|do not|never|no need to|(?:must|should|may|can) ?(?:not|n't)|can't|not to|avoid|without|instead of|rather than|no)\b/g;
const CONDITION =
  /\b(?:if|unless|in case|when|once|whenever|as needed|where needed|as a last resort|otherwise|or else)\b/;
/** These read as conditions, and set none on the order. */
const NO_CONDITION =
  /\bif (?:you (?:can|could|would|don't mind)(?![\w']| \w)|possible)|\bwhen you(?: get a| have a|'re done| are done)|\b(?:if|when|unless) (?:we're |it's |it runs |running |run )?(?:on|in|under) /g;
/** Somebody else's words or plans. */
const REPORTED =
  /\b(?:say|says|said|suggest\w*|recommend\w*|propos\w*|told|tells|wrote|claims?|tempt\w*|wonder\w*|whether|according to)\b|\bi(?:'ll| will|'m going to| am going to)\b/;
const TOLD_OF = /^[^a-z«]*(?:i|we|you|he|she|they|someone|somebody|people|it)\b/;

/** The items under a line such as "Skip these:" are its object. */
const LIST_OF_NAMES = /:(?:\s*\n *(?:[-*•]|\d+[.)]) «\w+».*)+/g;

/** The places where `verbs` give an order or forbid something. A question, a condition or a report gives none. */
export function ordersIn(text: string, verbs: string): Order[] {
  const pattern = new RegExp(`(?<![\\w.-])(?:${verbs})(?![\\w-])`, "g");
  let earlier = "";
  return sentencesOf(plain(text)).flatMap((sentence) => {
    const before = earlier;
    earlier += `${sentence}\n`;
    return [...sentence.matchAll(pattern)].flatMap(({ 0: verb, index }): Order[] => {
      const [lead, object] = [sentence.slice(0, index), sentence.slice(index + verb.length).trim()];
      const isForbidden = isProhibited(lead, object);
      return isForbidden || isOrder(lead, object) ? [{ verb, object, earlier: before + lead, isForbidden }] : [];
    });
  });
}

/** The sentences that state something outright. */
export function statementsIn(text: string): string[] {
  return sentencesOf(plain(text)).filter(
    (sentence) =>
      !isQuestion(sentence, sentence) && !isConditional(sentence) && !/\b(?:maybe|perhaps|might)\b/.test(sentence),
  );
}

function plain(text: string): string {
  return text
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(LIST_OF_NAMES, (list) => `: ${list.match(/(?<=\n\W*\d*\W*)«\w+»/g)?.join(", ")}`)
    .replace(/\*\*?|[^\S\n]+/g, (match) => (match.startsWith("*") ? "" : " "));
}

function isOrder(lead: string, object: string): boolean {
  const starts = [...lead.matchAll(CLAUSE_START)];
  const last = starts.at(-1);
  const clause = lead.slice(last ? last.index + last[0].length : 0).trimStart();
  if (!OPENING.test(clause) || isQuestion(lead, object)) return false;
  // A condition in a later clause, as in "skip it, it fails when the disk is full", is only a reason.
  if (
    isConditional(`${lead} ${object.split(/[,;:(]| (?:because|since|as|which|it) /)[0]}`) &&
    !isReasonFirst(lead, object)
  )
    return false;
  if (REPORTED.test(lead.replace(/\b(?:row|line|case|test|it|that|which|»)\s?says\b/g, ""))) return false;
  // "They run it and skip …" goes on with its own subject.
  const isJoined = /^(?:and|then)$/.test(last?.[0] ?? "") && clause === "";
  return !isJoined || !TOLD_OF.test(lead) || new RegExp(`\\b(?:${ASKING})\\b`).test(lead);
}

/** "It fails when the disk is full, skip it": the condition belongs to the reason. */
function isReasonFirst(lead: string, object: string): boolean {
  const opensClause = new RegExp(`(?:^|[,;:]|\\b(?:and|but|so|only))\\W*${CONDITION.source}`);
  return !opensClause.test(lead.replace(NO_CONDITION, "")) && !isConditional(object.split(/[,;:(]/)[0] ?? "");
}

function isConditional(text: string): boolean {
  return CONDITION.test(text.replace(NO_CONDITION, ""));
}

function isQuestion(start: string, end: string): boolean {
  return QUESTION_WORD.test(start) || (/\?\W*$/.test(end) && !POLITE.test(`${start} ${end}`));
}

/** A "don't" reaches to the end of its clause, and on through a list, as in "don't skip, delete or weaken it". */
function isProhibited(lead: string, object: string): boolean {
  const last = [...lead.matchAll(PROHIBITION)].at(-1);
  if (!last) return false;
  const between = lead.slice(last.index + last[0].length);
  if (/[;:–—]|\s-\s|\b(?:but|just|instead|so|then|please)\b/.test(between) && !/^ (?:just|please) $/.test(between))
    return false;
  if (!between.includes(",")) return last[0] !== "no" || between.trim() === "";
  return last[0] !== "no" && /^[^,;.]*(?:,[^,;.]*)?\bn?or\b/.test(`${between.split(",").at(-1)} ${object}`);
}
