import { UserError } from "../core/errors.ts";
import { claude } from "./claude/manifest.ts";
import { codex } from "./codex/manifest.ts";
import { copilot } from "./copilot/manifest.ts";
import { gemini } from "./gemini/manifest.ts";
import type { ClientManifest } from "./manifest.ts";

/** Every client. The last whose `isSender` holds has sent a payload, so the more specific come later. */
export const CLIENTS: readonly ClientManifest[] = [claude, codex, gemini, copilot];

/** For help and error texts. */
export const CLIENT_IDS: string = CLIENTS.map(({ id }) => id).join(", ");

/** The clients with these ids, each once and in the registry's order. */
export function clientsNamed(ids: readonly string[]): ClientManifest[] {
  const named = ids.map(clientOf);
  return CLIENTS.filter((client) => named.includes(client));
}

/** The client with an id, such as an event's `host`. */
export function clientOf(id: string): ClientManifest {
  const client = CLIENTS.find((candidate) => candidate.id === id);
  if (!client) throw new UserError(`"${id}" is not a client. Name one of: ${CLIENT_IDS}.`);
  return client;
}

/** The project files, from the root, that decide whether some client runs the hooks. */
export const PROJECT_SETTINGS: readonly string[] = CLIENTS.flatMap((client) => client.projectSettings);

/** The names of the files in which a project instructs agents. */
export const INSTRUCTION_FILES: readonly string[] = [...new Set(CLIENTS.flatMap((client) => client.instructionFiles))];

/** Whether an environment variable holds a client's credentials. */
export function isClientSecret(name: string): boolean {
  return CLIENTS.some((client) => client.secretVariables.test(name));
}

/** The client that a shell starts as `program`. */
export function clientStartedBy(program: string): ClientManifest | undefined {
  return CLIENTS.find((client) => client.programs.includes(program));
}

/**
 * The line with which a project's hooks start the launcher. It means the same in sh, PowerShell and cmd, needs no
 * `args` and no variable, and never exits with an error, which some clients take for a refusal of the tool.
 */
export function projectHookCommand({ id, launcher }: ClientManifest): string {
  const find = `for(var d=process.env.CLAUDE_PROJECT_DIR??'.',f='/${launcher}',n=40;n--;d+='/..')if(fs.existsSync(d+f))break`;
  const missing = "console.log(JSON.stringify({systemMessage:'truegreen is checking nothing: .'+f+' is missing'}))";
  return `node -e "${find};fs.existsSync(d+f)?require(d+f):${missing}" ${id}`;
}

/** Whether a setting's value is the one that a manifest's `offSwitches` names. */
export function isSwitchedOff(value: unknown, offValue: ClientManifest["offSwitches"][string]): boolean {
  return offValue instanceof RegExp ? offValue.test(String(value ?? "")) : String(value) === String(offValue);
}
