import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { CONFIG_FILE, loadConfig } from "../../core/config/load.ts";
import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { findProgram } from "../../core/find-program.ts";
import { ownCommand } from "../../core/own-command.ts";
import { oneLine } from "../../core/text.ts";
import { git, resolveCommit } from "../../repo/git.ts";
import type { Repo } from "../../repo/locate.ts";
import { workingTree } from "../../repo/trees.ts";
import { isPaused } from "../../state/pause.ts";
import { hasPreCommit } from "../project/pre-commit.ts";
import { attempt, type Check, fail, ok, warn } from "./check.ts";

/** A first word that is not looked up on the PATH. */
const SHELL_WORDS = /^(cd|echo|exec|exit|export|set|source|test|true|false|if|for|while|command|time|eval|\.)$/;

export async function checkProject(repo: Repo | undefined): Promise<Check[]> {
  if (!repo) return [warn("git", "this folder is in no git repository, and truegreen does nothing outside one.")];
  return [...(await attempt("git", () => checkGit(repo))), ...(await attempt("config", () => checkConfig(repo)))];
}

function checkGit(repo: Repo): Check[] {
  const version = git(repo, ["version"]).replace("git version ", "");
  const check = resolveCommit(repo, "HEAD")
    ? ok("git", `${version}, in ${repo.root}`)
    : warn("git", `${repo.root} has no commit yet, so there is no history to judge against. Make one.`);
  return hasPreCommit(repo) ? [check, ok("git", "the pre-commit hook runs truegreen")] : [check];
}

function checkConfig(repo: Repo): Check[] {
  const tree = workingTree(repo);
  const config = loadConfig(tree);
  const cure = `so edits are judged but Stop verifies nothing. Run "${ownCommand()} init".`;
  if (!tree.has(CONFIG_FILE)) return [warn("config", `there is no ${CONFIG_FILE}, ${cure}`)];
  return [
    config.mode === "observe"
      ? warn("config", "the mode is observe, so nothing is refused.")
      : ok("config", `${CONFIG_FILE}, in ${config.mode} mode`),
    ...(config.verifiers.length === 0 ? [warn("verifiers", `${CONFIG_FILE} names none, ${cure}`)] : []),
    ...config.verifiers.map((verifier) => checkVerifier(repo, verifier, config)),
    ...checkStop(config),
    ...(isPaused(repo) ? [warn("verifiers", `they are paused. Run "${ownCommand()} resume".`)] : []),
  ];
}

function checkStop({ verifiers }: Config): Check[] {
  if (verifiers.length === 0 || verifiers.some(({ atStop }) => atStop !== "never")) return [];
  const cure = `Name a quicker command in ${CONFIG_FILE}, or give one "runFiles" and "atStop": "related".`;
  return [warn("verifiers", `each has "atStop": "never", so Stop verifies nothing. ${cure}`)];
}

/** Looks without running it, which is what `gate` is for. */
function checkVerifier(repo: Repo, { name, run, cwd, env }: Verifier, { sandbox }: Config): Check {
  const label = `${name}: ${oneLine(run, 80)}`;
  const folder = join(repo.root, cwd);
  if (!existsSync(folder)) return fail("verifier", `${label}: its cwd, ${cwd}, does not exist. Mend ${CONFIG_FILE}.`);
  const program = /^(?:(?!PATH=)\w+=\S*\s+)*([\w./\\-]+)(?:\s|$)/.exec(sandbox ?? run)?.[1];
  if (program === undefined || SHELL_WORDS.test(program)) return ok("verifier", label);
  if (/[/\\]/.test(program) ? existsSync(resolve(folder, program)) : findProgram(program, { ...process.env, ...env })) {
    return ok("verifier", label);
  }
  const isLocal = findProgram(program, { PATH: join(folder, "node_modules", ".bin") }) !== undefined;
  const cure = isLocal ? `Write "npx ${program}" in ${CONFIG_FILE}.` : `Install it, or mend ${CONFIG_FILE}.`;
  return fail("verifier", `${label}: ${program} was not found. ${cure}`);
}
