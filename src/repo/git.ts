import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, UserError } from "../core/errors.ts";
import type { Repo } from "./locate.ts";

interface GitOptions {
  readonly input?: string;
  /** Exit codes that are answers rather than faults. */
  readonly accept?: readonly number[];
}

let limit: number | undefined;

/** Ends any git that still runs at `time`, in epoch milliseconds. */
export function limitGitTime(time: number): void {
  limit = time;
}

/** Runs git without ever writing the user's index. Throws a UserError that carries git's own words. */
export function gitBytes(repo: Repo, args: readonly string[], options: GitOptions = {}): Buffer {
  const { spawnSync } = require("node:child_process") as typeof import("node:child_process");
  const result = withInput(options.input, (stdin) =>
    spawnSync("git", ["--no-optional-locks", "--literal-pathspecs", ...args], {
      cwd: repo.root,
      stdio: [stdin, "pipe", "pipe"],
      maxBuffer: 2 ** 30,
      timeout: limit && Math.max(limit - Date.now(), 1),
      windowsHide: true,
    }),
  );
  if (codeOf(result.error) === "ENOENT") throw new UserError("git was not found on the PATH. Install git.");
  if (codeOf(result.error) === "ETIMEDOUT") throw new UserError(`git ${args[0]} did not end in time.`);
  if (result.status === 0 || options.accept?.includes(result.status ?? -1)) return result.stdout;
  const reason = result.stderr?.toString().trim() || result.error?.message || `exit code ${result.status}`;
  throw new UserError(`git ${args[0]} failed: ${reason}`);
}

/** Git's output without its final line end. */
export function git(repo: Repo, args: readonly string[], options?: GitOptions): string {
  return gitBytes(repo, args, options).toString().replace(/\n$/, "");
}

/** The entries of an output that `-z` separates. */
export function gitEntries(repo: Repo, args: readonly string[], options?: GitOptions): string[] {
  return git(repo, args, options).split("\0").filter(Boolean);
}

/** The commit that `revision` names, or undefined. `HEAD` names none before the first commit. */
export function resolveCommit(repo: Repo, revision: string): string | undefined {
  const args = ["rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`];
  return git(repo, args, { accept: [1] }) || undefined;
}

export function requireCommit(repo: Repo, revision: string): string {
  const commit = resolveCommit(repo, revision);
  if (commit) return commit;
  throw new UserError(`"${revision}" names no commit here. Check the spelling; in a shallow clone, fetch it first.`);
}

/** Where `head` left the history of `base`. What the base gained since would otherwise read as removed. */
export function forkPoint(repo: Repo, base: string, head = resolveCommit(repo, "HEAD")): string {
  return (head && git(repo, ["merge-base", base, head], { accept: [1] })) || base;
}

/** Passes input as a file, because a pipe to a synchronous child hangs in Codex's sandbox. */
function withInput<T>(input: string | undefined, run: (stdin: number | "ignore") => T): T {
  if (input === undefined) return run("ignore");
  const { tmpdir } = require("node:os") as typeof import("node:os");
  const folder = mkdtempSync(join(tmpdir(), "truegreen-git-"));
  try {
    writeFileSync(join(folder, "input"), input);
    const descriptor = openSync(join(folder, "input"), "r");
    try {
      return run(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
