import { spawn } from "node:child_process";
import { lstatSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { readIfPresent } from "../files.ts";
import { type Repo, realPath, repoPath } from "../locate.ts";
import { endProcessesOf, hasEnded, identifySelf, type ProcessIdentity } from "./processes.ts";

const PREFIX = "truegreen-scratch-";
const OWNER_FILE = "owner.json";
const HEARTBEAT_MS = 5_000;
/** An owner that cannot be looked up, as in another sandbox, has ended when its folder is silent for this long. */
const SILENCE_MS = 120_000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const REMOVE_FIRST_FILE = "remove-first";
/** Waits for our end of a pipe to close. The owner's file stays, so that the next run ends any stray process. */
const WATCHER = `(read line <&3; cd "$1" || exit; xargs -0 rm -f < ${REMOVE_FIRST_FILE}
  for name in *; do [ "$name" = ${OWNER_FILE} ] || rm -rf "./$name"; done) &`;

const open = new Set<string>();

/** Runs `work` in a new private folder outside the repository, after clearing those that killed runs left. */
export async function withScratchFolder<T>(repo: Repo, work: (folder: string) => Promise<T>): Promise<T> {
  const parent = tempFolderOutside(repo);
  for (const name of readdirSync(parent)) {
    if (name.startsWith(PREFIX) && isAbandoned(join(parent, name))) clear(join(parent, name));
  }
  const folder = mkdtempSync(join(parent, PREFIX));
  const heartbeat = setInterval(() => touch(folder), HEARTBEAT_MS).unref();
  const release = clearWhenKilled(folder);
  if (open.size === 0) for (const signal of SIGNALS) process.on(signal, clearAndEnd);
  open.add(folder);
  try {
    writeFileSync(join(folder, OWNER_FILE), JSON.stringify({ version: 1, ...identifySelf() }));
    return await work(folder);
  } finally {
    clearInterval(heartbeat);
    clear(folder);
    release();
    open.delete(folder);
    if (open.size === 0) for (const signal of SIGNALS) process.off(signal, clearAndEnd);
  }
}

/** Names the files that may hold secrets, before they are written. If this process is killed, they go first. */
export function noteForRemoval(folder: string, files: readonly string[]): void {
  writeFileSync(join(folder, REMOVE_FIRST_FILE), files.join("\0"));
}

/** The watcher leaves our session and our process tree, so that whatever kills us leaves it running. */
function clearWhenKilled(folder: string): () => void {
  if (process.platform === "win32") return (): void => {};
  const watcher = spawn("/bin/sh", ["-c", WATCHER, "sh", folder], {
    cwd: "/",
    detached: true,
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  watcher.on("error", (): void => {});
  return (): void => void watcher.stdio[3]?.destroy();
}

function clearAndEnd(signal: NodeJS.Signals): void {
  for (const folder of open) clear(folder);
  process.off(signal, clearAndEnd);
  process.kill(process.pid, signal);
}

/** Inside the repository, a copy would resolve imports and config upwards into the real tree. */
function tempFolderOutside(repo: Repo): string {
  const folder = realPath(tmpdir());
  if (repoPath(repo, folder) === undefined) return folder;
  return process.platform === "win32" ? dirname(repo.root) : realPath("/tmp");
}

function isAbandoned(folder: string): boolean {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (!stats?.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid)) return false;
  const owner = readOwner(folder);
  return (owner && hasEnded(owner)) ?? Date.now() - stats.mtimeMs > SILENCE_MS;
}

function readOwner(folder: string): ProcessIdentity | undefined {
  try {
    const owner = JSON.parse(readIfPresent(join(folder, OWNER_FILE)) ?? "");
    return owner.version === 1 && owner.pid > 0 ? owner : undefined;
  } catch {
    return undefined;
  }
}

function touch(folder: string): void {
  try {
    utimesSync(folder, new Date(), new Date());
  } catch {
    // The run that lost its folder fails by itself.
  }
}

function clear(folder: string): void {
  endProcessesOf(folder);
  try {
    // The owner goes last, so that a kill in between still leaves a folder that is known to be abandoned.
    for (const name of readdirSync(folder)) {
      if (name !== OWNER_FILE) rmSync(join(folder, name), { recursive: true, force: true, maxRetries: 3 });
    }
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // Another run is clearing it too, or a file is in use. The next run tries again.
  }
}
