import { PLUGIN_ID } from "../setup.ts";
import { type CodexServer, startCodexServer } from "./app-server.ts";

/** One hook as Codex lists it. */
export interface CodexHook {
  readonly key: string;
  readonly eventName: string;
  readonly command?: string;
  readonly source: string;
  readonly sourcePath: string;
  readonly pluginId: string | null;
  readonly enabled: boolean;
  readonly currentHash: string;
  readonly trustStatus: "managed" | "trusted" | "untrusted" | "modified";
}

export function isTrusted({ trustStatus }: CodexHook): boolean {
  return trustStatus === "trusted" || trustStatus === "managed";
}

export function isFromPlugin({ pluginId }: CodexHook): boolean {
  return pluginId === PLUGIN_ID;
}

export async function withCodexServer<T>(cwd: string, work: (server: CodexServer) => Promise<T>): Promise<T> {
  const server = await startCodexServer({ cwd });
  try {
    return await work(server);
  } finally {
    await server.close();
  }
}

/** Every hook that Codex knows of in `cwd`, trusted or not. */
export async function listCodexHooks(server: CodexServer, cwd: string): Promise<CodexHook[]> {
  const { data } = await server.call<{ data: { hooks: CodexHook[] }[] }>("hooks/list", { cwds: [cwd] });
  return data.flatMap(({ hooks }) => hooks);
}

/** Records what a person's Yes under /hooks records. */
export async function trustCodexHooks(server: CodexServer, hooks: readonly CodexHook[]): Promise<void> {
  await writeHookState(server, hooks, ({ currentHash }) => {
    // A plugin's hook has a second hash, of all the plugin's files.
    const [hash, contentHash] = currentHash.split("/");
    return { trusted_hash: hash, trusted_content_hash: contentHash };
  });
}

export async function forgetCodexHooks(server: CodexServer, hooks: readonly CodexHook[]): Promise<void> {
  await writeHookState(server, hooks, () => null);
}

async function writeHookState(
  server: CodexServer,
  hooks: readonly CodexHook[],
  stateOf: (hook: CodexHook) => object | null,
): Promise<void> {
  const edits = hooks.map((hook) => ({
    keyPath: `hooks.state.${JSON.stringify(hook.key)}`,
    value: stateOf(hook),
    mergeStrategy: "upsert",
  }));
  if (edits.length > 0) await server.call("config/batchWrite", { edits });
}
