import { join } from "node:path";
import { readIfPresent } from "../../repo/files.ts";
import { registrationsIn, withOffSwitches } from "../hook-files.ts";
import { listedPlugin, pluginRegistration, runPluginCommand } from "../plugins.ts";
import { type ClientSetup, homeOf, MARKETPLACE, PLUGIN_ID, type Registration } from "../setup.ts";
import { claude } from "./manifest.ts";

export const setup: ClientSetup = {
  install,
  uninstall,
  usesStagedFiles,
  registrations,
  writeCall: (root, path, content) => ({
    event: "PreToolUse",
    fields: { tool_name: "Write", tool_input: { file_path: join(root, path), content } },
  }),
};

async function install(marketplace: string): Promise<undefined> {
  await runPluginCommand(claude, "marketplace", "add", marketplace);
  await runPluginCommand(claude, "install", PLUGIN_ID);
  if ((await listedPlugin(claude))?.enabled === false)
    await runPluginCommand(claude, "enable", PLUGIN_ID, "--scope", "user");
}

async function uninstall(): Promise<boolean> {
  const isInstalled = (await listedPlugin(claude)) !== undefined;
  if (isInstalled) await runPluginCommand(claude, "uninstall", PLUGIN_ID);
  if (usesStagedFiles()) await runPluginCommand(claude, "marketplace", "remove", MARKETPLACE);
  return isInstalled;
}

function usesStagedFiles(): boolean {
  return /"truegreen"\s*:/.test(readIfPresent(join(homeOf(claude), "plugins", "known_marketplaces.json")) ?? "");
}

async function registrations(project: string): Promise<Registration[]> {
  const inProject = claude.projectSettings.map((path) => join(project, path)).reverse();
  const files = [...inProject, join(homeOf(claude), "settings.json")];
  const plugin = await listedPlugin(claude, project);
  const folder = plugin?.readFromFolder ?? plugin?.installPath ?? "";
  return withOffSwitches(claude, files, [
    ...(plugin ? [pluginRegistration(claude, folder, plugin.enabled !== false, { CLAUDE_PLUGIN_ROOT: folder })] : []),
    ...registrationsIn(files, { CLAUDE_PROJECT_DIR: project }),
  ]);
}
