import { CLIENTS } from "../clients/registry.ts";

const AGENT_VARIABLES = CLIENTS.flatMap((client) => client.agentVariables);

/**
 * Whether a coding client's shell started this command. A person needs no terminal.
 * @spec s-ntjtnnfkha8rx26
 */
export function isAgentCaller(env: NodeJS.ProcessEnv = process.env): boolean {
  return AGENT_VARIABLES.some((name) => Boolean(env[name]));
}

/** The title of the client in whose sandbox this command runs: the git directory is read-only, and no client starts. */
export function sandboxingClient(): string | undefined {
  return CLIENTS.find((client) => client.sandboxVariables.some((name) => process.env[name]))?.title;
}
