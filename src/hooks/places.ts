import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { activityFile, activityStore, NO_ACTIVITY, type Turn } from "../repo/baseline/activity.ts";
import { readIfPresent } from "../repo/files.ts";
import { findRepo, type Repo, realPath, repoPath } from "../repo/locate.ts";
import { turnOf, union, withTurn } from "../state/turns.ts";
import type { HookContext } from "./context.ts";
import type { HookEvent, Origin } from "./events.ts";

const MAX_VISITED = 12;

/** The repositories that an event concerns: those of the edited files, or else all that the session has worked in. */
export function reposFor(event: HookEvent): Repo[] {
  const [current, started] = [findRepo(event.cwd), event.home === event.cwd ? undefined : findRepo(event.home)];
  const isAtHome =
    started !== undefined && (!current || (started.root !== current.root && knownTurn(started, event) !== undefined));
  const home = isAtHome ? started : current;
  const files = "tool" in event && event.tool.kind === "edit" ? event.tool.files : undefined;
  const edited = files
    ?.map((file) => findRepo(dirname(realPath(file))))
    .filter((repo) => repo?.root === home?.root || !isDotfiles(repo));
  const direct = distinct(edited?.some(Boolean) ? edited : [current, home]);
  if (!home) return direct;

  const away = direct.filter(({ root }) => root !== home.root).map(({ root }) => root);
  if (away.length > 0 && event.type === "before-tool") rememberVisits(home, event, away);
  if (files) return direct;
  const visited = (knownTurn(home, event)?.visited ?? []).map((root) => findRepo(root));
  return distinct([...direct, ...visited]);
}

/** The submodules that must hear of an event too: those with changes, and at a prompt all that have a baseline. */
export function submodulesFor({ repo, event, submodules }: HookContext): Repo[] {
  if (event.type === "before-tool" || event.type === "settings-change") return [];
  const declared = event.type === "prompt" ? (readIfPresent(join(repo.root, ".gitmodules")) ?? "") : "";
  const open = (path: string): Repo | undefined => findRepo(join(repo.root, path));
  const known = [...declared.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)]
    .map(([, path = ""]) => open(path))
    .filter((submodule) => submodule && existsSync(activityFile(submodule)));
  return distinct([...submodules.map(open), ...known]).filter(({ root }) => root.startsWith(repo.root + sep));
}

/** `file` as the repository names it; undefined when it is none of the project's files. A deletion removes a link, not its target. */
export function projectPath(repo: Repo, file: string, isDeletion = false): string | undefined {
  const real = isDeletion ? join(realPath(dirname(file)), basename(file)) : realPath(file);
  if (findRepo(dirname(real))?.root !== repo.root || repoPath(repo, dirname(real)) === undefined) return undefined;
  const path = relative(repo.root, real).split(sep).join("/");
  return path === ".git" || path.startsWith(".git/") ? undefined : path;
}

/** A repository at the user's home folder holds all their files, which a session elsewhere has no call to scan. */
function isDotfiles(repo: Repo | undefined): boolean {
  return repo?.root === (process.env.HOME ?? process.env.USERPROFILE);
}

function knownTurn(repo: Repo, { sessionId }: Origin): Turn | undefined {
  try {
    return turnOf(JSON.parse(readFileSync(activityFile(repo), "utf8")), sessionId);
  } catch {
    // Read past the store, which would set a corrupt record aside before the event's own work could report it.
    return undefined;
  }
}

function rememberVisits(home: Repo, origin: Origin, roots: readonly string[]): void {
  const known = knownTurn(home, origin)?.visited;
  if (!known || roots.every((root) => known.includes(root))) return;
  activityStore(home).update((activity = NO_ACTIVITY) =>
    withTurn(activity, origin.sessionId, ({ visited }) => ({ visited: union(visited, roots).slice(-MAX_VISITED) })),
  );
}

function distinct(repos: readonly (Repo | undefined)[]): Repo[] {
  return [...new Map(repos.flatMap((repo) => (repo ? [[repo.root, repo] as const] : []))).values()];
}
