import type { Config } from "../../core/config/schema.ts";
import { type Verifier, verifierOf } from "../../core/config/verifiers.ts";
import type { Repo } from "../../repo/locate.ts";
import { invocationsOf } from "../../runners/invocations.ts";
import { declaredRun } from "../../state/declared-run.ts";
import { findVerifiers } from "../../verify/detect/detect.ts";
import { verifiersOf } from "../ledger/declared-run-targets.ts";

/** `found` verifiers are in no config yet, so Stop does not run them. */
export type VerifierSource = "given" | "configured" | "found";

/** The commands given, else the config's and the declared run's, else those that the project's files suggest. */
export async function verifiersForTask(
  repo: Repo,
  config: Config,
  commands: readonly string[],
): Promise<{ verifiers: Verifier[]; source: VerifierSource }> {
  if (commands.length > 0) return { verifiers: commands.map((command) => verifierOf(command)), source: "given" };
  const configured = verifiersOf(declaredRun(repo), config);
  if (configured.length > 0) return { verifiers: configured, source: "configured" };
  return { verifiers: (await findVerifiers(repo)).map((entry) => verifierOf(entry.run, entry)), source: "found" };
}

/** Whether a verifier's exit code depends on the code. That of `true`, or of `pytest || true`, does not. */
export function isObjective(repo: Repo, verifier: Verifier): boolean {
  return invocationsOf(verifier, repo.root).some(({ command }) => command.enforcement === "enforced");
}
