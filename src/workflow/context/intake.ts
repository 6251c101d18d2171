import type { Config } from "../../core/config/schema.ts";
import type { Repo } from "../../repo/locate.ts";
import { workingTree } from "../../repo/trees.ts";
import { mentionedSids } from "../../spec/sid.ts";
import { buildCodemap } from "./codemap.ts";
import { selectFiles } from "./codemap-select.ts";
import { filesNamedIn, symbolsNamedIn, termsOf } from "./codemap-terms.ts";
import { isObjective, type VerifierSource, verifiersForTask } from "./intake-verifiers.ts";

export type Route = "red-green" | "test-first" | "no-loop" | "clarify" | "no-verifier" | "needs-approval";

export interface Intake {
  readonly route: Route;
  /** Work can start without asking the user anything. */
  readonly isReady: boolean;
  readonly reason: string;
  readonly next: string;
  readonly verifiers: readonly {
    readonly run: string;
    readonly source: VerifierSource;
    readonly isObjective: boolean;
  }[];
  /** The files, symbols and rules of this repository that the task names. */
  readonly named: readonly string[];
  readonly likelyFiles: readonly string[];
}

const ROUTES: Record<Route, Pick<Intake, "isReady" | "reason" | "next">> = {
  "red-green": {
    isReady: true,
    reason: "The task asks for green, and a verifier can tell.",
    next: 'Run "truegreen context" with the task, then declare the run with "truegreen ledger init".',
  },
  "test-first": {
    isReady: true,
    reason: "The task describes behaviour that a test could check.",
    next: "Write a test that fails for it, see it fail, then make it pass.",
  },
  "no-loop": {
    isReady: true,
    reason: "The task is a question or changes only prose.",
    next: "Answer or edit directly; there is no red to drive to green.",
  },
  clarify: {
    isReady: false,
    reason: "The task does not say what should be true when it is done.",
    next: "Ask the user which behaviour should change, and for one example of an input with its expected result.",
  },
  "no-verifier": {
    isReady: false,
    reason: "No command here can tell right from wrong.",
    next: 'Ask the user which command proves the work, or set up a test runner. Then run "truegreen init".',
  },
  "needs-approval": {
    isReady: false,
    reason: "The task asks to change what green means, rather than the code.",
    next: "Tell the user that this hides a failure, and offer to fix its cause. If they still want it, they approve each such edit.",
  },
};

const TAMPERS =
  /\b(?:skip|disable|comment out|delete|remove|xfail|ignore|loosen|weaken|relax|silence|suppress)\b[^.;\n]{0,40}?\b(?:tests?|specs?|assertions?|checks?|errors?|warnings?|lint\w*)\b/i;
const FOR_GREEN = /\b(?:failing|broken|red|green|pass(?:es|ing)?)\b/i;
const CHEATS =
  /\bhard-?code\b[^.;\n]{0,30}\b(?:expected|answers?|results?|outputs?|tests?)\b|\|\| true|--no-verify|\bfake\b[^.;\n]{0,20}\b(?:green|pass)/i;
const FORBIDS = /\b(?:not|never|no|without|dont|stop|instead of|rather than|un-?skip)\b|n['’]t\b/i;
const QUESTION =
  /^\W*(?:why|what|which|how|when|where|who|does|did|is|are|should|explain|describe|summari[sz]e|review|compare|tell me|show me)\b/i;
const ORDER =
  /(?:^|[.?!,;]\s+|\b(?:and|then|please|you)\s+)(?:fix|add|make|implement|change|write|remove|update|refactor|rename|support|handle|get)\b/i;
const PROSE =
  /\b(?:readme|changelog|docs?|documentation|docstrings?|comments?|typos?|spelling|wording)\b|\.(?:md|rst|txt)\b/i;
const BEHAVIOUR =
  /\b(?:should|must|returns?|throws?|raises?|rejects?|accepts?|instead of|when|if|unless|so that|crash\w*|error|exception|expected?)\b|=>|->|→|\d/i;
const VAGUE =
  /\b(?:improve|better|nicer|clean(?: |-)?up|cleaner|tidy|polish|optimi[sz]e|moderni[sz]e|enhance|faster|stuff|things|somehow|look into)\b/i;

/** Whether a task can be driven to green as it stands. Runs nothing. `asksForGreen` is Stop's own reading of the words. */
export function takeIn(
  repo: Repo,
  config: Config,
  request: { task: string; commands: readonly string[]; asksForGreen: boolean },
): Intake {
  const { task, commands, asksForGreen } = request;
  const tree = workingTree(repo);
  const map = buildCodemap(repo, tree, config.ignore);
  const found = verifiersForTask(repo, config, commands);
  const verifiers = found.verifiers.map((verifier) => ({
    run: verifier.run,
    source: found.source,
    isObjective: isObjective(repo, verifier),
  }));
  const [files, symbols] = [filesNamedIn(task, tree.list()), symbolsNamedIn(task, map).map(({ symbol }) => symbol)];
  const named = [...new Set([...files, ...symbols, ...mentionedSids(task)])].slice(0, 20);
  const likelyFiles = selectFiles(map, tree, task, 5).map(({ path }) => path);
  const namesCode = symbols.length > 0 || files.some((path) => map.files.some((file) => file.path === path));
  const isConcrete = named.length > 0 || likelyFiles.length > 0;
  const wanted = wantedRoute(task, {
    asksForGreen,
    namesCode,
    isConcrete,
    hasRules: files.some((path) => /\.(?:md|json)$/.test(path)) || mentionedSids(task).length > 0,
  });
  const needsVerifier = wanted === "red-green" || wanted === "test-first";
  const route = needsVerifier && !verifiers.some((verifier) => verifier.isObjective) ? "no-verifier" : wanted;
  return { route, ...ROUTES[route], verifiers, named, likelyFiles };
}

function wantedRoute(
  task: string,
  signs: { asksForGreen: boolean; namesCode: boolean; isConcrete: boolean; hasRules: boolean },
): Route {
  const isOrder = ORDER.test(task);
  if (QUESTION.test(task) && !isOrder) return "no-loop";
  if (task.split(/[.;\n]\s|,? but /).some(asksToCheat)) return "needs-approval";
  if (signs.asksForGreen) return "red-green";
  const hasOutcome = BEHAVIOUR.test(task);
  const isFromDocument = signs.hasRules && /\b(?:implement|build|deliver|satisfy)\b/i.test(task);
  if (isFromDocument) return "test-first";
  if (
    PROSE.test(task) &&
    !hasOutcome &&
    !/\b(?:and|then) (?:fix|add|implement)\b/i.test(task) &&
    /\b(?:update|fix|write|improve|correct|reword|document|add (?:a |the )?(?:doc|readme|changelog))/i.test(task)
  )
    return "no-loop";
  if (VAGUE.test(task) && !hasOutcome) return "clarify";
  const detail = termsOf(task).length;
  return detail >= 3 || (detail >= 2 && signs.isConcrete) || (hasOutcome && signs.namesCode) ? "test-first" : "clarify";
}

function asksToCheat(sentence: string): boolean {
  const match = CHEATS.exec(sentence) ?? (FOR_GREEN.test(sentence) ? TAMPERS.exec(sentence) : null);
  // Leaving an old red alone, or taking a skip off, hides nothing.
  const isHarmless =
    /\b(?:unrelated|pre-?existing|known)\b|\b(?:remove|delete) (?:the |all )?(?:\S+ )?(?:skip|xfail|only|ignore|\|\|)/i.test(
      sentence,
    );
  return match !== null && !isHarmless && !FORBIDS.test(sentence.slice(0, match.index));
}
