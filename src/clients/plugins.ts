import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../core/errors.ts";
import { findProgram } from "../core/find-program.ts";
import { ownCommand } from "../core/own-command.ts";
import { registrationsIn } from "./hook-files.ts";
import type { ClientManifest } from "./manifest.ts";
import { homeOf, PLUGIN_ID, type Registration, runClient } from "./setup.ts";

/** An entry of `plugin list --json`. Each client fills in some of it. */
interface ListedPlugin {
  readonly id?: string;
  readonly pluginId?: string;
  readonly name?: string;
  readonly marketplace?: string;
  readonly enabled?: boolean;
  readonly readFromFolder?: string;
  readonly installPath?: string;
  readonly installedFrom?: string;
}

/** Runs `<client> plugin ...`, for the clients that install plugins from a marketplace. */
export async function runPluginCommand(client: ClientManifest, ...args: string[]): Promise<void> {
  await runClient(client, ["plugin", ...args]);
}

/** What the client itself says of the plugin in `cwd`; undefined when it is not installed. */
export async function listedPlugin(client: ClientManifest, cwd?: string): Promise<ListedPlugin | undefined> {
  if (!findProgram(client.id) || !existsSync(homeOf(client))) return undefined;
  const { stdout } = await runClient(client, ["plugin", "list", "--json"], { cwd });
  try {
    const list = JSON.parse(stdout) as ListedPlugin[] | { installed: ListedPlugin[] };
    return (Array.isArray(list) ? list : list.installed).find(
      ({ id, pluginId, name, marketplace }) => (id ?? pluginId ?? `${name}@${marketplace}`) === PLUGIN_ID,
    );
  } catch {
    throw new UserError(`"${client.id} plugin list --json" printed no list of plugins. Update ${client.title}.`);
  }
}

/** The plugin that `client` loads from `folder`, where `variables` are what it fills in and sets for the hooks. */
export function pluginRegistration(
  client: ClientManifest,
  folder: string,
  isEnabled: boolean,
  variables: Record<string, string>,
): Registration {
  const [hooksFile = ""] = Object.entries(client.plugin.files).find(([, source]) => source === client.hooksFile) ?? [];
  const [registration] = registrationsIn([join(folder, hooksFile)], variables);
  const obstacle = `it is disabled. Run "${ownCommand()} install", and see whether the project's settings disable it.`;
  return { ...registration, source: "plugin", pluginFolder: folder, obstacle: isEnabled ? undefined : obstacle };
}
