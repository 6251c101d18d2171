import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { CLIENT_IDS, clientsNamed } from "../../clients/registry.ts";
import { isAgentCaller } from "../../core/caller.ts";
import { CONFIG_FILE } from "../../core/config/file.ts";
import { ownCommand } from "../../core/own-command.ts";
import { plural, printable } from "../../core/text.ts";
import { type Repo, requireRepo } from "../../repo/locate.ts";
import type { Check } from "../../setup/doctor/check.ts";
import { diagnose } from "../../setup/doctor/diagnose.ts";
import { type InitRequest, type InitResult, initProject, undoInit } from "../../setup/init.ts";
import { commaList } from "../option-values.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { withProgress } from "../progress.ts";
import { forPersonOnly } from "./install.ts";

interface InitOptions {
  hooks?: string[];
  preCommit?: boolean;
  time: boolean;
  protect: boolean;
  dryRun?: boolean;
  undo?: boolean;
  json?: boolean;
}

export function addInit(program: Command): void {
  const command = program
    .command("init")
    .description(`set up this project: find its verifiers and write ${CONFIG_FILE}`)
    .option("--hooks <clients>", `also write hooks for a team to keep in git, for any of: ${CLIENT_IDS}`, commaList)
    .option("--pre-commit", "also judge each commit, beside any pre-commit hook that is there")
    .option("--no-time", "do not run the verifiers to time them")
    .option("--no-protect", "only list the paths that the agents' instruction files say not to modify")
    .option("--dry-run", "say what would change, and run and write nothing")
    .option("--undo", "take out what init added; with --hooks or --pre-commit, only that");
  withAction(command, init);
}

async function init(options: InitOptions): Promise<Outcome> {
  const { hooks = [], preCommit = false, time, protect, dryRun = false } = options;
  const repo = requireRepo();
  const request = { clients: clientsNamed(hooks), preCommit, time, protect, dryRun };
  if (options.undo) return isAgentCaller() ? forPersonOnly("init --undo") : undo(repo, request);
  const result = await withProgress((show) => {
    const log = (step: string): void => console.error(printable(`${step}...`));
    return initProject(repo, { ...request, onProgress: process.stderr.isTTY || options.json ? show : log });
  });
  const lines = [...verifierLines(result), ...protectedLines(result), ...fileLines(result.files, dryRun)];
  if (dryRun) return { exitCode: 0, text: lines.join("\n"), json: result };
  const checks = await diagnose();
  const text = [...lines, ...adviceLines(result, request), ...verdictLines(checks)].join("\n");
  return {
    exitCode: 0,
    text,
    json: { ...result, doctor: { ok: checks.every(({ status }) => status !== "fail"), checks } },
  };
}

/** What `doctor` would say, without the checks that hold. */
function verdictLines(checks: readonly Check[]): string[] {
  const faults = checks.filter(({ status }) => status === "fail").length;
  const notable = checks.filter(({ status }) => status !== "ok");
  const verdict =
    faults > 0 ? `${plural(faults, "fault")} to mend. Then run "${ownCommand()} doctor".` : "No fault found.";
  return [
    ...notable.map(({ status, name, message }) => `${status.padEnd(6)}${name.padEnd(13)}${message}`),
    `doctor: ${verdict}`,
  ];
}

function undo(repo: Repo, request: InitRequest): Outcome {
  const files = undoInit(repo, request);
  const isWhole = request.clients.length === 0 && !request.preCommit;
  const isKept = isWhole && !files.some(({ path }) => path === CONFIG_FILE) && existsSync(join(repo.root, CONFIG_FILE));
  const lines = [
    ...(files.length > 0 ? fileLines(files, request.dryRun) : ["There is nothing to undo."]),
    ...(isKept ? [`${CONFIG_FILE} stays: it is not as init wrote it in this clone. Delete it if you wish.`] : []),
  ];
  return { exitCode: 0, text: lines.join("\n"), json: { files } };
}

function verifierLines({ verifiers, keptVerifiers }: InitResult): string[] {
  if (keptVerifiers) return [`The verifiers in ${CONFIG_FILE} stay as they are.`];
  if (verifiers.length === 0) {
    return [`No verifier was found. Name one in ${CONFIG_FILE}: "verifiers": [{ "name": "test", "run": "make test" }]`];
  }
  return ["Verifiers:", ...verifiers.map(verifierLine)];
}

function verifierLine({ entry, durationMs, isGreen, note, isLeftOut }: InitResult["verifiers"][number]): string {
  if (isLeftOut) return `  left out, as it cannot start: ${entry.run} (${note})`;
  const isTimed = durationMs !== undefined && isGreen !== undefined;
  const timing = isTimed && `${isGreen ? "green" : "red"} in ${(durationMs / 1000).toFixed(1)} s`;
  const remarks = [entry.cwd && `in ${entry.cwd}`, timing, note].filter(Boolean).join("; ");
  return `  ${entry.name}: ${entry.run}${remarks && ` (${remarks})`}`;
}

function protectedLines({ protected: paths }: InitResult): string[] {
  if (paths.length === 0) return [];
  const heading = paths[0]?.isAdded ? "Protected, so that you decide on each change:" : 'You could add to "protected":';
  return [heading, ...paths.map(({ path, source }) => `  ${path} (${source})`)];
}

function fileLines(files: InitResult["files"], isDryRun: boolean): string[] {
  const heading = isDryRun ? "Files (a dry run, so none was written):" : "Files:";
  return [heading, ...files.map(({ path, action }) => `  ${action.padEnd(10)}${path}`)];
}

function adviceLines({ ignored, verifiers }: InitResult, { clients }: InitRequest): string[] {
  const red = verifiers.filter(({ isGreen }) => isGreen === false).map(({ entry }) => entry.name);
  const redAdvice = `Red now: ${red.join(", ")}. If a command is wrong for this project, mend or remove it in ${CONFIG_FILE}: Stop excuses old failures, but never a verifier that cannot run.`;
  return [
    ...(red.length > 0 ? [redAdvice] : []),
    ...ignored.map((path) => `git ignores ${path}, so your team will not get it.`),
    ...clients.flatMap(({ projectAdvice }) => projectAdvice ?? []),
    `Commit the files. To undo: "${ownCommand()} init --undo".`,
  ];
}
