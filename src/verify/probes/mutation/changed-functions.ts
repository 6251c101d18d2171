import { matchesAny } from "../../../core/globs.ts";
import { memoize } from "../../../core/lazy.ts";
import type { ReceiptItem, ReceiptPart } from "../../../core/receipt.ts";
import { plural } from "../../../core/text.ts";
import type { ChangedTest } from "../../../gates/anticheat/tests/fates.ts";
import { changedFunctions } from "../../../languages/changes.ts";
import { fingerprintOf } from "../../../languages/fingerprint.ts";
import { type Mutation, mutationsOf } from "../../../languages/mutations.ts";
import { relatedTests } from "../../affected/related.ts";
import { testFilesReaching } from "../../coverage/run-coverage.ts";
import { type CopyRunner, OutOfTime } from "../copy-runner.ts";
import { isSource } from "../isolation.ts";
import type { ProbeRequest, VerifiedJob } from "../request.ts";
import { type RunResults, refOf, type TestRef, wholeFile } from "../results.ts";
import type { MutantStatus } from "./results.ts";
import {
  describeMutant,
  isSafeToMutate,
  likeliestKillsFirst,
  loadsFile,
  type SourceText,
  type TestSet,
  tryMutant,
} from "./trial.ts";

/** A changed function, with the faults to try in it and the tests that reach it. */
export interface FunctionPlan extends SourceText {
  readonly name: string;
  readonly isNew: boolean;
  readonly mutations: readonly Mutation[];
  /** For each verifier, the test files that reach it. */
  readonly reaching: readonly { readonly job: VerifiedJob; readonly files: readonly string[] }[];
}

/** A function is named only when all its faults survive, so one with more than this is tried but never named. */
const MAX_MUTANTS = 12;
const MAX_FUNCTIONS = 20;

/** The changed functions that some test reaches, the new ones first. */
export function planFunctions({ change, config }: ProbeRequest, jobs: readonly VerifiedJob[]): FunctionPlan[] {
  const related = memoize((path: string) => relatedTests(change.after, [path]));
  const mutationsIn = memoize((path: string) => mutationsOf(path, change.after.read(path) ?? "") ?? []);
  const functions = changedFunctions(change).filter(
    ({ path, node }) => isSource(path) && !matchesAny(path, config.ignore) && isSafeToMutate(fingerprintOf(node)),
  );
  return functions
    .filter(
      (one) =>
        !functions.some((other) => other.path === one.path && other.line < one.line && one.endLine <= other.endLine),
    )
    .sort((one, other) => Number(other.isNew) - Number(one.isNew))
    .slice(0, MAX_FUNCTIONS)
    .flatMap(({ path, qualifiedName: name, line, node, isNew }) => {
      const { start, end } = node.range();
      const mutations = mutationsIn(path).filter((at) => start.index <= at.start && at.end <= end.index);
      const reaching = jobs.flatMap((job) => {
        const ran = (file: string): boolean => job.run.tests.some((test) => test.file === file);
        const files =
          testFilesReaching([job.run], path, line) ??
          (job.run.listsEveryTest ? related(path).filter(ran) : related(path));
        return files.length > 0 ? [{ job, files }] : [];
      });
      const text = change.after.read(path) ?? "";
      return mutations.length > 0 && reaching.length > 0
        ? [{ path, text, name, isNew, reaching, mutations: likeliestKillsFirst(mutations) }]
        : [];
    });
}

interface QuickCheck {
  readonly plans: readonly FunctionPlan[];
  runnerOf(job: VerifiedJob): CopyRunner;
  currentOf(job: VerifiedJob): RunResults;
  /** The new and edited tests that pass in a verifier's run. */
  changedTestsOf(job: VerifiedJob): readonly ChangedTest[];
  /** In epoch milliseconds. */
  readonly deadline: number;
}

/** Puts faults into each changed function until a test notices one. Names the functions in which none is noticed. */
export async function mutateFunctions(check: QuickCheck): Promise<ReceiptPart> {
  const counts = { mutants: 0, mutantsKilled: 0 };
  const items: ReceiptItem[] = [];
  let left = check.plans.length;
  try {
    for (const plan of check.plans) {
      const found = await mutateFunction(check, plan, counts);
      items.push(...(found ?? []));
      if (found) left--;
    }
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
  }
  const detail = `there was no time to try faults in ${plural(left, "changed function")}: see \`truegreen mutate\``;
  if (left > 0) items.push({ kind: "note", detail });
  return { items, counts: counts.mutants > 0 ? counts : {} };
}

