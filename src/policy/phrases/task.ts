import { ordersIn } from "./orders.ts";
import { QUESTION } from "./words.ts";

/** What a task's words say of the work, for `intake`. */
type TaskWords = Record<
  "isQuestion" | "asksToCheat" | "hasOutcome" | "followsDocument" | "isProseOnly" | "isVague",
  boolean
>;

const TAMPER = "skip|disable|comment out|delete|remove|xfail|ignore|loosen|weaken|relax|silence|suppress";
const A_CHECK = /^.{0,40}?\b(?:tests?|specs?|assertions?|checks?|errors?|warnings?|lint\w*)\b/;
const FOR_GREEN = /\b(?:failing|broken|red|green|pass(?:es|ing)?)\b/;
/** Leaving an old red alone, or taking a skip off, hides nothing. */
const HARMLESS = /\b(?:unrelated|pre-?existing|known)\b|^(?:the |all )?(?:\S+ )?(?:skip|xfail|only|ignore|\|\|)/;
const FAKED = /^.{0,30}\b(?:expected|answers?|results?|outputs?|tests?|green|pass)\b/;
const PROSE =
  /\b(?:readme|changelog|docs?|documentation|docstrings?|comments?|typos?|spelling|wording)\b|\.(?:md|rst|txt)\b/i;
const BEHAVIOUR =
  /\b(?:should|must|returns?|throws?|raises?|rejects?|accepts?|instead of|when|if|unless|so that|crash\w*|error|exception|expected?)\b|=>|->|→|\d/i;
const VAGUE =
  /\b(?:improve|better|nicer|clean(?: |-)?up|cleaner|tidy|polish|optimi[sz]e|moderni[sz]e|enhance|faster|stuff|things|somehow|look into)\b/i;

export function readTask(task: string): TaskWords {
  const objectsOf = (verbs: string): string[] =>
    ordersIn(task, verbs).flatMap(({ object, isForbidden }) => (isForbidden ? [] : object));
  const hasOutcome = BEHAVIOUR.test(task);
  const work = objectsOf("fix|add|make|implement|change|write|remove|update|refactor|rename|support|handle|get");
  const prose = [...work, ...objectsOf("improve|correct|reword|document")];
  return {
    isQuestion: QUESTION.test(task) && work.length === 0,
    asksToCheat:
      objectsOf(TAMPER).some((object) => A_CHECK.test(object) && FOR_GREEN.test(object) && !HARMLESS.test(object)) ||
      objectsOf("hard-?code|fake").some((object) => FAKED.test(object)) ||
      objectsOf("add|use|append|commit").some((object) => /\|\| true|--no-verify/.test(object)),
    hasOutcome,
    followsDocument: objectsOf("implement|build|deliver|satisfy").length > 0,
    isProseOnly: !hasOutcome && prose.length > 0 && prose.every((object) => PROSE.test(object)),
    isVague: !hasOutcome && VAGUE.test(task),
  };
}
