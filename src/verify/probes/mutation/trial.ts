import { applyMutation, type Mutation } from "../../../languages/mutations.ts";
import { type CopyRunner, NO_EDITS, type Selection } from "../copy-runner.ts";
import { BROKEN_SOURCE } from "../isolation.ts";
import { loadLanguages } from "../languages.ts";
import { isAsGoodAs, type RunResults } from "../results.ts";
import { type MutantStatus, mutantTimeoutMs } from "./results.ts";

/** Some tests of one verifier, to try mutants of one file against. */
export interface TestSet {
  readonly runner: CopyRunner;
  readonly tests: Selection;
  /** The results in the real tree. Left out, the tests must all pass in the copy. */
  readonly current?: RunResults;
  /** In epoch milliseconds. */
  readonly deadline: number;
}

export interface SourceText {
  readonly path: string;
  readonly text: string;
}

/**
 * Code that picks settings, folders or a database, or that deletes or starts things. A fault in it could turn the
 * tests on the user's own data, so it is mutated only when a person asks for that.
 */
const RISKY_WORD =
  /^(?:(?:get|dot)?env(?:iron(?:ment)?)?|home(?:dir)?|expanduser|te?mpdir|tempfile|rm(?:dir|tree)?|unlink|os|fs|shutil|exec|spawn|subprocess|popen|kill|database|db|dsn|connect(?:ion)?|drop|truncate|dry|prod(?:uction)?|testing)$/;

export function isSafeToMutate(code: string): boolean {
  const words =
    code
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  return !words.some((word) => RISKY_WORD.test(word));
}

/** `invalid` also when the tests do not run without the mutant, so that its fate says nothing. */
export async function tryMutant(set: TestSet, source: SourceText, mutation: Mutation): Promise<MutantStatus> {
  const control = await controlOf(set);
  // Older reds may share a file with the tests in question.
  if (!(set.current ? isAsGoodAs(control, set.current) : control.run.isGreen)) return "invalid";
  const text = applyMutation(source.text, mutation);
  const mutated = await runWith(set, source.path, text, mutantTimeoutMs(control.run.durationMs));
  const { run } = mutated;
  if (isAsGoodAs(mutated, control)) return "survived";
  if (run.timedOut) return "timeout";
  const printed = [run.output, ...run.tests.map(({ message }) => message)].join("\n");
  const { compileError } = (await loadLanguages()).of(source.path) ?? {};
  return run.diagnostics.length > 0 || compileError?.test(printed) ? "invalid" : "killed";
}

/** Whether the tests load the copy's version of the file. If not, a survivor says nothing about them. */
export async function loadsFile(set: TestSet, { path }: SourceText): Promise<boolean> {
  return !isAsGoodAs(await runWith(set, path, BROKEN_SOURCE), await controlOf(set));
}

function controlOf({ runner, tests, deadline }: TestSet): Promise<RunResults> {
  return runner.run({ step: "the tests without a fault", edits: NO_EDITS, tests, deadline });
}

function runWith(
  { runner, tests, deadline }: TestSet,
  path: string,
  text: string,
  timeoutMs?: number,
): Promise<RunResults> {
  return runner.run({ step: `a fault in ${path}`, edits: new Map([[path, text]]), tests, deadline, timeoutMs });
}

/** The faults that a test which looks at the result is surest to notice come first. */
export function likeliestKillsFirst(mutations: readonly Mutation[]): Mutation[] {
  const order: readonly Mutation["kind"][] = [
    "return",
    "boolean",
    "arithmetic",
    "removed-call",
    "comparison",
    "constant",
  ];
  const turnOf = (mutation: Mutation): number =>
    mutations
      .filter(({ kind }) => kind === mutation.kind)
      .reverse()
      .indexOf(mutation);
  return mutations.toSorted(
    (one, other) => turnOf(one) - turnOf(other) || order.indexOf(one.kind) - order.indexOf(other.kind),
  );
}

export function describeMutant(
  { text }: SourceText,
  { start, end, line, replacement }: Mutation,
): { line: number; was: string; now: string } {
  return { line, was: text.slice(start, end), now: replacement.trim() || "nothing" };
}
