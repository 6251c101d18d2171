import { loadConfig } from "../core/config/load.ts";
import { verifierOf } from "../core/config/verifiers.ts";
import { UserError } from "../core/errors.ts";
import type { Change } from "../core/tree.ts";
import { currentChange } from "../repo/baseline/current.ts";
import { workingChange } from "../repo/changes.ts";
import { requireCommit } from "../repo/git.ts";
import { type Repo, repoPath, requireRepo } from "../repo/locate.ts";
import { workingTree } from "../repo/trees.ts";
import type { ProbeSetting } from "../verify/probes/setting.ts";
import type { Target } from "../verify/probes/targets.ts";

/** The options that `mutate` and `point-patch` share. */
export interface ProbeOptions {
  file?: string;
  function?: string;
  base?: string;
  testCommand?: string;
}

export function probeSetting({ testCommand }: ProbeOptions): ProbeSetting {
  const repo = requireRepo();
  const config = loadConfig(workingTree(repo));
  if (testCommand === undefined) return { repo, config, verifiers: config.verifiers };
  if (!testCommand.trim()) throw new UserError("--test-command is empty. Give the command that runs the tests.");
  const copyIgnored = config.verifiers.flatMap((verifier) => verifier.copyIgnored ?? []);
  const verifier = verifierOf(testCommand, { kind: "test", cwd: repoPath(repo, ".") || ".", copyIgnored });
  return { repo, config, verifiers: [verifier] };
}

/** Undefined when the options name no file, which leaves the choice to the change. */
export function probeTarget(repo: Repo, { file, function: symbol }: ProbeOptions): Target | undefined {
  if (file === undefined && symbol !== undefined) throw new UserError("--function needs --file, to say where it is.");
  if (file === undefined) return undefined;
  const path = repoPath(repo, file);
  if (path === undefined) throw new UserError(`${file} lies outside the repository at ${repo.root}.`);
  return { path, symbol };
}

export function probedChange(repo: Repo, { base }: ProbeOptions): Change {
  return base === undefined ? currentChange(repo) : workingChange(repo, requireCommit(repo, base));
}
