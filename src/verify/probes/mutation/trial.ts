import { applyMutation, type Mutation } from "../../../languages/mutations.ts";
import { type CopyRunner, NO_EDITS, type Selection } from "../copy-runner.ts";
import { BROKEN_SOURCE } from "../isolation.ts";
import { loadLanguages } from "../languages.ts";
import type { RunResults } from "../results.ts";
import { type MutantStatus, mutantTimeoutMs } from "./results.ts";

/** Some tests of one verifier, to try mutants of one file against. */
export interface TestSet {
  readonly runner: CopyRunner;
  readonly tests: Selection;
  /** In epoch milliseconds. */
  readonly deadline: number;
}

export interface SourceText {
  readonly path: string;
  readonly text: string;
}

/** `invalid` also when the tests are not green without the mutant, so that its fate says nothing. */
export async function tryMutant(set: TestSet, source: SourceText, mutation: Mutation): Promise<MutantStatus> {
  const { runner, tests, deadline } = set;
  const control = await runner.run({ step: "the new tests in the copy", edits: NO_EDITS, tests, deadline });
  if (!control.run.isGreen) return "invalid";
  const { run } = await runWith(
    set,
    source.path,
    applyMutation(source.text, mutation),
    mutantTimeoutMs(control.run.durationMs),
  );
  if (run.isGreen) return "survived";
  if (run.timedOut) return "timeout";
  const printed = [run.output, ...run.tests.map(({ message }) => message)].join("\n");
  const isCompileError =
    run.diagnostics.length > 0 || (await loadLanguages()).of(source.path)?.compileError.test(printed);
  return isCompileError ? "invalid" : "killed";
}

/** Whether the tests load the copy's version of the file. If not, a survivor says nothing about them. */
export async function loadsFile(set: TestSet, { path }: SourceText): Promise<boolean> {
  return !(await runWith(set, path, BROKEN_SOURCE)).run.isGreen;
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
