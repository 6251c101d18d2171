import { diffWordsWithSpace } from "diff";
import { type Mutation, mutationsOf } from "../../../languages/mutations.ts";
import { type Declaration, outlineOf } from "../../../languages/outline.ts";
import type { SyntaxNode } from "../../../languages/parse.ts";
import { NoSafeCopy } from "../../../repo/scratch/facts.ts";
import { workingTree } from "../../../repo/trees.ts";
import { isTouched } from "../../affected/scope.ts";
import { withVerifierCopy } from "../copy.ts";
import { createCopyRunner, NO_EDITS, OutOfTime } from "../copy-runner.ts";
import { loadLanguages } from "../languages.ts";
import { hasPassed, refOf } from "../results.ts";
import { type ProbeSetting, runsTests } from "../setting.ts";
import { isFunction } from "../targets.ts";
import {
  describeMutant,
  isSafeToMutate,
  likeliestKillsFirst,
  loadsFile,
  type SourceText,
  type TestSet,
  tryMutant,
} from "./trial.ts";

export interface FaultQuestion {
  readonly path: string;
  /** The changed lines of the working tree's file. */
  readonly lines: readonly number[];
  /** What those lines were. If the words that differ can be mutated, only faults in them count. */
  readonly was?: string;
  readonly tests: readonly { readonly path: string; readonly title: string; readonly suites: readonly string[] }[];
}

export interface FaultAnswer {
  /** `not-entered`: the tests pass even when the function around the lines fails at once. */
  readonly answer: "noticed" | "unnoticed" | "not-entered" | "unknown";
  readonly survivor?: { readonly line: number; readonly was: string; readonly now: string };
  /** Why it is `unknown`, as a clause. */
  readonly reason?: string;
}

const MAX_MUTANTS = 6;

/** Whether some tests notice a fault on some lines. Runs only those tests, in a scratch copy. */
export async function noticesFault(
  setting: ProbeSetting,
  question: FaultQuestion,
  deadline: number,
): Promise<FaultAnswer> {
  const tree = workingTree(setting.repo);
  const source = { path: question.path, text: tree.read(question.path) ?? "" };
  if (!isSafeToMutate(functionAround(source, question.lines)?.node.text() ?? textOf(source, question.lines)))
    return {
      answer: "unknown",
      reason: "a fault in code that handles files, settings or a database is not safe to try",
    };
  const paths = question.tests.map(({ path }) => path);
  const verifiers = setting.verifiers.filter((one) => runsTests(one) && isTouched(one, tree, paths));
  const tests = question.tests.map(refOf);
  try {
    return await withVerifierCopy({ ...setting, verifiers }, { deadline }, async (copy) => {
      for (const verifier of verifiers) {
        const runner = createCopyRunner(copy, verifier, { config: setting.config, deadline });
        const control = await runner.run({ step: "the rule's tests in the copy", edits: NO_EDITS, tests });
        if (control.run.isGreen && tests.some((test) => hasPassed(control, test)))
          return await answerOf({ runner, tests, deadline }, source, question);
      }
      return { answer: "unknown", reason: "its tests do not pass in a scratch copy" };
    });
  } catch (error) {
    if (error instanceof OutOfTime) return { answer: "unknown", reason: "there was no time to try a fault" };
    if (error instanceof NoSafeCopy) return { answer: "unknown", reason: error.message };
    throw error;
  }
}

async function answerOf(set: TestSet, source: SourceText, question: FaultQuestion): Promise<FaultAnswer> {
  let survivor: Mutation | undefined;
  for (const mutation of mutationsFor(source, question).slice(0, MAX_MUTANTS)) {
    const status = await tryMutant(set, source, mutation);
    if (status === "killed" || status === "timeout") return { answer: "noticed" };
    if (status === "survived") survivor ??= mutation;
  }
  if (!(await loadsFile(set, source))) return { answer: "not-entered" };
  const crash = await crashIn(source, question.lines);
  if (crash && (await tryMutant(set, source, crash)) === "survived") return { answer: "not-entered" };
  if (survivor) return { answer: "unnoticed", survivor: describeMutant(source, survivor) };
  return { answer: "unknown", reason: "the changed lines have nothing to mutate" };
}

function mutationsFor({ path, text }: SourceText, { lines, was }: FaultQuestion): Mutation[] {
  const onLines = (mutationsOf(path, text) ?? []).filter(
    ({ line, endLine }) => lines.includes(line) || lines.includes(endLine),
  );
  const all = text.split("\n");
  let offset = all.slice(0, Math.min(...lines) - 1).reduce((sum, line) => sum + line.length + 1, 0);
  const now = textOf({ path, text }, lines);
  const differing: [number, number][] = [];
  for (const { added, removed, value } of was === undefined ? [] : diffWordsWithSpace(was, now)) {
    if (added) differing.push([offset, offset + value.length]);
    if (!removed) offset += value.length;
  }
  // A mutant of the whole expression around a changed word says little about that word.
  const isOnWord = ({ start, end }: Mutation): boolean =>
    !/\s/.test(text.slice(start, end)) && differing.some(([from, to]) => start < to && from < end);
  return likeliestKillsFirst(onLines.some(isOnWord) ? onLines.filter(isOnWord) : onLines);
}

/** The fault that makes the function around the lines fail as soon as it is entered. */
async function crashIn(source: SourceText, lines: readonly number[]): Promise<Mutation | undefined> {
  const [{ path }, around, line = 0] = [source, functionAround(source, lines), lines[0]];
  const bodyOf = (node: SyntaxNode): SyntaxNode | undefined =>
    node.field("body") ?? node.children().map(bodyOf).find(Boolean);
  const [body, crash] = [around && bodyOf(around.node), (await loadLanguages()).of(path)?.crash];
  if (!body || !crash) return undefined;
  const { start, end } = body.range();
  return { kind: "return", start: start.index, end: end.index, line, endLine: line, replacement: crash(body.text()) };
}

function functionAround({ path, text }: SourceText, [line = 0]: readonly number[]): Declaration | undefined {
  return outlineOf(path, text)?.declarations.findLast(
    (one) => isFunction(one) && one.line <= line && line <= one.endLine,
  );
}

function textOf({ text }: SourceText, lines: readonly number[]): string {
  return text
    .split("\n")
    .slice(Math.min(...lines) - 1, Math.max(...lines))
    .join("\n");
}
