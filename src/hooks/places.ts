import { accessSync, constants, existsSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { activityFile, peekActivity, type Turn } from "../repo/baseline/activity.ts";
import { reposBelow } from "../repo/below.ts";
import { readIfPresent } from "../repo/files.ts";
import { findRepo, type Repo, realPath, repoPath } from "../repo/locate.ts";
import { noteReportingSubagent, turnOf } from "../state/turns.ts";
import { rememberVisits, visitedRoots } from "../state/visits.ts";
import type { HookEvent, Origin } from "./events.ts";

/** A session that starts above more repositories than this is seen only in those that its tools reach. */
const MAX_WATCHED_BELOW = 8;
const MAX_PLACES = 200;

/** A repository that an event concerns. */
export interface Place extends Repo {
  /** The session neither started nor stops in it, and may have no business there. */
  readonly isAway?: boolean;
  /** The event concerns other repositories too. */
  readonly isOneOfSeveral?: boolean;
}

/** The repositories that an event concerns: those that its tool reaches, or else all that the session has worked in. */
export async function reposFor(event: HookEvent): Promise<Place[]> {
  const tool = "tool" in event ? event.tool : undefined;
  const effects =
    tool?.kind === "shell" ? (await import("../shell/effects.ts")).effectsOf(tool.command, event.cwd) : undefined;
  const current = findRepo(event.cwd);
  // A command that cannot write owns no change, and no gate has anything to say of it.
  if (effects?.canWrite === false) {
    if (current && event.agentId) noteReportingSubagent(current, event.agentId);
    return [];
  }

  const started = event.home === event.cwd ? current : findRepo(event.home);
  // A client may run its hooks in a folder that has nothing to do with the session.
  const home = current && started && started.root !== current.root && !knownTurn(started, event) ? current : started;
  const isEdit = tool?.kind === "edit";
  const below = home || isEdit ? [] : reposBelow(event.home);
  const main = home ?? (below.length === 1 ? below[0] : undefined);

  const reached = (isEdit ? reposHolding(tool.files) : reposAt(effects?.places ?? [], event)).filter(
    (repo) => repo.root === (home ?? current)?.root || isWatchable(repo),
  );
  const direct = distinct(isEdit && reached.length > 0 ? reached : [current, main, ...reached]);
  const away = direct.map(({ root }) => root).filter((root) => root !== home?.root);
  if (tool) rememberVisits(home, event.sessionId, away);

  const visited = isEdit ? [] : visitedRoots(home, event.sessionId).map((root) => findRepo(root));
  const others = tool
    ? visited.filter((repo) => repo && knownTurn(repo, event)?.changedPaths.length)
    : [...visited, ...(below.length <= MAX_WATCHED_BELOW ? below.filter(isWatchable) : [])];
  const all = distinct([...direct, ...others]);
  const own = [main?.root, event.type === "stop" && current?.root];
  return all.map((repo) => ({ ...repo, isAway: !own.includes(repo.root), isOneOfSeveral: all.length > 1 }));
}

/** The submodules that must hear of an event too: those with changes, and at a prompt all that have a baseline. */
export function submodulesFor(repo: Repo, event: HookEvent, changed: readonly string[]): Repo[] {
  if (event.type === "before-tool" || event.type === "settings-change") return [];
  const declared = event.type === "prompt" ? (readIfPresent(join(repo.root, ".gitmodules")) ?? "") : "";
  const open = (path: string): Repo | undefined => findRepo(join(repo.root, path));
  const known = [...declared.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)]
    .map(([, path = ""]) => open(path))
    .filter((submodule) => submodule && existsSync(activityFile(submodule)));
  return distinct([...changed.map(open), ...known]).filter(({ root }) => root.startsWith(repo.root + sep));
}

/** `file` as the repository names it; undefined when it is none of the project's files. A deletion removes a link, not its target. */
export function projectPath(repo: Repo, file: string, isDeletion = false): string | undefined {
  const real = isDeletion ? join(realPath(dirname(file)), basename(file)) : realPath(file);
  if (findRepo(dirname(real))?.root !== repo.root || repoPath(repo, dirname(real)) === undefined) return undefined;
  const path = relative(repo.root, real).split(sep).join("/");
  return path === ".git" || path.startsWith(".git/") ? undefined : path;
}

function reposHolding(files: readonly string[]): Repo[] {
  return distinct(files.map((file) => findRepo(dirname(realPath(file)))));
}

/** The repositories in or under the places where a command runs or that it names. */
function reposAt(places: readonly string[], { home }: Origin): Repo[] {
  // A command that names /tmp has no business with the repositories there.
  const isNearby = (place: string): boolean => join(realPath(place), sep).startsWith(join(realPath(home), sep));
  return distinct(
    places.slice(0, MAX_PLACES).flatMap((place) => findRepo(place) ?? (isNearby(place) ? reposBelow(place) : [])),
  );
}

/** A repository at the user's home folder holds all their files, and a read-only one can keep no baseline. */
function isWatchable({ root, gitDir }: Repo): boolean {
  try {
    accessSync(gitDir, constants.W_OK);
    return root !== (process.env.HOME ?? process.env.USERPROFILE);
  } catch {
    return false;
  }
}

function knownTurn(repo: Repo, { sessionId }: Origin): Turn | undefined {
  return turnOf(peekActivity(repo), sessionId);
}

function distinct(repos: readonly (Repo | undefined)[]): Repo[] {
  return [...new Map(repos.flatMap((repo) => (repo ? [[repo.root, repo] as const] : []))).values()];
}
