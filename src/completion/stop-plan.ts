import type { Verifier } from "../core/config/verifiers.ts";
import { isForeign } from "../core/file-roles.ts";
import { matchesAny } from "../core/globs.ts";
import { oneLine } from "../core/text.ts";
import type { GreenRequest } from "../policy/phrases/prompt.ts";
import { kindOf } from "../runners/invocations.ts";
import type { VerifierRed } from "../state/known-reds.ts";
import { relatedTests } from "../verify/affected/related.ts";
import { inputsOf, isCode, isProse, isTouched } from "../verify/affected/scope.ts";
import { untestedCode } from "../verify/affected/untested.ts";
import type { Plan } from "./assess.ts";
import type { VerifyContext } from "./assessment.ts";
import type { Job } from "./measure.ts";

/** Why Stop verifies at all. */
export interface StopTrigger {
  /** What the turn changed or tried to change, and the files of open findings. */
  readonly paths: readonly string[];
  readonly request: GreenRequest | undefined;
  /** The receipt needs the verifiers' result even if no file calls for one: after a claim, a refusal or a failed check. */
  readonly needsResult: boolean;
  /** The reds that agents caused and left. */
  readonly leftReds: readonly VerifierRed[];
}

type Setting = Pick<VerifyContext, "repo" | "config" | "change" | "run">;

/** The verifiers that a Stop calls for, each narrowed if it is too slow to run in full. */
export function planStop(
  verifiers: readonly Verifier[],
  setting: Setting,
  trigger: StopTrigger,
): Required<Pick<Plan, "jobs" | "unverified">> {
  const { change, run } = setting;
  const { paths, request, leftReds } = trigger;
  const tree = change.after;
  const touched = verifiers.filter((verifier) => isTouched(verifier, tree, paths));
  // In a monorepo, a claim made after work on one package is about that package.
  const isWanted = (verifier: Verifier): boolean =>
    ((touched.length === 0 || request?.isForAll === true) && (trigger.needsResult || request !== undefined)) ||
    (request?.kinds.includes(kindOf(verifier)) === true &&
      touched.every((other) => kindOf(other) !== kindOf(verifier)));
  const chosen = verifiers.filter((verifier) => run || touched.includes(verifier) || isWanted(verifier));
  const atStop = verifiers.filter((verifier) => run || verifier.atStop !== "never");
  const unverified: string[] = [];

  const jobs = atStop.flatMap((verifier): Job[] => {
    const left = leftReds.filter((red) => red.verifier === verifier.name);
    const isRecheck = !chosen.includes(verifier);
    if (isRecheck && left.length === 0) return [];
    if (run || verifier.atStop !== "related" || left.some(({ file }) => !file)) return [{ verifier, isRecheck }];
    const isInput = inputsOf(verifier, tree);
    const changed = [...new Set([...paths, ...change.paths])].filter((path) => !isProse(path) && isInput(path));
    // A lockfile, a config or a data file can reach any test.
    const reachesAll = changed.length === 0 || !changed.every(isCode) || request?.kinds.includes(kindOf(verifier));
    if (reachesAll && !isRecheck) return [{ verifier }];
    const related = relatedTests(tree, changed).filter(isInput);
    if (related.length === 0 && !isRecheck) unverified.push(`no test of ${verifier.name} reaches ${listOf(changed)}`);
    const testFiles = [...new Set([...related, ...left.flatMap(({ file }) => file ?? [])])].filter(tree.has).sort();
    return testFiles.length > 0 ? [{ verifier, testFiles, isRecheck }] : [];
  });
  if (jobs.length === 0 && chosen.length > 0 && unverified.length === 0)
    return { jobs, unverified: [`only "truegreen gate" runs ${listOf(chosen.map(({ name }) => name))}`] };
  unverified.push(...unverifiedCode(atStop, setting, paths));
  const unseen = ownPaths(setting, paths).filter((path) => !isProse(path));
  if (touched.length === 0 && unseen.length > 0 && unverified.length === 0 && jobs.every((job) => job.isRecheck))
    unverified.push(`no verifier covers ${listOf(unseen)}`);
  return { jobs, unverified };
}

/** A clause for the changed code that no test verifier covers, if there is any. A build or a linter does not count. */
export function unverifiedCode(verifiers: readonly Verifier[], setting: Setting, paths: readonly string[]): string[] {
  const untested = untestedCode(verifiers, setting.repo.root, setting.change.after, ownPaths(setting, paths));
  return untested.length > 0 ? [`no test verifier covers ${listOf(untested)}`] : [];
}

function ownPaths({ config, change }: Setting, paths: readonly string[]): string[] {
  return paths.filter((path) => change.paths.includes(path) && !isForeign(path) && !matchesAny(path, config.ignore));
}

export function listOf(names: readonly string[]): string {
  const shown = names.slice(0, 3).map((name) => oneLine(name, 80));
  return shown.join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");
}
