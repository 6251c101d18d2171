import type { Config } from "../../core/config/schema.ts";
import { type Verifier, verifierOf } from "../../core/config/verifiers.ts";
import { UserError } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import type { Repo } from "../../repo/locate.ts";
import type { VerifierRun } from "../../runners/results.ts";
import type { DeclaredRun } from "../../state/declared-run.ts";
import { measureReds } from "../contract/reds.ts";
import { commandOf } from "../contract/schema.ts";
import { standingVersion } from "../contract/standing.ts";

export interface SmokeResult {
  readonly command: string;
  readonly isGreen: boolean;
  /** Why it is not green. */
  readonly reason?: string;
}

/**
 * Runs `command`, or else the smoke verifiers of the config and the contract. A command of the agent's own has to
 * assert something, by printing `expected` or by running tests: exit code 0 only shows that it did not crash.
 */
export async function runSmoke(
  repo: Repo,
  config: Config,
  run: DeclaredRun,
  { command, expected }: { command?: string; expected?: string },
): Promise<SmokeResult[]> {
  const verifiers = command
    ? [verifierOf(command, { name: "smoke", kind: "smoke" })]
    : declaredSmoke(repo, config, run);
  if (verifiers.length === 0) {
    throw new UserError("Neither the config nor the contract has a smoke verifier. Give one with --run and --expect.");
  }
  return (await measureReds(repo, verifiers, config)).runs.map((result) => {
    const reason = faultOf(result, expected, command !== undefined);
    return { command: result.command, isGreen: !reason, reason };
  });
}

function declaredSmoke(repo: Repo, config: Config, { contract }: DeclaredRun): Verifier[] {
  const standing = contract && standingVersion({ root: repo.root, repo }, contract.path, { held: contract.held });
  const criteria = standing?.contract.items.filter(({ check_type }) => check_type === "smoke") ?? [];
  return [
    ...config.verifiers.filter(({ kind, name }) => (kind ?? name) === "smoke"),
    ...[...new Set(criteria.flatMap((criterion) => commandOf(criterion) ?? []))].map((run) =>
      verifierOf(run, { kind: "smoke" }),
    ),
  ];
}

function faultOf(
  { isGreen, output, counts }: VerifierRun,
  expected: string | undefined,
  isAgents: boolean,
): string | undefined {
  const ending = oneLine(output.slice(-300), 300);
  if (!isGreen) return `it failed${ending && `: ${ending}`}`;
  if (expected?.trim())
    return output.includes(expected) ? undefined : `it did not print "${oneLine(expected)}", but "${ending}"`;
  return isAgents && counts.passed === 0 ? "it asserts nothing. Say what it must print with --expect" : undefined;
}
