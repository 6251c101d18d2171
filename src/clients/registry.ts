import { claude } from "./claude/manifest.ts";
import { codex } from "./codex/manifest.ts";
import type { ClientManifest } from "./manifest.ts";

/** Every client. The last whose `isSender` holds has sent a payload, so the more specific come later. */
export const CLIENTS: readonly ClientManifest[] = [claude, codex];

/** The client of an event's `host`. */
export function clientOf(id: string): ClientManifest {
  const client = CLIENTS.find((candidate) => candidate.id === id);
  if (!client) throw new Error(`"${id}" is not a client.`);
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
