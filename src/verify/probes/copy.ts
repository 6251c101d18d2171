import { existsSync } from "node:fs";
import { delimiter, dirname, isAbsolute, posix, resolve } from "node:path";
import type { Verifier } from "../../core/config/verifiers.ts";
import { messageOf } from "../../core/errors.ts";
import { filesNamed } from "../../core/folders.ts";
import { oneLine } from "../../core/text.ts";
import type { Edits, Tree } from "../../core/tree.ts";
import type { Repo } from "../../repo/locate.ts";
import { type ScratchCopy, withScratchCopy } from "../../repo/scratch/copy.ts";
import { NoSafeCopy, type ScratchFacts } from "../../repo/scratch/facts.ts";
import { copyPackages } from "../../repo/scratch/packages.ts";
import { workingTree } from "../../repo/trees.ts";
import { RUNNERS, runnerNamed } from "../../runners/registry.ts";
import type { ToolInCopy } from "../../runners/scratch.ts";
import { type ShellCommand, textsOf } from "../../shell/model.ts";
import { packageScripts, scriptCallOf } from "../../shell/package-scripts.ts";
import { commandsRunBy, type FollowedCommand } from "../../shell/scripts/follow.ts";
import { folderOf } from "../affected/scope.ts";
import { runCommand } from "../run/process.ts";
import { loadLanguages } from "./languages.ts";
import type { ProbeSetting } from "./setting.ts";

/** A scratch copy that is ready for some verifiers. */
export interface VerifierCopy extends ScratchCopy {
  /** The verifier as it must run in the copy. Throws `NoSafeCopy` for one that may not run there. */
  adapt(verifier: Verifier): Verifier;
  /** The variables that make runners stop at the first failure, given those that a command has. */
  bailEnvironment(current: NodeJS.ProcessEnv): Record<string, string>;
}

/** What one verifier needs beside the project's own files. */
interface Needs {
  /** Folders of installed packages, which may lie outside the repository. */
  readonly packages: readonly string[];
  /** The variables that lead its tools to their copies. */
  env(copy: ScratchCopy): Record<string, string>;
}

/** These subcommands leave a build of the copy's source in the user's own tools, or in a registry. */
const INSTALLS = /^(?:install|develop|deploy|publish\w*)$/;
const GLOBAL = /^(?:link|-g|--global|global|--system|--user|tool|publish)$/;
/** Named containers are the user's own: they mount the real tree, or would be made anew to mount the copy. */
const SHARED_CONTAINERS = /^(?:docker|podman)(?:-compose\b|(?: \S+)*? (?:compose|exec)\b)/;
/** A remote cache would answer for the copy, and keep what the copy made. */
const NO_TASK_CACHE = Object.assign({}, ...RUNNERS.map(({ taskCache }) => taskCache?.bypass));
const QUERY_TIMEOUT_MS = 30_000;

/** Runs `work` on a scratch copy for the setting's verifiers. Throws `NoSafeCopy` when none of them may run in one. */
export async function withVerifierCopy<T>(
  setting: ProbeSetting,
  options: { readonly edits?: Edits; readonly deadline?: number },
  work: (copy: VerifierCopy) => Promise<T>,
): Promise<T> {
  const { repo, verifiers } = setting;
  const tools = await loadTools();
  const facts = [...(await loadLanguages()).all.map(({ scratch }) => scratch), ...tools.values()];
  const needs = new Map<Verifier, Needs | NoSafeCopy>();
  for (const verifier of verifiers) needs.set(verifier, await needsOf(setting, verifier, tools, facts));
  const safe = [...needs.values()].filter((one): one is Needs => !(one instanceof NoSafeCopy));
  if (safe.length === 0 && needs.size > 0) throw [...needs.values()][0];

  const copyIgnored = verifiers.flatMap((verifier) => verifier.copyIgnored ?? []);
  const outsidePackages = safe.flatMap(({ packages }) => packages);
  let isMade = false;
  try {
    return await withScratchCopy(repo, { ...options, facts, copyIgnored, outsidePackages }, (copy) => {
      isMade = true;
      return work({
        ...copy,
        adapt: (verifier: Verifier): Verifier => adapt(copy, verifier, needs.get(verifier)),
        bailEnvironment: (current: NodeJS.ProcessEnv): Record<string, string> =>
          Object.assign({}, ...[...tools.values()].map(({ bail }) => bail?.(current))),
      });
    });
  } catch (error) {
    const isSystemError = error instanceof Error && "syscall" in error;
    throw isSystemError && !isMade ? new NoSafeCopy(`no copy could be made: ${oneLine(messageOf(error))}`) : error;
  }
}

/** Gives another worktree of the repository installed packages of its own, which lead to its own source. */
export async function copyPackagesInto(repo: Repo, worktree: string): Promise<void> {
  const facts = (await loadLanguages()).all.map(({ scratch }) => scratch);
  copyPackages(repo, worktree, facts);
}

