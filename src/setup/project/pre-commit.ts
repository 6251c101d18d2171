import { existsSync, lstatSync, readFileSync, renameSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { UserError } from "../../core/errors.ts";
import { git } from "../../repo/git.ts";
import { commonDir, type Repo, repoPath } from "../../repo/locate.ts";
import { type FileChange, type ProjectFile, planAdding, planRemoving } from "./files.ts";

/** A git hook that runs one truegreen command. */
interface GitHook {
  readonly name: string;
  readonly command: string;
  /** The block's last lines: what it does without an engine, and when the command fails. */
  readonly ending: string;
}

const PRE_COMMIT: GitHook = {
  name: "pre-commit",
  command: "check --staged",
  ending: '  echo "truegreen is not installed, so this commit was not checked." >&2\n) || exit $?',
};
/** Carries approvals to CI. It never fails a commit. */
const COMMIT_MSG: GitHook = { name: "commit-msg", command: 'trailers "$1"', ending: ") || true" };

const SHEBANG = "#!/bin/sh\n";
const OUR_BLOCK = /^# truegreen: begin\n[\s\S]*?^# truegreen: end\n?/m;

/** Adds truegreen to the hooks that git runs for a commit. */
export function planCommitHooks(repo: Repo): FileChange[] {
  const { folder, isShared } = locateHooks(repo);
  if (isShared) {
    throw new UserError(
      `core.hooksPath names ${folder} for all your repositories, so init leaves it alone. Add "truegreen check --staged" to the pre-commit hook there, or give this repository its own core.hooksPath.`,
    );
  }
  return [PRE_COMMIT, COMMIT_MSG].map((hook) => planHook(repo, hook, folder));
}

export function planNoPreCommit(repo: Repo): FileChange[] {
  const { folder } = locateHooks(repo);
  return [PRE_COMMIT, COMMIT_MSG]
    .filter((hook) => hasBlock(hook, folder))
    .map((hook) => planNoHook(repo, hook, folder));
}

export function hasPreCommit(repo: Repo): boolean {
  return hasBlock(PRE_COMMIT, locateHooks(repo).folder);
}

/** Adds the block at the top of a shell hook, ahead of any `exec` or `exit`. Any other hook is moved aside and called. */
function planHook(repo: Repo, hook: GitHook, folder: string): FileChange {
  const [file, aside] = [join(folder, hook.name), join(folder, asideName(hook))];
  const own = hookFile(repo, hook, file);
  if (takesBlock(file)) return planAdding(repo, own);
  if (existsSync(aside)) throw new UserError(`${aside} is in the way of the ${hook.name} hook. Move or remove it.`);
  const apply = (): void => {
    renameSync(file, aside);
    planAdding(repo, { ...own, add: () => SHEBANG + blockOf(hook) + handoverOf(hook) }).apply();
  };
  return { path: own.path, action: "updated", apply };
}

function planNoHook(repo: Repo, hook: GitHook, folder: string): FileChange {
  const [file, aside] = [join(folder, hook.name), join(folder, asideName(hook))];
  const change = planRemoving(repo, hookFile(repo, hook, file));
  if (change.action !== "removed" || !lstatSync(aside, { throwIfNoEntry: false })) return change;
  const apply = (): void => {
    change.apply();
    renameSync(aside, file);
  };
  return { ...change, action: "updated", apply };
}

function hasBlock({ name }: GitHook, folder: string): boolean {
  return existsSync(join(folder, name)) && readFileSync(join(folder, name)).includes("# truegreen: begin");
}

// Git runs hooks through its own sh on Windows too. The subshell keeps our variables from the rest of the hook.
function blockOf({ command, ending }: GitHook): string {
  return `# truegreen: begin
(
  PATH="$PWD/node_modules/.bin:$PATH"
  if command -v truegreen >/dev/null 2>&1; then exec truegreen ${command}; fi
  engine=$(cat "$(git rev-parse --git-common-dir)/truegreen/engine-path" 2>/dev/null || true)
  if [ -f "$engine" ]; then exec node "$engine" ${command}; fi
${ending}
# truegreen: end
`;
}

function handoverOf(hook: GitHook): string {
  return `earlier="$(dirname "$0")/${asideName(hook)}"\nif [ -x "$earlier" ]; then exec "$earlier" "$@"; fi\n`;
}

function asideName({ name }: GitHook): string {
  return `${name}.before-truegreen`;
}

function hookFile(repo: Repo, hook: GitHook, file: string): ProjectFile {
  return {
    path: relative(repo.root, file).split(sep).join("/"),
    isExecutable: true,
    add: (text = SHEBANG): string => {
      if (OUR_BLOCK.test(text)) return text.replace(OUR_BLOCK, () => blockOf(hook));
      // Husky up to version 8 runs the script again from its own first line.
      const [head = ""] = /^(#!.*(\n|$))?(\..*husky\.sh"?\n)?/.exec(text) ?? [];
      return head.replace(/[^\n]$/, "$&\n") + blockOf(hook) + text.slice(head.length);
    },
    remove: (text): string | undefined => {
      const rest = text.replace(OUR_BLOCK, "");
      return rest !== text && [SHEBANG, SHEBANG + handoverOf(hook)].includes(rest) ? undefined : rest;
    },
  };
}

function locateHooks(repo: Repo): { folder: string; isShared: boolean } {
  const folder = resolve(repo.root, git(repo, ["rev-parse", "--git-path", "hooks"]));
  const scope = git(repo, ["config", "--show-scope", "--get", "core.hooksPath"], { accept: [1] });
  const isOutside = repoPath(repo, folder) === undefined && !folder.startsWith(commonDir(repo));
  // Husky generates the folder `_`, whose hooks call the scripts one level up.
  return {
    folder: isHuskyFolder(folder) ? dirname(folder) : folder,
    isShared: isOutside && /^(global|system)/.test(scope),
  };
}

function isHuskyFolder(folder: string): boolean {
  return basename(folder) === "_" && (basename(dirname(folder)) === ".husky" || existsSync(join(folder, "h")));
}

/** Whether lines of shell in `file` would run. A link's target may be shared, and a disabled hook stays disabled. */
function takesBlock(file: string): boolean {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats || isHuskyFolder(join(dirname(file), "_"))) return true;
  if (stats.isSymbolicLink() || (process.platform !== "win32" && (stats.mode & 0o111) === 0)) return false;
  const start = readFileSync(file).toString("utf8", 0, 200);
  return start.startsWith("#!") ? /^#!.*[/ ](ba|da|k|z|a)?sh\b/.test(start) : !start.includes("\0");
}
