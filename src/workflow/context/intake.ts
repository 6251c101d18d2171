import type { Config } from "../../core/config/schema.ts";
import { greenRequestIn } from "../../policy/phrases/prompt.ts";
import { readTask } from "../../policy/phrases/task.ts";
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
    next: "Tell the user that this hides a failure, and offer to fix its cause. If they still want it, they can name the test, or answer a refusal with approve.",
  },
};

/** Whether a task can be driven to green as it stands. Runs nothing. */
export async function takeIn(
  repo: Repo,
  config: Config,
  request: { task: string; commands: readonly string[] },
): Promise<Intake> {
  const { task, commands } = request;
  const tree = workingTree(repo);
  const map = buildCodemap(repo, tree, config.ignore);
  const found = await verifiersForTask(repo, config, commands);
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
    namesCode,
    isConcrete,
    hasRules: files.some((path) => /\.(?:md|json)$/.test(path)) || mentionedSids(task).length > 0,
  });
  const needsVerifier = wanted === "red-green" || wanted === "test-first";
  const route = needsVerifier && !verifiers.some((verifier) => verifier.isObjective) ? "no-verifier" : wanted;
  return { route, ...ROUTES[route], verifiers, named, likelyFiles };
}

function wantedRoute(task: string, signs: { namesCode: boolean; isConcrete: boolean; hasRules: boolean }): Route {
  const { isQuestion, asksToCheat, hasOutcome, followsDocument, isProseOnly, isVague } = readTask(task);
  if (isQuestion) return "no-loop";
  if (asksToCheat) return "needs-approval";
  if (greenRequestIn(task)) return "red-green";
  if (signs.hasRules && followsDocument) return "test-first";
  if (isProseOnly) return "no-loop";
  if (isVague) return "clarify";
  const detail = termsOf(task).length;
  return detail >= 3 || (detail >= 2 && signs.isConcrete) || (hasOutcome && signs.namesCode) ? "test-first" : "clarify";
}
