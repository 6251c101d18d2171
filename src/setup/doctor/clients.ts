import type { ClientManifest } from "../../clients/manifest.ts";
import { CLIENTS } from "../../clients/registry.ts";
import { type Registration, setupOf, versionFault } from "../../clients/setup.ts";
import { sandboxingClient } from "../../core/caller.ts";
import { messageOf } from "../../core/errors.ts";
import { findProgram } from "../../core/find-program.ts";
import { ownCommand } from "../../core/own-command.ts";
import { readIfPresent } from "../../repo/files.ts";
import { type Repo, repoPath } from "../../repo/locate.ts";
import { statePath } from "../../repo/state.ts";
import { isCurrentPlugin } from "../stage.ts";
import { attempt, type Check, fail, ok, warn } from "./check.ts";
import { requireRefusal } from "./probe.ts";

/** Are the hooks installed, trusted and answering? */
export async function checkClients(repo: Repo | undefined): Promise<Check[]> {
  const sandbox = sandboxingClient();
  if (sandbox) {
    return [
      warn(
        "hooks",
        `not checked: ${sandbox}'s sandbox keeps the clients from starting. Run doctor in your own terminal.`,
      ),
    ];
  }
  const checks = (
    await Promise.all(CLIENTS.map((client) => attempt(client.title, () => checkClient(client, repo))))
  ).flat();
  if (checks.some(({ status }) => status !== "warn")) return checks;
  const cure = `Run "${ownCommand()} install", or "${ownCommand()} init --hooks <clients>" for this project alone.`;
  return [...checks, fail("hooks", `no client runs truegreen here. ${cure}`)];
}

async function checkClient(client: ClientManifest, repo: Repo | undefined): Promise<Check[]> {
  const project = repo?.root ?? process.cwd();
  const registrations = await (await setupOf(client)).registrations(project);
  const seen = repo && readIfPresent(statePath(repo, `seen-${client.id}`))?.trim();
  if (registrations.length === 0) {
    if (!findProgram(client.id)) return [];
    const earlier = seen ? ` Its hooks last ran here at ${seen}; doctor cannot see --plugin-dir.` : "";
    return [warn(client.title, `truegreen is not installed. Run "${ownCommand()} install".${earlier}`)];
  }
  const checks: Check[] = [];
  for (const registration of registrations) {
    const source = (repo && repoPath(repo, registration.source, project)) ?? registration.source;
    const { name, status, message } = await checkRegistration(client, registration, project);
    checks.push({ name, status, message: `${source}: ${message}` });
  }
  if (checks.every(({ status }) => status === "fail")) return checks;
  // One registration that works is enough.
  const softened = checks.map((check) => (check.status === "fail" ? warn(check.name, check.message) : check));
  const tooOld = findProgram(client.id) && (await versionFault(client));
  if (tooOld) softened.push(warn(client.title, tooOld));
  return [...softened, ok(client.title, seen ? `last called truegreen here at ${seen}` : "no session here yet")];
}

async function checkRegistration(client: ClientManifest, registration: Registration, project: string): Promise<Check> {
  const { obstacle, hook, holdsStop, pluginFolder } = registration;
  if (obstacle) return fail(client.title, obstacle);
  if (!hook || !holdsStop) {
    const cure = `Run "${ownCommand()} ${pluginFolder ? "install" : `init --hooks ${client.id}`}".`;
    return fail(client.title, `it has no ${hook ? "Stop" : "PreToolUse"} hook. ${cure}`);
  }
  try {
    await requireRefusal(client, hook, project);
  } catch (error) {
    return fail(client.title, `the hook does not answer: ${messageOf(error)}`);
  }
  if (hook.args && !pluginFolder) {
    const cure = `Run "${ownCommand()} init --hooks ${client.id}", and commit the result.`;
    return warn(client.title, `it answers, but other clients that read this file drop its "args" and fail. ${cure}`);
  }
  if (pluginFolder && !isCurrentPlugin(client, pluginFolder)) {
    return warn(client.title, `it answers, but is of another version. Run "${ownCommand()} install" again.`);
  }
  return ok(client.title, "its hook refused a skipped test in a scratch repository");
}
