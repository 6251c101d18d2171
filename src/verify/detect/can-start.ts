import { existsSync } from "node:fs";
import { basename, delimiter, dirname, join, posix, resolve } from "node:path";
import type { Verifier } from "../../core/config/verifiers.ts";
import { findProgram } from "../../core/find-program.ts";
import { foldersAbove } from "../../core/folders.ts";
import { oneLine } from "../../core/text.ts";
import { languageOf } from "../../languages/registry.ts";
import { type Invocation, invocationsOf } from "../../runners/invocations.ts";
import { RUNNERS, runnerNamed } from "../../runners/registry.ts";
import { commandsIn } from "../../shell/commands.ts";
import { quoteForShell } from "../../shell/last-command.ts";
import { scriptCallOf } from "../../shell/package-scripts.ts";
import { runCommand } from "../run/process.ts";
import { environmentFaultOf } from "../triage/causes.ts";
import { essenceOf } from "../triage/error-text.ts";

const VERSION_TIMEOUT_MS = 20_000;

/** Why a verifier cannot start, as a clause. It runs no check: at most it asks a runner for its version. */
export async function whyCannotStart(verifier: Verifier, root: string, sandbox?: string): Promise<string | undefined> {
  const cwd = resolve(root, verifier.cwd);
  if (!existsSync(cwd)) return `its cwd, ${verifier.cwd}, does not exist`;
  const env = { ...process.env, ...verifier.env };
  const [outer] = commandsIn(sandbox ?? verifier.run);
  // A package manager or a script is followed to what it runs, so it is not among the invocations.
  const isFollowed =
    outer && (sandbox !== undefined || runnerNamed(outer.words[0] ?? "") || outer.words[0]?.endsWith(".sh"));
  if (isFollowed && !exists(outer.words[0] ?? "", cwd, env) && !outer.env.PATH && !outer.words[0]?.includes("="))
    return notFound(outer.words[0] ?? "", cwd);
  // What a sandbox holds cannot be seen from outside it.
  if (sandbox) return undefined;
  for (const [at, invocation] of invocationsOf(verifier, root).entries()) {
    const { command, matches } = invocation;
    // A shell script may define its own functions, and an earlier step may make the file that a later one runs.
    const isSure = command.runs === "always" && command.cwd !== undefined && command.env.PATH === undefined;
    const fault = isSure && (matches.length > 0 || at === 0) && (await faultOf(invocation, root, env));
    if (fault) return fault;
  }
  return undefined;
}

async function faultOf(
  { command, matches }: Invocation,
  root: string,
  own: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  const { words, args, wrappers, folder, trail, programPath } = command;
  const cwd = join(root, folder);
  const folders = foldersAbove(`${folder}file`);
  const start = words.slice(0, words.length - args.length).filter((word) => !/^\w+=/.test(word));
  const [first = ""] = start;
  if (start.some((word) => /[$`]/.test(word)) || trail.some(({ path }) => path.endsWith(".sh"))) return undefined;
  // Plug'n'Play installs no programs.
  if (folders.some((above) => existsSync(join(root, above, ".pnp.cjs")))) return undefined;
  const bins = folders.map((above) => join(root, above, "node_modules", ".bin"));
  const withBins = { ...own, PATH: [...bins, own.PATH].join(delimiter) };
  const env = trail.some(({ path }) => path.endsWith("package.json")) ? withBins : own;
  if (!exists(first, cwd, env)) return notFound(first, cwd);

  const call = scriptCallOf(command);
  if (call) {
    const isThere =
      call.isElsewhere ||
      words.includes("--if-present") ||
      (call.syntax.runsPrograms && findProgram(call.name, withBins));
    return isThere
      ? undefined
      : `${posix.join(folder, call.folder ?? "", "package.json")} has no script "${call.name}"`;
  }
  const isPackageProgram = RUNNERS.some(
    ({ scripts, wrappers: its = {} }) => scripts && wrappers.some((name) => name in its),
  );
  if (isPackageProgram) return exists(programPath, cwd, withBins) ? undefined : `${programPath} is not installed`;
  if (matches.length === 0) {
    const file = args[0]?.isKnown && !args[0].glob ? args[0].text : "";
    return languageOf(file) && !existsSync(resolve(cwd, file)) ? `${file} does not exist` : undefined;
  }
  if (wrappers.length === 0 && (first.includes("/") || findProgram(first, { PATH: bins.join(delimiter) })))
    return undefined;

  // Only an interpreter or a version manager knows whether it has the runner.
  const asked = [...start, "--version"].map(quoteForShell).join(" ");
  const { exitCode, output } = await runCommand({
    command: asked,
    cwd,
    timeoutMs: VERSION_TIMEOUT_MS,
    env: { ...command.env, PATH: env.PATH ?? "" },
  });
  const isMissing =
    environmentFaultOf(output, { cause: "logic", isInTest: false, isOwnModule: () => false }) !== undefined;
  return exitCode && (isMissing || exitCode >= 126) ? oneLine(essenceOf(output, true).join(" "), 160) : undefined;
}

function exists(program: string, cwd: string, env: NodeJS.ProcessEnv): boolean {
  const file = resolve(cwd, program);
  const isPath = /[/\\]/.test(program);
  return (isPath ? findProgram(basename(file), { PATH: dirname(file) }) : findProgram(program, env)) !== undefined;
}

function notFound(program: string, cwd: string): string {
  if (/[/\\]/.test(program) && existsSync(resolve(cwd, program))) return `${program} is not executable`;
  const local = join("node_modules", ".bin", program);
  return `${program} was not found${existsSync(join(cwd, local)) ? ` on the PATH, but ${local} exists` : ""}`;
}