/** Undefined when its tests are too slow for the time that is left. */
async function mutateFunction(
  { runnerOf, currentOf, changedTestsOf, deadline }: QuickCheck,
  plan: FunctionPlan,
  counts: { mutants: number; mutantsKilled: number },
): Promise<ReceiptItem[] | undefined> {
  const setOf = (job: VerifiedJob, tests: readonly TestRef[]): TestSet => ({
    runner: runnerOf(job),
    current: currentOf(job),
    tests,
    deadline,
  });
  const all = plan.reaching.map(({ job, files }) => setOf(job, files.map(wholeFile)));
  // The change's own tests are few and the likeliest to notice, and have had their run without a fault already.
  const own = plan.reaching.flatMap(({ job, files }) =>
    changedTestsOf(job).some(({ path }) => files.includes(path)) ? [setOf(job, changedTestsOf(job).map(refOf))] : [],
  );
  const tryOn = memoize(async (mutation: Mutation): Promise<MutantStatus | undefined> => {
    let status: MutantStatus = "survived";
    for (const set of own) if (status === "survived") status = await tryMutant(set, plan, mutation);
    // A run without a fault and one with it are the least that could show anything.
    if (status === "survived" && Date.now() + 2 * expectedMs(plan) > deadline) return undefined;
    for (const set of all) if (status === "survived") status = await tryMutant(set, plan, mutation);
    if (status === "survived" || status === "killed") counts.mutants++;
    if (status === "killed") counts.mutantsKilled++;
    return status;
  });
  const name = async (mutation: Mutation, detail: string): Promise<ReceiptItem[]> => {
    for (const set of all) if (!(await loadsFile(set, plan))) return [];
    return [
      { kind: "mutant-survived", path: plan.path, function: plan.name, ...describeMutant(plan, mutation), detail },
    ];
  };

  const isSubject = plan.reaching.some(({ job }) =>
    changedTestsOf(job).some(({ subjects }) => subjects.includes(plan.name)),
  );
  for (const mutation of resultFaults(plan, isSubject)) {
    // An operator's survival means something only once the result is known to be reached and used.
    const isReached = mutation.kind === "return" || (await tryOn(plan.mutations[0] as Mutation)) === "killed";
    if (isReached && (await tryOn(mutation)) === "survived")
      return name(mutation, "its tests pass with this wrong result");
  }
  const survivors: Mutation[] = [];
  let isCutShort = false;
  for (const mutation of plan.mutations.slice(0, MAX_MUTANTS)) {
    const status = await tryOn(mutation);
    if (status === "killed" || status === "timeout") return [];
    if (status === "survived") survivors.push(mutation);
    isCutShort ||= status === undefined;
    if (isCutShort && own.length === 0) break;
  }
  if (isCutShort) return undefined;
  const [first] = survivors;
  // A lone constant, such as a size or a wait, is often free to vary.
  if (!first || plan.mutations.length > MAX_MUTANTS || survivors.every(({ kind }) => kind === "constant")) return [];
  return name(
    first,
    `its tests pass with ${survivors.length === 1 ? "this fault" : `each of ${survivors.length} faults`}`,
  );
}

/**
 * The faults in a new function's result that its tests must notice, whatever else they do: another value where a test
 * claims to check its only result, and another operator in a plain sum.
 */
function resultFaults({ isNew, text, mutations }: FunctionPlan, isSubject: boolean): Mutation[] {
  const [result] = mutations;
  if (!isNew || result?.kind !== "return") return [];
  const isOnly = mutations.filter(({ kind }) => kind === "return").length === 1;
  const isPlain = /^[\w\s.()+*/-]+$/.test(
    text.slice(result.start, result.end).replace(/\b(?:if|or|and|for|lambda)\b/, "?"),
  );
  const operators = mutations.filter(
    ({ kind, start, end }) => kind === "arithmetic" && result.start <= start && end <= result.end,
  );
  return [...(isOnly && isSubject ? [result] : []), ...(isPlain ? operators.slice(0, 1) : [])];
}

/** The reaching files' share of the tests, taken as their share of the time. */
function expectedMs({ reaching }: FunctionPlan): number {
  const times = reaching.map(({ job: { run }, files }) => {
    const own = run.tests.filter(({ file = "" }) => files.includes(file));
    return (run.durationMs * own.length) / Math.max(run.tests.length, 1);
  });
  return times.reduce((sum, time) => sum + time, 0);
}
