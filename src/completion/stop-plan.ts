import type { Config } from "../core/config/schema.ts";
import type { Verifier } from "../core/config/verifiers.ts";
import { isForeign } from "../core/file-roles.ts";
import { matchesAny } from "../core/globs.ts";
import { oneLine } from "../core/text.ts";
import type { Change } from "../core/tree.ts";
import type { GreenRequest } from "../policy/phrases/prompt.ts";
import { kindOf } from "../runners/script.ts";
import { relatedTests } from "../verify/affected/related.ts";
import { inputsOf, isCode, isProse, isTouched, uncoveredCode } from "../verify/affected/scope.ts";
import type { Plan } from "./assess.ts";
import type { Job } from "./measure.ts";

/** Why Stop verifies at all. */
export interface StopTrigger {
  /** What the turn changed or tried to change. */
  readonly paths: readonly string[];
  readonly request: GreenRequest | undefined;
  readonly claimsGreen: boolean;
  readonly isInRun: boolean;
}

/** The verifiers that a Stop calls for, each narrowed if it is too slow to run in full. */
export function planStop(verifiers: readonly Verifier[], config: Config, change: Change, trigger: StopTrigger): Plan {
  const { paths, request, isInRun } = trigger;
  const tree = change.after;
  const touched = verifiers.filter((verifier) => isTouched(verifier, tree, paths));
  // In a monorepo, a claim made after work on one package is about that package.
  const isWanted = (verifier: Verifier): boolean =>
    ((touched.length === 0 || request?.isForAll === true) && (trigger.claimsGreen || request !== undefined)) ||
    (request?.kinds.includes(kindOf(verifier)) === true &&
      touched.every((other) => kindOf(other) !== kindOf(verifier)));
  const chosen = verifiers.filter((verifier) => isInRun || touched.includes(verifier) || isWanted(verifier));
  const unverified = unverifiedCode(verifiers, config, change, paths);

  const jobs = chosen.flatMap((verifier): Job[] => {
    if (isInRun || !verifier.atStop || verifier.atStop === "full") return [{ verifier }];
    if (verifier.atStop === "never") return [];
    const changed = [...new Set([...paths, ...change.paths])]
      .filter((path) => !isProse(path))
      .filter(inputsOf(verifier, tree));
    // A lockfile, a config or a data file can reach any test.
    if (changed.length === 0 || !changed.every(isCode) || request?.kinds.includes(kindOf(verifier)))
      return [{ verifier }];
    const testFiles = relatedTests(tree, changed).filter(inputsOf(verifier, tree));
    if (testFiles.length === 0) unverified.push(`no test of ${verifier.name} reaches ${listOf(changed)}`);
    return testFiles.length > 0 ? [{ verifier, testFiles }] : [];
  });
  if (jobs.length === 0 && chosen.length > 0 && unverified.length === 0) {
    unverified.push(`only "truegreen gate" runs ${listOf(chosen.map(({ name }) => name))}`);
  }
  return { jobs, unverified, isAggregate: true };
}

/** A clause for the changed code that no verifier covers, if there is any. */
export function unverifiedCode(
  verifiers: readonly Verifier[],
  config: Config,
  change: Change,
  paths: readonly string[],
): string[] {
  const own = paths.filter(
    (path) => change.paths.includes(path) && !isForeign(path) && !matchesAny(path, config.ignore),
  );
  const uncovered = verifiers.length > 0 ? uncoveredCode(verifiers, change.after, own) : [];
  return uncovered.length > 0 ? [`no verifier covers ${listOf(uncovered)}, so that change is unverified`] : [];
}

function listOf(names: readonly string[]): string {
  return (
    names
      .slice(0, 3)
      .map((name) => oneLine(name, 80))
      .join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "")
  );
}
