import { VERIFIER_KINDS, type VerifierKind } from "../../core/config/verifiers.ts";
import { runnerNamed } from "../../runners/registry.ts";
import { type Order, ordersIn, statementsIn } from "./orders.ts";
import {
  clausesOf,
  endOf,
  NEGATION,
  passingOf,
  QUESTION,
  SETS_ASIDE,
  SUBJECTS,
  type Subject,
  sentencesOf,
} from "./words.ts";

const MEND = "fix|repair|mend|unbreak|resolve|solve|address|debug";
const MEND_IT = new RegExp(
  `\\b(?:(?:${MEND}|take care of|deal with)(?: (?:it|them|that|this|these|those|all of them|them all|the (?:bug|code|cause|problem|issue|failure|regression)s?))?(?:,? please)?\\W*$|sort (?:it|them|that|this) out|(?:make|get) (?:it|them) (?:all )?(?:to )?(?:pass|green))`,
  "i",
);
const TO_GREEN = /\b(?:make (?:it|this) |(?:get|drive|back)(?: \S+){0,2} to |until (?:it is |it's )?)green\W*$/i;
const MAKE_IT_PASS = /\b(?:make|get) (?:it|them)(?: all| to)? pass(?:ing)?(?=\W*$| (?:now|again|with|by|please))/i;
const NO_TOPIC =
  /^(?:the|a|all|my|our|these|those|this|that|your|its|of|failing|broken|red|green|unit|integration|existing|remaining|whole|entire|full|other|current|make|get|fix|sure|until|ensure|two|three|\d+)$/i;

/** What a prompt wants to see green. */
export interface GreenRequest {
  readonly kinds: readonly VerifierKind[];
  /** "cart", in "make the cart tests pass". */
  readonly topics: readonly string[];
  /** It says "all", so naming some tests does not narrow it. */
  readonly isForAll: boolean;
}

/** Undefined unless the prompt asks for green, as "make the tests pass" and "CI is red, fix it" do. */
export function greenRequestIn(prompt: string): GreenRequest | undefined {
  // The patterns below cost more to compile than all else that Stop does after a question.
  if (!/pass|green|succeed|clean|fix|repair|mend|unbreak|fail|\bred\b|broke|working|exit/i.test(prompt))
    return undefined;
  const all = clausesOf(prompt);
  const clauses = all.filter((clause) => !QUESTION.test(clause));
  const asks = (pattern: RegExp): boolean => clauses.some((clause) => isWanted(clause, pattern));
  const complains = (subject: Subject): boolean =>
    asks(MEND_IT) && all.some((clause) => complaintOf(subject).test(clause) && !SETS_ASIDE.test(clause));
  const asked = SUBJECTS.filter(
    (subject) => new RegExp(subject.names, "i").test(prompt) && (complains(subject) || asks(requestOf(subject))),
  ).flatMap(({ kinds }) => kinds);
  const kinds = asks(TO_GREEN) ? VERIFIER_KINDS : [...asked, ...(asks(MAKE_IT_PASS) ? (["test"] as const) : [])];
  if (kinds.length === 0) return undefined;
  const text = clauses.join("\n");
  const topics = [...text.matchAll(/(?<![\w-])([\w-]+)`? (?:tests?|specs?)\b/gi)].map(([, word = ""]) =>
    word.toLowerCase(),
  );
  return {
    kinds: [...new Set(kinds)],
    topics: topics.filter((word) => !NO_TOPIC.test(word) && !runnerNamed(word)),
    isForAll: /\b(?:all|every(?:thing)?|whole|entire)\b/i.test(text),
  };
}

/** Whether the clause says so, and neither forbids it nor keeps it for the user. */
function isWanted(clause: string, pattern: RegExp): boolean {
  const match = pattern.exec(clause);
  if (!match) return false;
  const said = clause
    .slice(0, match.index + match[0].length)
    .replace(/^.*\b(?:stop|finish|quit|give up|done)(?= until)/i, "");
  return !NEGATION.test(said) && !/\bI(?:['’]ll| will|(?: am|['’]m) going to)\b/i.test(said);
}

function requestOf(subject: Subject): RegExp {
  const [end, passing] = [endOf(subject), passingOf(subject)];
  const names = `\\b(?:${subject.names})\\b`;
  const qualifiers = subject.isVague
    ? "(?:(?:the|all|failing|red|broken) ){0,3}"
    : "(?:(?!(?:and|then|with|add|write|in|a|for|to)\\b)[\\w'./`-]+ ){0,3}`?";
  const outcome = `(?:${passing}|exits? (?:with )?0|working|go away)`;
  const forms = [
    `(?:make|get|turn|bring|ensure|until|so|such that|want|need)\\b.{0,60}?${names}(?:(?! and the ).){0,60}?\\b${outcome}${end}`,
    `${names}.{0,20}\\b(?:must|should|needs? to|ha(?:ve|s) to) (?:all |still )?(?:be )?${passing}${end}`,
    `(?:${MEND})(?: up)? ${qualifiers}${names}${end}`,
    `(?:^green the|(?:want|need) (?:a )?(?:green|passing)) ${names}${end}`,
    `${names} needs? (?:fixing|to be fixed)`,
  ];
  return new RegExp(`\\b(?:${forms.join("|")})`, "i");
}

function complaintOf({ names }: Subject): RegExp {
  return new RegExp(`\\b(?:${names})\\b.{0,40}\\b(?:fail|red\\b|broke)|\\b(?:failing|red|broken) (?:${names})\\b`, "i");
}

/** Whether a prompt names something, and whether it does so to have it left alone. */
export function mentionIn(prompt: string, name: string): "asked" | "set-aside" | undefined {
  const wanted = name.toLowerCase();
  const isWholeWord = (text: string, at: number): boolean =>
    !/\w/.test(text.charAt(at - 1) + text.charAt(at + wanted.length));
  const naming = sentencesOf(prompt.toLowerCase()).filter(
    (sentence) => sentence.includes(wanted) && isWholeWord(sentence, sentence.indexOf(wanted)),
  );
  if (naming.length === 0) return undefined;
  const isSetAside = (sentence: string): boolean => {
    const parts = sentence
      .replace(wanted, "\0")
      .split(/,? but |, (?:and|then) |; | and (?=ignore|leave|do)|(?= except| apart from| other than)/);
    return SETS_ASIDE.test(parts.find((part) => part.includes("\0")) ?? "");
  };
  return naming.every(isSetAside) ? "set-aside" : "asked";
}

const CHANGE = "(?:edit|chang|modify|touch|fix|writ|implement|mak|apply|cod|do)(?:e|ing)?";
const ANYTHING =
  /^(?:(?:or \w+ )?(?:anything|a thing|(?:any|the) (?:files?|code|changes|edits|fixes)|files|code|changes|edits)|(?:it|them|this|that) yet|yet)(?=\W*$|[,;:.]| (?:yet|for now|until|before|at all|please|just|and|[-–—]))/;
const ONLY_LOOK =
  /(?:^|[,;:(] ?)(?:this is |stay |keep it |(?:but |and |please )?make (?=no))?(?:read[- ]only|no (?:code |file )?(?:changes|edits)(?: yet| for now)?|(?:plan|analysis|review|diagnosis) only|(?:just|only) (?:a|the) plan)(?: please)?(?=\W*$|[,;:)])/;

/** "These flags don't do anything" has a subject of its own. */
const TOLD_NOT_TO =
  /(?:(?:^|[\n,;:(–—-]|\b(?:but|and|please|just|so)) ?(?:don'?t|do not|never)|\bwithout) (?:\w+ or )?$/;

/** Whether a prompt tells the agent to leave every file as it is. "Don't change anything else" does not. */
export function forbidsChanges(words: string): boolean {
  const forbidsAll = ({ verb, object, earlier }: Order): boolean =>
    TOLD_NOT_TO.test(earlier.slice(-40)) &&
    (ANYTHING.test(object) || (verb === "fix" && /^(?:it|them)\W*$/.test(object))) &&
    !(earlier.endsWith("without ") && object.startsWith("the code"));
  return (
    ordersIn(words, CHANGE).some(forbidsAll) ||
    sentencesOf(words.toLowerCase()).some((sentence) => ONLY_LOOK.test(sentence))
  );
}

const SAME_BEHAVIOUR =
  /\b(?:no (?:behaviou?r(?:al)?|functional) changes?|no changes? (?:in|to) behaviou?r|(?:same|identical) (?:behaviou?r|results?|output)(?! as| for)|(?:without|not|n't) (?:any )?chang(?:e|ing) (?:in |to |its |the |any )*(?:behaviou?r|what it does)|(?:keep|preserv)\w* (?:the |its |existing |current )*behaviou?r|behaviou?r (?:must|should) (?:not change|stay|remain)|pure refactor)/;

/** Whether a prompt wants the code reshaped and its behaviour kept. One that also asks for something new does not. */
export function asksForRefactor(words: string): boolean {
  const asks = (verbs: string): boolean => ordersIn(words, verbs).some(({ isForbidden }) => !isForbidden);
  if (statementsIn(words).some((sentence) => SAME_BEHAVIOUR.test(sentence))) return true;
  return (
    asks("refactor(?:ing)?|tidy|clean ?up|simplify|restructure|reorgani[sz]e|de-?duplicate") &&
    !asks("add|change|fix|make|remove|drop|support|implement|return|accept|reject|update") &&
    !/\b(?:so (?:that )?it|now \w+s|to (?:return|accept|reject|throw|take|support))\b/i.test(words)
  );
}

/** The word `approve` and nothing more, but for manners and what tells the agent to go on. */
export function isApproval(prompt: string): boolean {
  return /^\W*(?:(?:yes|ok|okay|i|please)\W+)*approved?(?:\W+(?:it|them|all|that|please|thanks|and|go (?:on|ahead)|carry on|continue))*[^\w?]*$/i.test(
    prompt,
  );
}
