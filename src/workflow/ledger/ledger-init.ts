import type { Config } from "../../core/config/schema.ts";
import { UserError } from "../../core/errors.ts";
import { closest } from "../../core/suggest.ts";
import { oneLine } from "../../core/text.ts";
import { writeAtomic } from "../../repo/files.ts";
import type { Repo } from "../../repo/locate.ts";
import { workPath } from "../../repo/state.ts";
import type { VerifierRun } from "../../runners/results.ts";
import { type DeclaredRun, latestRun } from "../../state/declared-run.ts";
import { redactSecrets } from "../../verify/run/secrets.ts";
import { firstRunOf } from "../context/first-run.ts";
import { requirementsIn } from "../contract/prd.ts";
import { measureReds, namesEveryTest } from "../contract/reds.ts";
import { DEFAULT_CONTRACT } from "../contract/schema.ts";
import { sealScripts } from "../contract/sealed-files.ts";
import { attestedVersion, departuresFrom } from "../contract/standing.ts";
import { nameIn, requireText, textIn } from "../contract/workspace.ts";
import { noteStart } from "./declared-run-sync.ts";
import { isTarget, verifiersOf } from "./declared-run-targets.ts";
import { clearWorkLedger, MAX_REDS_KEPT } from "./ledger.ts";

export interface Declaration {
  readonly task: string;
  readonly commands: readonly string[];
  readonly targets: readonly string[];
  /** Paths as typed. */
  readonly contract?: string;
  readonly prd?: string;
}

const COMMAND_NOT_FOUND = 127;

/** Measures the baseline, and leaves the run for the hooks to adopt. `unseen` are the targets that no test answers to. */
export async function declareRun(
  repo: Repo,
  config: Config,
  declaration: Declaration,
): Promise<{ run: DeclaredRun; unseen: string[] }> {
  const task = redactSecrets(declaration.task.trim());
  const [commands, targets] = [tidy(declaration.commands), tidy(declaration.targets)];
  if (task === "") throw new UserError("--task is blank. Say in a sentence what the run has to deliver.");
  const prdPath = declaration.prd && nameIn(repo, declaration.prd);
  const prd = prdPath ? { path: prdPath, text: requireText(repo, prdPath, "PRD") } : undefined;
  if (prd) requirementsIn(prd.path, prd.text);
  const contract = contractOf(repo, config, declaration);
  const verifiers = verifiersOf({ commands }, config);
  if (verifiers.length === 0 && !contract) {
    throw new UserError('A run needs a verifier. Give one with --verify, or run "truegreen init".');
  }

  const startedAt = new Date().toISOString();
  const { runs, reds } = await measureReds(repo, verifiers, config, (verifier) =>
    firstRunOf(repo, config, verifier, startedAt),
  );
  const unseen = targets.filter(
    (target) => !runs.some(({ tests }) => tests.some((test) => isTarget({ targets: [target] }, test))),
  );
  rejectTypos(commands, unseen, runs);
  const baseline = {
    redCount: reds.length,
    reds: reds.slice(0, MAX_REDS_KEPT).map(({ title }) => oneLine(title, 200)),
  };
  const run = {
    id: Date.now().toString(36),
    task,
    startedAt,
    commands,
    scripts: sealScripts(repo, commands),
    targets,
    baseline,
    prd,
    contract: contract ? { path: contract } : undefined,
  };
  clearWorkLedger(repo);
  writeAtomic(workPath(repo, "run.json"), JSON.stringify({ version: 1, ...run }));
  await noteStart(repo, run);
  return { run, unseen: runs.some(namesEveryTest) ? unseen : [] };
}

function contractOf(repo: Repo, config: Config, { contract, prd }: Declaration): string | undefined {
  if (contract) return nameIn(repo, contract);
  if (config.contract) return nameIn(repo, config.contract, repo.root);
  const found = attestedVersion(textIn(repo, DEFAULT_CONTRACT));
  // One that the last run met, or that has gone stale since, belongs to an earlier task.
  const last = latestRun(repo);
  const isMet =
    last?.end?.state.includes("GREEN") &&
    attestedVersion(last.contract?.held?.text)?.attestation.hash === found?.attestation.hash;
  const isCurrent = found && !isMet && departuresFrom(found, repo, found.contract).length === 0;
  return isCurrent || prd ? DEFAULT_CONTRACT : undefined;
}

/** The agent cannot take a declaration back, so a slip in it would hold the run until it stalls. */
function rejectTypos(commands: readonly string[], unseen: readonly string[], runs: readonly VerifierRun[]): void {
  const missing = runs.find(({ command, exitCode }) => exitCode === COMMAND_NOT_FOUND && commands.includes(command));
  if (missing)
    throw new UserError(`The verifier \`${oneLine(missing.command)}\` cannot run: ${oneLine(missing.output, 300)}`);
  const failing = runs.flatMap(({ tests }) =>
    tests.filter(({ status }) => status === "failed").map(({ title }) => title),
  );
  for (const target of unseen) {
    const guess = closest(target, failing);
    if (guess)
      throw new UserError(
        `No test is named "${oneLine(target)}". Did you mean "${oneLine(guess)}"? If not, write it first.`,
      );
  }
}

function tidy(values: readonly string[]): string[] {
  return [...new Set(values.map((value) => value.trim()).filter(Boolean))];
}
