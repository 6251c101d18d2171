import { mkdirSync, writeFileSync } from "node:fs";
import { basename, relative } from "node:path";
import type { Finding } from "../core/finding.ts";
import { shortHash } from "../core/hash.ts";
import { oneLine, printable, shellQuote } from "../core/text.ts";
import { copyPath, isSecretLike } from "../repo/baseline/copies.ts";
import type { Survey } from "../repo/baseline/survey.ts";
import { removeOlderThan } from "../repo/files.ts";
import { findRepo } from "../repo/locate.ts";
import { statePath } from "../repo/state.ts";
import { MAY_BE_USERS, undoLines } from "../report/undo-text.ts";
import type { HookContext } from "./context.ts";
import type { Tracked } from "./tracker.ts";

const COPY_KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * How to undo just the part of the change that a finding is about. What the file holds is copied first, and a command
 * that discards it is offered only if all of its change is surely the agent's.
 */
export function undoText(hook: HookContext, { survey, activity }: Tracked, finding: Finding): string[] {
  const { path } = finding;
  if (!survey.change.paths.includes(path)) return [];
  const { before, after } = survey.change;
  const linesWith = (restore?: string): string[] => undoLines(finding, before.read(path), after.read(path), restore);
  if (!after.has(path)) return linesWith(restoreCommand(hook, survey, path));

  const copy = keepCopy(hook, survey, path);
  const doubt = new Map(activity.touched).get(path)?.doubt;
  if (doubt === "real") {
    const kept = copy ? ` A copy is in ${printable(relative(hook.repo.root, copy))}.` : "";
    hook.userNotices.add(`the agent is asked to fix ${oneLine(path)}, which may hold an edit of yours.${kept}`);
    return [MAY_BE_USERS, ...linesWith()];
  }
  const restore = copy && !doubt ? restoreCommand(hook, survey, path) : undefined;
  const lines = linesWith(restore);
  const isOffered = copy && restore && lines.some((line) => line.endsWith(restore));
  return isOffered ? [...lines, `What it holds now is kept in ${fromCwd(hook, copy)}`] : lines;
}

/** Neither command writes to the git directory, which a client's sandbox may forbid. */
function restoreCommand(hook: HookContext, { change, baseline }: Survey, path: string): string | undefined {
  // No command can be shown on one line for a name with a control character in it.
  if (/[\n\t]/.test(path) || printable(path) !== path) return undefined;
  const target = fromCwd(hook, `${hook.repo.root}/${path}`);
  if (!change.before.has(path)) return `rm ${target}`;

  const taken = new Map(baseline.last.incoming.taken).get(path);
  const entry = taken ? undefined : new Map(baseline.files).get(path);
  if (typeof entry === "object") return undefined;
  const commit = (taken ?? baseline.last.incoming.commit)?.slice(0, 12);
  const restore = entry
    ? `cp ${fromCwd(hook, copyPath(hook.repo, entry))} ${target}`
    : `git ${gitFolderFlag(hook)}cat-file --filters ${shellQuote(`${commit}:${path}`)} > ${target}`;
  const needsFolder = !change.after.has(path) && path.includes("/");
  return needsFolder ? `mkdir -p ${fromCwd(hook, `${hook.repo.root}/${path}/..`)} && ${restore}` : restore;
}

/** The agent's shell may be in another repository, or in none. */
function gitFolderFlag(hook: HookContext): string {
  return findRepo(hook.event.cwd)?.root === hook.repo.root ? "" : `-C ${fromCwd(hook, hook.repo.root)} `;
}

/** Returns where the copy lies. None is made of a file that looks like a secret, or that is no text. */
function keepCopy(hook: HookContext, { change }: Survey, path: string): string | undefined {
  const [bytes, text] = [change.after.bytes(path), change.after.read(path)];
  if (!bytes || text === undefined || isSecretLike(path)) return undefined;
  const folder = statePath(hook.repo, "undone");
  const file = `${folder}/${shortHash(path + text)}-${basename(path)
    .replace(/[^\w.-]/g, "_")
    .slice(-80)}.txt`;
  return hook.attempt("No undo command is offered.", () => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, bytes, { mode: 0o600 });
    removeOlderThan(folder, COPY_KEPT_MS);
    return file;
  });
}

function fromCwd({ event }: HookContext, file: string): string {
  const way = relative(event.cwd, file).replaceAll("\\", "/");
  return shellQuote(way.startsWith("-") ? `./${way}` : way);
}
