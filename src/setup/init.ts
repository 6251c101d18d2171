import { rmSync } from "node:fs";
import { join } from "node:path";
import type { ClientManifest } from "../clients/manifest.ts";
import { CLIENTS } from "../clients/registry.ts";
import { sandboxingClient } from "../core/caller.ts";
import { CONFIG_FILE } from "../core/config/file.ts";
import { parseConfig } from "../core/config/load.ts";
import { UserError } from "../core/errors.ts";
import { parseJsonc } from "../core/json-file.ts";
import { enginePath } from "../core/own-command.ts";
import { type ProposedPath, proposeProtectedPaths } from "../gates/constraints/propose.ts";
import { writeAtomic } from "../repo/files.ts";
import { gitEntries } from "../repo/git.ts";
import { commonDir, type Repo } from "../repo/locate.ts";
import { workingTree } from "../repo/trees.ts";
import { type Proposal, proposeVerifiers } from "../verify/detect/propose.ts";
import { clientHookFiles } from "./project/client-hooks.ts";
import { configFile } from "./project/config.ts";
import { type FileChange, planAdding, planRemoving, readProjectFile } from "./project/files.ts";
import { planCommitHooks, planNoPreCommit } from "./project/pre-commit.ts";

export interface InitRequest {
  readonly clients: readonly ClientManifest[];
  readonly preCommit: boolean;
  readonly time: boolean;
  readonly protect: boolean;
  readonly dryRun: boolean;
  onProgress?(step: string): void;
}

export interface InitResult {
  readonly files: readonly Pick<FileChange, "path" | "action">[];
  readonly verifiers: readonly Proposal[];
  /** Whether the config named verifiers already, which then stay as they are. */
  readonly keptVerifiers: boolean;
  readonly protected: readonly (ProposedPath & { readonly isAdded: boolean })[];
  /** Hook files that git ignores, so a team would not get them. */
  readonly ignored: readonly string[];
}

/** Sets up one project. Everything is planned first, so bad input changes nothing. */
export async function initProject(repo: Repo, request: InitRequest): Promise<InitResult> {
  const sandbox = sandboxingClient();
  if (sandbox && !request.dryRun)
    throw new UserError(
      `${sandbox}'s sandbox keeps init from writing under .git. Ask the user to run it in their own terminal.`,
    );
  const text = readProjectFile(repo, CONFIG_FILE) ?? "{}";
  const config = parseConfig(text);
  const hookFiles = request.clients.flatMap(clientHookFiles);
  const planHooks = (): FileChange[] => [
    ...hookFiles.map((file) => planAdding(repo, file)),
    ...(request.preCommit ? planCommitHooks(repo) : []),
  ];
  // Once to fail early, and again after the timing, which may take minutes.
  planHooks();

  const keptVerifiers = config.verifiers.length > 0;
  const time = request.time && !request.dryRun;
  const verifiers = keptVerifiers ? [] : await proposeVerifiers(repo, { time, onStart: request.onProgress });
  const paths = proposeProtectedPaths(workingTree(repo)).filter(({ path }) => !config.protected.includes(path));
  // A list that the user has pruned or emptied is not filled again.
  const isAdded = request.protect && !("protected" in (parseJsonc(CONFIG_FILE, text) as object));
  const keys = {
    ...(keptVerifiers ? {} : { verifiers: verifiers.flatMap(({ entry, isLeftOut }) => (isLeftOut ? [] : [entry])) }),
    ...(isAdded && paths.length > 0 ? { protected: paths.map(({ path }) => path) } : {}),
  };

  const changes = [planAdding(repo, configFile(keys)), ...planHooks()];
  if (!request.dryRun) writeAtomic(enginePointer(repo), `${enginePath()}\n`);
  return {
    files: carryOut(changes, request.dryRun),
    verifiers,
    keptVerifiers,
    protected: paths.map((proposed) => ({ ...proposed, isAdded })),
    ignored: ignoredAmong(
      repo,
      hookFiles.map(({ path }) => path),
    ),
  };
}

/** Takes out the parts that the request names, or with none named all that `init` added. */
export function undoInit(repo: Repo, { clients, preCommit, dryRun }: InitRequest): InitResult["files"] {
  const isWhole = clients.length === 0 && !preCommit;
  const files = [...(isWhole ? [configFile()] : []), ...(isWhole ? CLIENTS : clients).flatMap(clientHookFiles)];
  const changes = [
    ...files.map((file) => planRemoving(repo, file)),
    ...(isWhole || preCommit ? planNoPreCommit(repo) : []),
  ];
  if (isWhole && !dryRun) rmSync(enginePointer(repo), { force: true });
  return carryOut(changes, dryRun).filter(({ action }) => action !== "unchanged");
}

function carryOut(changes: readonly FileChange[], isDryRun: boolean): InitResult["files"] {
  if (!isDryRun) for (const change of changes) change.apply();
  return changes.map(({ path, action }) => ({ path, action }));
}

/** Where the launcher and the pre-commit hook look last. It holds an absolute path, so it stays out of git. */
function enginePointer(repo: Repo): string {
  return join(commonDir(repo), "truegreen", "engine-path");
}

function ignoredAmong(repo: Repo, paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  return gitEntries(repo, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", ...paths]);
}