function adapt(copy: ScratchCopy, verifier: Verifier, needs: Needs | NoSafeCopy | undefined): Verifier {
  if (!needs) throw new Error(`The copy was not made for ${verifier.name}.`);
  if (needs instanceof NoSafeCopy) throw needs;
  const [run, cwd] = [copy.pathsToCopy(verifier.run), copy.pathsToCopy(verifier.cwd)];
  const runFiles = verifier.runFiles && copy.pathsToCopy(verifier.runFiles);
  const report = verifier.report && copy.pathsToCopy(verifier.report);
  return {
    ...verifier,
    run,
    cwd,
    runFiles,
    report,
    env: { ...copy.environment(verifier.env), ...needs.env(copy), ...NO_TASK_CACHE },
  };
}

async function loadTools(): Promise<Map<string, ToolInCopy>> {
  const tools = new Map<string, ToolInCopy>();
  for (const { name, scratch } of RUNNERS) if (scratch) tools.set(name, (await scratch()).scratch);
  return tools;
}

async function needsOf(
  { repo, config }: ProbeSetting,
  verifier: Verifier,
  tools: ReadonlyMap<string, ToolInCopy>,
  facts: readonly ScratchFacts[],
): Promise<Needs | NoSafeCopy> {
  if (verifier.scratch === false) return new NoSafeCopy(`${verifier.name} has "scratch": false`);
  if (/^\.\.(?:\/|$)/.test(folderOf(verifier))) return new NoSafeCopy(`${verifier.name} runs outside the repository`);
  const tree = workingTree(repo);
  const lines = [verifier.run, ...(verifier.runFiles ? [verifier.runFiles] : [])];
  const commands = lines.flatMap((line) => commandsIncludingWorkspaces(line, folderOf(verifier), tree));
  const safeInstallers = (await loadLanguages()).all.flatMap((language) => language.safeInstallers ?? []);
  const unsafe = verifier.scratch ? undefined : commands.find((command) => reachesOutside(command, safeInstallers));
  if (unsafe) return new NoSafeCopy(`\`${oneLine(unsafe.words.join(" "), 60)}\` would reach outside a copy`);

  const found = new Map<string, NonNullable<ToolInCopy["environment"]>>();
  const asked = new Set<string>();
  for (const command of commands) {
    const { folder } = command;
    for (const name of [...command.wrappers.map((wrapper) => wrapper.replace(/ .*/, "")), command.program]) {
      const environment = tools.get(name)?.environment;
      const query = environment?.query(command.words.slice(command.words.findIndex((word) => word.endsWith(name)) + 1));
      if (!environment || !query || asked.has(query + folder)) continue;
      asked.add(query + folder);
      const request = { command: query, cwd: resolve(repo.root, folder), timeoutMs: QUERY_TIMEOUT_MS };
      const { output } = await runCommand({
        ...request,
        env: { ...verifier.env, COLUMNS: "999" },
        sandbox: config.sandbox,
      });
      for (const line of output.split(/\r?\n/))
        if (isAbsolute(line) && isEnvironment(line, facts)) found.set(line, environment);
    }
  }
  if (found.size > 1) return new NoSafeCopy(`${verifier.name} uses several environments, and a copy can have one`);

  const env = { ...process.env, ...verifier.env };
  const programs = commands.flatMap(({ words }) => words.filter(isAbsolute)).map(dirname);
  const inUse = [...(env.PATH ?? "").split(delimiter), ...programs].map(dirname);
  return {
    packages: [...found.keys(), ...inUse.filter((folder) => isAbsolute(folder) && isEnvironment(folder, facts))],
    env: (copy: ScratchCopy): Record<string, string> =>
      Object.assign({}, ...[...found].map(([folder, { use }]) => use(copy.pathsToCopy(folder)))),
  };
}

/** A task runner or a recursive flag runs a script in packages that the command does not name, so take them all. */
function commandsIncludingWorkspaces(line: string, folder: string, tree: Tree): FollowedCommand[] {
  const commands = commandsRunBy(line, folder, tree);
  const names = commands.flatMap((command) => {
    const call = scriptCallOf(command);
    if (call) return call.isElsewhere ? [call.name] : [];
    return runnerNamed(command.program)?.taskCache ? textsOf(command.args) : [];
  });
  const inPackage = (file: string): FollowedCommand[] =>
    [...packageScripts(tree.read(file))]
      .filter(([name]) => names.includes(name) || names.includes(name.replace(/^(?:pre|post)/, "")))
      .flatMap(([, script]) => commandsRunBy(script, posix.dirname(file), tree));
  return names.length > 0 ? [...commands, ...filesNamed(tree, "package.json").flatMap(inPackage)] : commands;
}

function isEnvironment(folder: string, facts: readonly ScratchFacts[]): boolean {
  return facts.some(({ environmentMarker }) => environmentMarker && existsSync(resolve(folder, environmentMarker)));
}

/** A package manager installs into the project, and a task runner's recipes are judged one by one. */
function reachesOutside({ program, args }: ShellCommand, safeInstallers: readonly string[]): boolean {
  const words = textsOf(args);
  const role = safeInstallers.includes(program) ? "packages" : runnerNamed(program)?.role;
  if (SHARED_CONTAINERS.test([program, ...words].join(" "))) return true;
  if (role === "tasks" || /^(?:echo|printf)$/.test(program)) return false;
  if (role !== "packages") return words.some((word) => INSTALLS.test(word));
  const own = words.slice(0, [...words, "--"].indexOf("--"));
  return !/^(?:test|run|exec)$/.test(own[0] ?? "") && own.some((word) => GLOBAL.test(word));
}
