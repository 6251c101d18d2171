import type { Command } from "commander";
import { CLIENT_IDS } from "../../clients/registry.ts";

/** Only lists the command and its help: the entry point runs it before any parser loads. */
export function addHook(program: Command): void {
  program
    .command("hook")
    .description("answer one client payload from stdin; the clients call this")
    .option("--host <client>", `one of ${CLIENT_IDS}, instead of telling from the payload`)
    .option("--via <registration>", "which registration calls, so that only one of several answers");
}
