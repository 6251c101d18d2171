import { join } from "node:path";
import { findProgram } from "../../core/find-program.ts";
import { readIfPresent } from "../../repo/files.ts";
import { claude } from "../claude/manifest.ts";
import { registrationsIn, withOffSwitches } from "../hook-files.ts";
import { listedPlugin, pluginRegistration, runPluginCommand } from "../plugins.ts";
import { type ClientSetup, homeOf, MARKETPLACE, PLUGIN_ID, type Registration } from "../setup.ts";
import { copilot } from "./manifest.ts";

export const setup: ClientSetup = {
  install,
  uninstall,
  usesStagedFiles,
  registrations,
  writeCall: (root, path, text) => ({
    event: "PreToolUse",
    fields: {
      timestamp: new Date().toISOString(),
      tool_name: "Write",
      tool_input: { path: join(root, path), file_text: text },
    },
  }),
};

async function install(marketplace: string): Promise<undefined> {
  // It refuses to add a marketplace twice.
  if (!usesStagedFiles()) await runPluginCommand(copilot, "marketplace", "add", marketplace);
  await runPluginCommand(copilot, "install", PLUGIN_ID);
}

async function uninstall(): Promise<boolean> {
  const isInstalled = usesStagedFiles() && (await listedPlugin(copilot)) !== undefined;
  if (isInstalled) await runPluginCommand(copilot, "uninstall", PLUGIN_ID);
  if (usesStagedFiles()) await runPluginCommand(copilot, "marketplace", "remove", MARKETPLACE, "--force");
  return isInstalled;
}

function usesStagedFiles(): boolean {
  return /"truegreen"\s*:/.test(readIfPresent(join(homeOf(copilot), "settings.json")) ?? "");
}

async function registrations(project: string): Promise<Registration[]> {
  // It also runs the hooks in Claude Code's project settings, which matters only to someone who has it.
  const paths = [...(findProgram(copilot.id) ? claude.projectSettings : []), ...copilot.projectSettings];
  const files = [...paths.map((path) => join(project, path)).reverse(), join(homeOf(copilot), "settings.json")];
  const variables = { COPILOT_CLI: "1", CLAUDE_PROJECT_DIR: project };
  const plugin = await listedPlugin(copilot, project);
  const folder = join(plugin?.installedFrom ?? "", copilot.plugin.folder);
  return withOffSwitches(copilot, files, [
    ...(plugin
      ? [pluginRegistration(copilot, folder, plugin.enabled !== false, { ...variables, PLUGIN_ROOT: folder })]
      : []),
    ...registrationsIn(files, variables),
  ]);
}
