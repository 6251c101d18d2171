import type { Verifier } from "../core/config/verifiers.ts";
import { isForeign } from "../core/file-roles.ts";
import { matchesAny } from "../core/globs.ts";
import { oneLine } from "../core/text.ts";
import type { GreenRequest } from "../policy/phrases/prompt.ts";
import { kindOf } from "../runners/invocations.ts";
import type { VerifierRed } from "../state/known-reds.ts";
import { canAffectTests, relatedTestsOf } from "../verify/affected/related.ts";
import { inputsOf, isCode, isProse, isTouched } from "../verify/affected/scope.ts";
import { untestedCode } from "../verify/affected/untested.ts";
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

interface StopPlan {
  readonly jobs: readonly Job[];
  /** What these jobs leave without evidence, each as a clause. */
  readonly unverified: readonly string[];
}

/** The verifiers that a Stop calls for, each narrowed if it is too slow to run in full. */
export async function planStop(
  verifiers: readonly Verifier[],
  setting: Setting,
  trigger: StopTrigger,
): Promise<StopPlan> {
  const { change, run } = setting;
  const { paths, request, leftReds } = trigger;
  const touched = verifiers.filter((verifier) => isTouched(verifier, change.after, paths));
  // In a monorepo, a claim made after work on one package is about that package.
  const isWanted = (verifier: Verifier): boolean =>
    ((touched.length === 0 || request?.isForAll === true) && (trigger.needsResult || request !== undefined)) ||
    (request?.kinds.includes(kindOf(verifier)) === true &&
      touched.every((other) => kindOf(other) !== kindOf(verifier)));
  const chosen = verifiers.filter((verifier) => run || touched.includes(verifier) || isWanted(verifier));
  const atStop = verifiers.filter((verifier) => run || verifier.atStop !== "never");

  const jobs: Job[] = [];
  const unverified: string[] = [];
  for (const verifier of atStop) {
    const isRecheck = !chosen.includes(verifier);
    if (isRecheck && !leftReds.some((red) => red.verifier === verifier.name)) continue;
    const narrowed =
      !run && verifier.atStop === "related" ? await relatedFiles(verifier, setting, trigger, isRecheck) : undefined;
    if (narrowed?.testFiles.length !== 0) jobs.push({ verifier, testFiles: narrowed?.testFiles, isRecheck });
    if (narrowed?.unreached.length)
      unverified.push(`no test of ${verifier.name} reaches ${listOf(narrowed.unreached)}`);
  }
  if (chosen.length > 0 && !chosen.some((verifier) => atStop.includes(verifier)))
    return { jobs, unverified: [`only "truegreen gate" runs ${listOf(chosen.map(({ name }) => name))}`] };
  unverified.push(...unverifiedCode(atStop, setting, paths));
  const unseen = ownPaths(setting, paths).filter((path) => !isProse(path));
  if (chosen.length === 0 && unseen.length > 0 && unverified.length === 0)
    unverified.push(`no verifier covers ${listOf(unseen)}`);
  return { jobs, unverified };
}

/** The test files that reach the change or were left red, and the changed code if none reaches it. Undefined for all. */
async function relatedFiles(
  verifier: Verifier,
  { repo, change }: Setting,
  { paths, request, needsResult, leftReds }: StopTrigger,
  isRecheck: boolean,
): Promise<{ testFiles: string[]; unreached: string[] } | undefined> {
  const isInput = inputsOf(verifier, change.after);
  const canMatter = (path: string): boolean => !change.paths.includes(path) || canAffectTests(change, path);
  const changed = [...new Set([...paths, ...change.paths])].filter(
    (path) => !isProse(path) && isInput(path) && canMatter(path),
  );
  const left = leftReds.filter((red) => red.verifier === verifier.name).map(({ file }) => file ?? "");
  // A lockfile, a config or a data file can reach any test.
  const isWhole =
    !changed.every(isCode) || request?.kinds.includes(kindOf(verifier)) || (changed.length === 0 && needsResult);
  if ((isWhole && !isRecheck) || !left.every(change.after.has)) return undefined;
  const related = await relatedTestsOf(verifier, repo.root, change.after, changed);
  return {
    testFiles: [...new Set([...related, ...left])].sort(),
    unreached: related.length > 0 || isRecheck ? [] : changed,
  };
}

/** A clause for the changed code that no test verifier covers, if there is any. A build or a linter does not count. */
export function unverifiedCode(verifiers: readonly Verifier[], setting: Setting, paths: readonly string[]): string[] {
  const { repo, change } = setting;
  const uncovered = untestedCode(verifiers, repo.root, change.after, ownPaths(setting, paths));
  const untested = uncovered.filter((path) => canAffectTests(change, path));
  return untested.length > 0 ? [`no test verifier covers ${listOf(untested)}`] : [];
}

function ownPaths({ config, change }: Setting, paths: readonly string[]): string[] {
  return paths.filter((path) => change.paths.includes(path) && !isForeign(path) && !matchesAny(path, config.ignore));
}

export function listOf(names: readonly string[]): string {
  const shown = names.slice(0, 3).map((name) => oneLine(name, 80));
  return shown.join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");
}
