import type { Change } from "../core/tree.ts";
import type { VerifierRun } from "../runners/results.ts";
import { inputsOf } from "../verify/affected/scope.ts";
import { missingModule } from "../verify/triage/causes.ts";
import { type Failure, failuresOf } from "../verify/triage/failures.ts";
import type { Red, VerifyContext } from "./assessment.ts";
import { type BaselineResult, sameFailures } from "./baseline-run.ts";
import { changedDependencies, isDeclared } from "./dependencies.ts";
import type { Measurement } from "./measure.ts";
import { isNewTest, reachesOtherSession, taskReasons } from "./task-scope.ts";

const REPAIRABLE = ["ENV_IMPORT", "ENV_TEST_SYNTAX", "ENV_WORKDIR"];

/**
 * Says whose each failure is. Only the same failure at the baseline clears the agent of one.
 * @spec s-5qhhzfpp4b2xat3
 */
export function assignOwners(context: VerifyContext, measurement: Measurement, baseline: BaselineResult): Red[] {
  const { change, repo } = context;
  const { verifier, previous } = measurement;
  if (measurement.failures.length + measurement.flaky.length === 0) return [];
  const taskReasonOf = taskReasons(context, measurement);
  const before = baseline.run ? baseline.failures : [];
  const alike = new Set(sameFailures(measurement, baseline));
  const failedBefore = new Set(before.map(({ key }) => key));
  const passedBefore = new Set(
    baseline.run?.tests.filter(({ status }) => status === "passed").map(({ id }) => `${verifier.name}: ${id}`),
  );
  const dependencyFile = changedDependencies(change, inputsOf(verifier, change.after));
  const hadDependencies =
    previous && !failuresOf(previous, verifier, repo.root).some(({ environment }) => environment === "ENV_DEPENDENCY");
  const isUnchanged = baseline.run === measurement.run;

  const doubtOn = (failure: Failure): string | undefined => {
    if (!baseline.run) return baseline.doubt;
    const isBare = failure.isWholeFile && /^\W*(?:test failed)?\W*$/.test(failure.message);
    if (isBare && !failure.environment) return "the runner does not say why the file failed";
    if (dependencyFile && !isUnchanged)
      return `${dependencyFile} changed, so the baseline cannot be run with its own dependencies`;
    if (failure.environment === "ENV_DEPENDENCY" && hadDependencies && !isUnchanged)
      return "the dependency was there at the last run";
    // A fault that stops everything also hides the proof of isolation, so it is enough that it does not point at the change.
    const isBesideChange =
      failure.environment &&
      !change.paths.some((path) => path === failure.place?.path || failure.detail.join().includes(path));
    return baseline.isIsolated || isBesideChange
      ? undefined
      : "the scratch copy could not be shown to test its own source";
  };

  const ownerOf = (failure: Failure): Omit<Red, keyof Failure> => {
    const taskReason = taskReasonOf(failure);
    if (!baseline.run && isNewTest(failure, change)) return { owner: "task", reason: "it is new" };
    if (baseline.run && !alike.has(failure)) {
      if (failedBefore.has(failure.key))
        return { owner: "task", reason: taskReason ?? "it failed in another way at the baseline" };
      const hasPassed = passedBefore.has(failure.key) || seemsToHavePassed(failure, baseline.run, change);
      return hasPassed
        ? { owner: "regression", reason: "it passed at the baseline" }
        : { owner: "task", reason: "it is new" };
    }
    const doubt = doubtOn(failure);
    const failsAtBaseline = alike.has(failure) && (!doubt || isUnchanged || failure.source === "run");
    if (doubt)
      return { owner: "task", reason: taskReason ?? `it cannot be shown to be old: ${doubt}`, failsAtBaseline };
    if (failure.environment && !(taskReason && isRepairable(failure, context)))
      return { owner: "environment", reason: "it is the same at the baseline", failsAtBaseline };
    if (taskReason) return { owner: "task", reason: taskReason, failsAtBaseline };
    const isOtherSessions = reachesOtherSession(failure, context);
    const reason = isOtherSessions
      ? "it fails without this change too, and another session is changing its code"
      : "it fails in the same way at the baseline";
    return { owner: "baseline", reason, failsAtBaseline, isOtherSessions };
  };

  return [
    ...measurement.failures.map((failure): Red => ({ ...failure, ...ownerOf(failure) })),
    ...measurement.flaky.map(
      (failure): Red => ({ ...failure, owner: "flaky", reason: "it both passed and failed on the same tree" }),
    ),
  ];
}

/** Whether work in the repository could fix it. A module that nothing declares may be one that is yet to be written. */
export function isRepairable({ environment, message, cause, source }: Failure, { change }: VerifyContext): boolean {
  if (source === "run" && environment === "ENV_RUNTIME") return cause === "time-out" || message === "no test ran";
  const module =
    /No module named|cannot load such file/.test(message) && source !== "run" ? missingModule(message) : undefined;
  return REPAIRABLE.includes(environment ?? "") || (module !== undefined && !isDeclared(change.after, module));
}

/** For what a baseline's report does not list: it was there, the run got to it, and it did not fail. */
function seemsToHavePassed(
  { source, file = "", isWholeFile }: Failure,
  baseline: VerifierRun,
  change: Change,
): boolean {
  if (source === "run") return baseline.isGreen;
  if (baseline.isCutShort || baseline.hasUnnamedFailure) return false;
  if (source === "diagnostic" || isWholeFile) return change.before.has(file) || !change.after.has(file);
  return !baseline.listsEveryTest && !change.paths.includes(file);
}
