import type { Command } from "commander";
import { CLIENT_IDS, clientsNamed } from "../../clients/registry.ts";
import { isAgentCaller } from "../../core/caller.ts";
import { ownCommand } from "../../core/own-command.ts";
import { type ClientResult, installPlugin, uninstallPlugin } from "../../setup/install.ts";
import { commaList } from "../option-values.ts";
import { type Outcome, withAction } from "../outcome.ts";

const CLIENT_OPTION = [
  "--client <names>",
  `only these of ${CLIENT_IDS} (default: each on the PATH)`,
  commaList,
] as const;

export function addInstall(program: Command): void {
  const command = program
    .command("install")
    .description("register the plugin with each client that it finds, for all your projects")
    .option(...CLIENT_OPTION)
    .option("--trust", "also record that you trust truegreen's hooks, in a client that asks");
  withAction(command, async ({ client = [], trust = false }: { client?: string[]; trust?: boolean }) => {
    if (trust && isAgentCaller()) return forPersonOnly("install --trust");
    const next = `Next, in each project: "${ownCommand()} init". To undo: "${ownCommand()} uninstall".`;
    return outcomeOf(await installPlugin(clientsNamed(client), trust), next);
  });
}

export function addUninstall(program: Command): void {
  const command = program
    .command("uninstall")
    .description("undo install")
    .option(...CLIENT_OPTION);
  withAction(command, async ({ client = [] }: { client?: string[] }) => {
    if (isAgentCaller()) return forPersonOnly("uninstall");
    const next = `What init added to a project stays until you run "${ownCommand()} init --undo" there.`;
    return outcomeOf(await uninstallPlugin(clientsNamed(client)), next);
  });
}

export function forPersonOnly(words: string): Outcome {
  const error = `Only a person can run "truegreen ${words}". Ask the user to run it in their own terminal.`;
  return { exitCode: 1, text: error, json: { error } };
}

function outcomeOf(clients: readonly ClientResult[], next: string): Outcome {
  const hasFailed = clients.some(({ status }) => status === "failed");
  const lines = clients.length > 0 ? clients.map(({ message }) => message) : ["No client is on the PATH."];
  return { exitCode: hasFailed ? 2 : 0, text: [...lines, ...(hasFailed ? [] : [next])].join("\n"), json: { clients } };
}
