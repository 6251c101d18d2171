import { resolve } from "node:path";
import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { printable } from "../../core/text.ts";
import { type CommandResult, runCommand } from "../run/process.ts";
import { redactSecrets } from "../run/secrets.ts";
import type { VerifierCopy } from "./copy.ts";

interface CommandOptions {
  readonly config: Config;
  readonly timeoutMs?: number;
  /** More variables, given those that the command has so far. */
  readonly env?: (current: NodeJS.ProcessEnv) => Record<string, string>;
}

/** Runs a verifier's command in a copy just as it is written, for a probe that needs no report of single tests. */
export function runInCopy(copy: VerifierCopy, verifier: Verifier, options: CommandOptions): Promise<CommandResult> {
  const passed = Object.entries(process.env).filter(([name]) => verifier.passEnv?.includes(name));
  const { run, cwd, env } = copy.adapt(verifier);
  const added = options.env?.({ ...process.env, ...env });
  return runCommand({
    command: run,
    cwd: resolve(copy.root, cwd),
    timeoutMs: options.timeoutMs ?? verifier.timeoutSeconds * 1000,
    env: { ...(Object.fromEntries(passed) as Record<string, string>), ...env, ...added },
    logFile: copy.aside("output.log"),
    sandbox: options.config.sandbox,
  });
}

/** The end of a run's output, indented for a message. */
export function lastWords(copy: VerifierCopy, { output }: CommandResult): string {
  const lines = redactSecrets(printable(copy.pathsToReal(output.slice(-4000))))
    .trimEnd()
    .split("\n");
  return lines
    .slice(-15)
    .map((line) => `  ${line}`)
    .join("\n");
}
