import { join } from "node:path";
import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { UserError } from "../../core/errors.ts";
import { printable } from "../../core/text.ts";
import type { Repo } from "../../repo/locate.ts";
import type { ScratchCopy } from "../../repo/scratch/copy.ts";
import { kindOf } from "../../runners/invocations.ts";
import { type CommandResult, runCommand } from "../run/process.ts";
import { redactSecrets } from "../run/secrets.ts";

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

/** A linter or compiler would kill mutants that no test notices. */
export function runsTests(verifier: Verifier): boolean {
  return ["test", "smoke"].includes(kindOf(verifier));
}

export function ignoredInputs(verifiers: readonly Verifier[]): string[] {
  return verifiers.flatMap(({ copyIgnored }) => copyIgnored ?? []);
}

/** Runs a verifier's command in a copy just as it is written, for a probe that needs no report of single tests. */
export function runInCopy(
  copy: ScratchCopy,
  verifier: Verifier,
  options: { readonly config: Config; readonly timeoutMs?: number; readonly env?: Readonly<Record<string, string>> },
): Promise<CommandResult> {
  const passed = Object.entries(process.env).filter(([name]) => verifier.passEnv?.includes(name));
  const { run, env } = copy.adapt(verifier);
  return runCommand({
    command: run,
    cwd: join(copy.root, verifier.cwd),
    timeoutMs: options.timeoutMs ?? verifier.timeoutSeconds * 1000,
    env: { ...(Object.fromEntries(passed) as Record<string, string>), ...env, ...options.env },
    logFile: copy.aside("output.log"),
    sandbox: options.config.sandbox,
  });
}

/** The end of a run's output, indented for a message. */
export function lastWords(copy: ScratchCopy, { output }: CommandResult): string {
  const lines = redactSecrets(printable(copy.pathsToReal(output.slice(-4000))))
    .trimEnd()
    .split("\n");
  return lines
    .slice(-15)
    .map((line) => `  ${line}`)
    .join("\n");
}
