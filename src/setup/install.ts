import { rmSync } from "node:fs";
import { dirname } from "node:path";
import type { ClientManifest } from "../clients/manifest.ts";
import { CLIENT_IDS, CLIENTS } from "../clients/registry.ts";
import { type ClientSetup, setupOf, versionFault } from "../clients/setup.ts";
import { UserError } from "../core/errors.ts";
import { findProgram } from "../core/find-program.ts";
import { ownCommand } from "../core/own-command.ts";
import { marketplaceFolder, stageMarketplace } from "./stage.ts";

export interface ClientResult {
  readonly client: string;
  readonly status: "installed" | "untrusted" | "removed" | "absent" | "failed";
  readonly message: string;
}

type Step = (setup: ClientSetup, client: ClientManifest) => Promise<Omit<ClientResult, "client">>;

/** Registers the plugin through each client's own commands, which merge it into the user's settings. */
export async function installPlugin(named: readonly ClientManifest[], shouldTrust: boolean): Promise<ClientResult[]> {
  const clients = clientsToActOn(named);
  if (clients.length === 0) {
    throw new UserError(
      `No client (${CLIENT_IDS}) is on the PATH. Install one, or set up one project with "${ownCommand()} init --hooks <clients>".`,
    );
  }
  const folder = stageMarketplace();
  return forEachClient(clients, async (setup, client) => {
    const tooOld = await versionFault(client);
    const notTrusted = await setup.install(folder, shouldTrust).catch((error: unknown) => {
      throw tooOld && error instanceof UserError ? new UserError(`${error.message}\nIts ${tooOld}`) : error;
    });
    const state = notTrusted ? `installed, but ${notTrusted}` : "installed. It takes effect in the next session.";
    return { status: notTrusted ? "untrusted" : "installed", message: tooOld ? `${state} Its ${tooOld}` : state };
  });
}

export async function uninstallPlugin(named: readonly ClientManifest[]): Promise<ClientResult[]> {
  const results = await forEachClient(clientsToActOn(named), async (setup) =>
    (await setup.uninstall())
      ? { status: "removed", message: "removed." }
      : { status: "absent", message: "not installed." },
  );
  // A client that was left out, or is off the PATH, must not be left pointing at nothing.
  const isInUse = (await Promise.all(CLIENTS.map(setupOf))).some((setup) => setup.usesStagedFiles());
  if (!isInUse) rmSync(dirname(marketplaceFolder()), { recursive: true, force: true });
  return results;
}

function clientsToActOn(named: readonly ClientManifest[]): readonly ClientManifest[] {
  const missing = named.find(({ id }) => !findProgram(id));
  if (missing) throw new UserError(`${missing.id} is not on the PATH. Install ${missing.title}, or leave it out.`);
  return named.length > 0 ? named : CLIENTS.filter(({ id }) => findProgram(id));
}

/** One client's failure does not keep the others from their turn. */
function forEachClient(clients: readonly ClientManifest[], step: Step): Promise<ClientResult[]> {
  return Promise.all(
    clients.map(async (client): Promise<ClientResult> => {
      const { status, message } = await step(await setupOf(client), client).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        return { status: "failed", message: error.message } as const;
      });
      return { client: client.id, status, message: `${client.title}: ${message}` };
    }),
  );
}
