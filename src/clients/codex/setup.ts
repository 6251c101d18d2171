import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../core/errors.ts";
import { findProgram } from "../../core/find-program.ts";
import { ownCommand } from "../../core/own-command.ts";
import { readIfPresent } from "../../repo/files.ts";
import { registrationsIn } from "../hook-files.ts";
import { listedPlugin, runPluginCommand } from "../plugins.ts";
import { type ClientSetup, homeOf, MARKETPLACE, PLUGIN_ID, type Registration } from "../setup.ts";
import type { CodexServer } from "./app-server.ts";
import {
  type CodexHook,
  forgetCodexHooks,
  isFromPlugin,
  isTrusted,
  listCodexHooks,
  trustCodexHooks,
  withCodexServer,
} from "./hook-trust.ts";
import { codex } from "./manifest.ts";

const SWITCH_ON = `remove "hooks = false" and "enabled = false" from Codex's config.toml and the project's.`;

export const setup: ClientSetup = {
  install,
  uninstall,
  usesStagedFiles,
  registrations,
  writeCall: (_, path, text) => {
    const command = `*** Begin Patch\n*** Add File: ${path}\n${text.replace(/^(?=.)/gm, "+")}*** End Patch\n`;
    return { event: "PreToolUse", fields: { turn_id: "probe", tool_name: "apply_patch", tool_input: { command } } };
  },
};

async function install(marketplace: string, shouldTrust: boolean): Promise<string | undefined> {
  // Codex refuses to start with a CODEX_HOME that does not exist yet.
  mkdirSync(homeOf(codex), { recursive: true });
  await runPluginCommand(codex, "marketplace", "add", marketplace);
  await runPluginCommand(codex, "add", PLUGIN_ID);
  const hooks = await withCodexServer(homedir(), async (server) => {
    if (shouldTrust) await trustCodexHooks(server, await pluginHooks(server));
    return pluginHooks(server);
  });
  if (hooks.length === 0)
    throw new UserError('installed, but it lists none of the hooks. Remove "hooks = false" from its config.toml.');
  if (hooks.every(isTrusted)) return undefined;
  return `it skips the hooks until you trust them. Trust them under /hooks in Codex, or run "${ownCommand()} install --trust".`;
}

async function uninstall(): Promise<boolean> {
  const isInstalled = (await listedPlugin(codex)) !== undefined;
  if (isInstalled) {
    await withCodexServer(homedir(), async (server) => forgetCodexHooks(server, await pluginHooks(server)));
    await runPluginCommand(codex, "remove", PLUGIN_ID);
  }
  if (usesStagedFiles()) await runPluginCommand(codex, "marketplace", "remove", MARKETPLACE);
  return isInstalled;
}

function usesStagedFiles(): boolean {
  return /^\s*\[marketplaces\."?truegreen"?\]/m.test(readIfPresent(join(homeOf(codex), "config.toml")) ?? "");
}

async function pluginHooks(server: CodexServer): Promise<CodexHook[]> {
  return (await listCodexHooks(server, homedir())).filter(isFromPlugin);
}

async function registrations(project: string): Promise<Registration[]> {
  const inProject = registrationsIn([join(project, codex.projectHooks)], {});
  if (!findProgram(codex.id) || !existsSync(homeOf(codex))) return inProject;
  const hooks = await withCodexServer(project, (server) => listCodexHooks(server, project));
  const ours = hooks.filter((hook) => isFromPlugin(hook) || hook.command?.includes("truegreen"));
  const found = [...new Set(ours.map(({ sourcePath }) => sourcePath))].map((file) => listedIn(file, ours));
  if (!ours.some(isFromPlugin) && (await listedPlugin(codex, project))) {
    found.push({ source: "plugin", obstacle: `Codex does not load it. To mend that, ${SWITCH_ON}` });
  }
  if (ours.some(({ source }) => source === "project")) return found;
  const obstacle = `Codex does not load it. Open Codex here and trust the project, or ${SWITCH_ON}`;
  return [...found, ...inProject.map((one) => ({ ...one, obstacle }))];
}

function listedIn(file: string, all: readonly CodexHook[]): Registration {
  const hooks = all.filter(({ sourcePath }) => sourcePath === file);
  const isPlugin = hooks.some(isFromPlugin);
  const command = hooks.find(({ eventName }) => eventName === "preToolUse")?.command;
  const cure = `Trust them under /hooks in Codex${isPlugin ? `, or run "${ownCommand()} install --trust"` : ""}.`;
  const untrusted = hooks.every(isTrusted) ? undefined : `Codex skips its hooks, which are not trusted. ${cure}`;
  return {
    source: isPlugin ? "plugin" : file,
    pluginFolder: isPlugin ? join(file, "..", "..") : undefined,
    obstacle: hooks.every(({ enabled }) => enabled) ? untrusted : "a hook is switched off under /hooks in Codex.",
    hook: command === undefined ? undefined : { command },
    holdsStop: hooks.some(({ eventName }) => eventName === "stop"),
  };
}
