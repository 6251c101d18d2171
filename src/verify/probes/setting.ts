import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { UserError } from "../../core/errors.ts";
import type { Repo } from "../../repo/locate.ts";
import { kindOf } from "../../runners/invocations.ts";

/** What every probe runs with. */
export interface ProbeSetting {
  readonly repo: Repo;
  readonly config: Config;
  /** The commands that test the targets. */
  readonly verifiers: readonly Verifier[];
}

/** Those that cover `path` and may run in a copy. Throws when there is none. */
export function verifiersFor({ verifiers }: ProbeSetting, path: string): Verifier[] {
  const tests = verifiers.filter(runsTests);
  const allowed = tests.filter(({ scratch }) => scratch !== false);
  const covering = allowed.filter((verifier) => verifier.cwd === "." || path.startsWith(`${verifier.cwd}/`));
  if (allowed.length > 0) return covering.length > 0 ? covering : allowed;
  throw new UserError(
    tests.length > 0
      ? 'Every test verifier has "scratch": false, and probes run only in scratch copies. Pass --test-command.'
      : 'There is no test command to run. Pass --test-command, or name a verifier with "truegreen init".',
  );
}

/** The setting with only the verifiers that cover one of `paths`. */
export function settingFor(setting: ProbeSetting, paths: readonly string[]): ProbeSetting {
  return { ...setting, verifiers: [...new Set(paths.flatMap((path) => verifiersFor(setting, path)))] };
}

/** A linter or compiler would kill mutants that no test notices. */
export function runsTests(verifier: Verifier): boolean {
  return ["test", "smoke"].includes(kindOf(verifier));
}
