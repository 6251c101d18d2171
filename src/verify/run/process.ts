import {
  closeSync,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { isClientSecret } from "../../clients/registry.ts";
import { shellQuote } from "../../core/text.ts";
import { endProcessTree, guardAgainstOrphans } from "./process-tree.ts";
import { withTempFolder } from "./temp-folder.ts";

export interface CommandRequest {
  readonly command: string;
  readonly cwd: string;
  readonly timeoutMs: number;
  readonly env?: Readonly<Record<string, string>>;
  /** Where the whole output is kept. Without it, the output is dropped once it has been read. */
  readonly logFile?: string;
  /** A command to run it through. `{command}` marks the place; otherwise a shell and the command are appended. */
  readonly sandbox?: string;
}

export interface CommandResult {
  /** Undefined when it timed out or a signal ended it. */
  readonly exitCode: number | undefined;
  readonly timedOut: boolean;
  readonly durationMs: number;
  /** Stdout and stderr as they were written; of a long output, the start and the end. */
  readonly output: string;
  readonly isOutputCut: boolean;
}

/** A parent's NODE_TEST_CONTEXT makes `node --test` run nothing, and a git hook's variables name its own index. */
const MISLEADING = /^(?:NODE_TEST_CONTEXT|FORCE_COLOR|GIT_INDEX_FILE|GIT_DIR|GIT_WORK_TREE)$/;
/** CI turns watch modes off. Python would trust a cached module after an edit of the same size in the same second. */
const UNATTENDED = { CI: "true", NO_COLOR: "1", PYTHONDONTWRITEBYTECODE: "1" };

const KEPT_BYTES_AT_EACH_END = 2 * 2 ** 20;
const MAX_LOG_BYTES = 2 * 2 ** 30;
const MAX_TIMER_MS = 2 ** 31 - 1;
const COMMAND_NOT_RUN = 127;

/** Runs a shell command unattended. When it ends or its time is up, nothing that it started is left running. */
export async function runCommand(request: CommandRequest): Promise<CommandResult> {
  const { cwd, logFile } = request;
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    const output = `The working directory ${cwd} does not exist.`;
    return { exitCode: COMMAND_NOT_RUN, timedOut: false, durationMs: 0, output, isOutputCut: false };
  }
  if (!logFile) return withTempFolder((folder) => runCommand({ ...request, logFile: join(folder, "output.log") }));
  mkdirSync(dirname(logFile), { recursive: true });
  rmSync(logFile, { force: true });
  // A file, not a pipe: it costs no memory, and Codex's sandbox loses what a Node child writes to a pipe.
  const log = openSync(logFile, "a+", 0o600);
  try {
    return { ...(await runToLog(request, log)), ...readBothEnds(log) };
  } finally {
    closeSync(log);
  }
}

async function runToLog(request: CommandRequest, log: number): Promise<Omit<CommandResult, "output" | "isOutputCut">> {
  const { execa } = await import("execa");
  const inherited = Object.entries(process.env).filter(([name]) => !isClientSecret(name) && !MISLEADING.test(name));
  const startedAt = performance.now();
  const child = execa(throughSandbox(request), {
    shell: true,
    cwd: request.cwd,
    env: { ...Object.fromEntries(inherited), ...UNATTENDED, ...request.env },
    extendEnv: false,
    // execa's types stop at descriptor 9.
    stdio: ["ignore", log as 1, log as 2],
    detached: process.platform !== "win32",
    reject: false,
  });
  const { pid } = child;
  const release = pid === undefined ? undefined : guardAgainstOrphans(pid);
  let ending: Promise<void> | undefined;
  const timer = setTimeout(
    () => {
      if (pid !== undefined) ending = endProcessTree(pid);
    },
    Math.min(request.timeoutMs, MAX_TIMER_MS),
  );
  const sizeWatch = setInterval(() => keepDiskFree(log), 500);
  const result = await child;
  const durationMs = Math.round(performance.now() - startedAt);
  clearTimeout(timer);
  clearInterval(sizeWatch);
  await ending;
  release?.();
  if (pid === undefined) writeSync(log, `${result.shortMessage}\n`);
  const exitCode = pid === undefined ? COMMAND_NOT_RUN : ending ? undefined : result.exitCode;
  return { exitCode, timedOut: ending !== undefined, durationMs };
}

function throughSandbox({ command, sandbox }: CommandRequest): string {
  if (!sandbox) return command;
  const isWindows = process.platform === "win32";
  const quoted = isWindows ? `"${command}"` : shellQuote(command);
  if (sandbox.includes("{command}")) return sandbox.replaceAll("{command}", () => quoted);
  return `${sandbox} ${isWindows ? "cmd /d /s /c" : "sh -c"} ${quoted}`;
}

/** A command that prints without end would fill the disk long before its time is up. */
function keepDiskFree(log: number): void {
  if (fstatSync(log).size <= MAX_LOG_BYTES) return;
  try {
    ftruncateSync(log, 4 * KEPT_BYTES_AT_EACH_END);
    writeSync(log, "\n[truegreen dropped 2 GB of output here]\n");
  } catch {
    // Windows cannot shorten a file that is open for appending. The time limit still ends the command.
  }
}

function readBothEnds(log: number): Pick<CommandResult, "output" | "isOutputCut"> {
  const { size } = fstatSync(log);
  const read = (from: number, length: number): string => {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.toString("utf8", 0, readSync(log, bytes, 0, length, from));
  };
  const kept = KEPT_BYTES_AT_EACH_END;
  if (size <= 2 * kept) return { output: read(0, size), isOutputCut: false };
  return {
    output: `${read(0, kept)}\n[${size - 2 * kept} bytes left out]\n${read(size - kept, kept)}`,
    isOutputCut: true,
  };
}
