import { sandboxingClient } from "../../core/caller.ts";

export { codex as CODEX } from "../../clients/codex/manifest.ts";
export type { ClientManifest as Client } from "../../clients/manifest.ts";
export { CLIENTS, clientsNamed } from "../../clients/registry.ts";

export function isInCodexSandbox(): boolean {
  return sandboxingClient() !== undefined;
}
