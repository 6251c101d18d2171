import { homedir } from "node:os";
import { join } from "node:path";
import { UserError } from "../core/errors.ts";
import { oneLine } from "../core/text.ts";
import type { ClientManifest } from "./manifest.ts";

export const MARKETPLACE = "truegreen";
/** Every client that has marketplaces reads them from this file. */
export const MARKETPLACE_FILE = ".claude-plugin/marketplace.json";
export const PLUGIN_ID = `truegreen@${MARKETPLACE}`;

/** How truegreen is installed in one client, and found there again. Each client's `setup.ts` exports one as `setup`. */
export interface ClientSetup {
  /** Registers the staged `marketplace` through the client's own commands. Gives what the user must still do, if anything. */
  install(marketplace: string, shouldTrust: boolean): Promise<string | undefined>;
  /** Whether there was anything to remove. */
  uninstall(): Promise<boolean>;
  /** Whether its settings point at the staged files. It starts no client. */
  usesStagedFiles(): boolean;
  /** Every place from which it would run truegreen in `project`. */
  registrations(project: string): Promise<Registration[]>;
  /** What it would send before it writes `text` to the file `path` of the repository at `root`. */
  writeCall(root: string, path: string, text: string): { readonly event: string; readonly fields: object };
}

/** A program with its `args`, or without them a line for the shell: the two forms of a hook. */
export interface Invocation {
  readonly command: string;
  readonly args?: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

/** One place from which a client would run truegreen. */
export interface Registration {
  /** "plugin", or the file. */
  readonly source: string;
  readonly pluginFolder?: string;
  /** Why the client does not run it, and the cure. */
  readonly obstacle?: string;
  /** What it runs before a tool. */
  readonly hook?: Invocation;
  readonly holdsStop?: boolean;
}

export async function setupOf({ id }: ClientManifest): Promise<ClientSetup> {
  return (await import(`./${id}/setup.ts`)).setup;
}

export function homeOf({ home }: ClientManifest): string {
  return (home.variable && process.env[home.variable]) || join(homedir(), home.folder);
}

/** Runs the client's own command and gives its output. A failure carries the client's own words. */
export async function runClient(
  { id }: ClientManifest,
  args: readonly string[],
  { cwd = homedir(), env }: { cwd?: string; env?: Record<string, string> } = {},
): Promise<{ stdout: string; stderr: string }> {
  const { execa } = await import("execa");
  // execa also starts the .cmd shims of Windows, and quotes their arguments.
  const result = await execa(id, args, { cwd, env, stdin: "ignore", timeout: 120_000, reject: false });
  if (!result.failed) return result;
  const reason = oneLine(result.stderr || result.stdout || result.shortMessage || "", 400);
  throw new UserError(`"${id} ${args.join(" ")}" failed: ${reason}`);
}

/** Says so if the installed client is older than the oldest that truegreen supports. */
export async function versionFault(client: ClientManifest): Promise<string | undefined> {
  const version = /\d+\.\d+\.\d+/.exec((await runClient(client, ["--version"])).stdout)?.[0];
  if (!version || version.localeCompare(client.minimumVersion, "en", { numeric: true }) >= 0) return undefined;
  return `version ${version} is older than ${client.minimumVersion}, the oldest that truegreen supports, so edits may go unchecked. Update it.`;
}
