import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Handler, type HookTable, parseHooks } from "../../clients/hook-files.ts";
import type { ClientManifest } from "../../clients/manifest.ts";
import { projectHookCommand } from "../../clients/registry.ts";
import { shortHash } from "../../core/hash.ts";
import { packageRoot } from "../../core/package-root.ts";
import { normalizeText } from "../../core/text.ts";
import type { ProjectFile } from "./files.ts";
import { objectText, withJsonValue, withoutJsonValue } from "./json-edit.ts";

const PERSON_COMMANDS = ["approve", "pause", "resume"];
/** The launcher and the commands as earlier releases wrote them. A file with any other text holds the user's work. */
const RELEASED_HASHES = new Set(["4aa2bb22", "ac3c73e2", "3ba8d7a3", "6d61cb90"]);

/** The files that give a project its own hooks for `client`. */
export function clientHookFiles(client: ClientManifest): ProjectFile[] {
  // The launcher's ending is one that no linter or formatter claims, so that it cannot turn a project's checks red.
  const launcherText = (): string => shipped("hooks/launch.cjs");
  // The hooks need it, so it replaces whatever stands there. The undo brings that back.
  const launcher = { ...ownFile(client.launcher, launcherText), add: launcherText };
  const registration: ProjectFile = {
    path: client.projectHooks,
    add: (text) => withHooks(client, objectText(text)),
    remove: (text) => {
      const rest = withoutHooks(client, text);
      return rest !== text && /^\s*\{\s*\}\s*$/.test(rest) ? undefined : rest;
    },
  };
  const { projectCommands: folder } = client;
  return [launcher, registration, ...(folder ? PERSON_COMMANDS.map((name) => slashCommand(folder, name)) : [])];
}

/** Refusals name `/truegreen:approve`, which without the plugin only such a file provides. Its path gives its name. */
function slashCommand(folder: string, name: string): ProjectFile {
  return ownFile(`${folder}/${name}.md`, () => shipped(`skills/${name}/SKILL.md`).replace(`name: ${name}\n`, ""));
}

/** A file that is wholly truegreen's, until the user writes or changes it. */
function ownFile(path: string, text: () => string): ProjectFile {
  const isOurs = (current: string): boolean => current === text() || RELEASED_HASHES.has(shortHash(current));
  return {
    path,
    add: (current) => (current === undefined || isOurs(current) ? text() : current),
    remove: (current) => (isOurs(current) ? undefined : current),
  };
}

function shipped(path: string): string {
  return normalizeText(readFileSync(join(packageRoot(), path), "utf8"));
}

function withHooks(client: ClientManifest, text: string): string {
  const inPlugin: HookTable = JSON.parse(shipped(client.hooksFile)).hooks;
  const wanted = Object.entries(inPlugin).flatMap(([event, groups]) =>
    groups.map((group) => {
      const hooks = group.hooks?.map((handler) => ({ ...handler, command: projectHookCommand(client) }));
      return { event, group: { ...group, hooks } };
    }),
  );
  const present = parseHooks(client.projectHooks, text);
  // A client may key its trust on a hook's place in the file, so entries that are right stay where they are.
  if (wanted.every(({ event, group }) => present[event]?.some((other) => isDeepStrictEqual(other, group)))) return text;
  return wanted.reduce(
    (result, { event, group }) => withJsonValue(result, ["hooks", event, -1], group),
    withoutHooks(client, text),
  );
}

function withoutHooks(client: ClientManifest, text: string): string {
  const table = parseHooks(client.projectHooks, text);
  for (const [event, groups] of Object.entries(table)) {
    for (const [place, { hooks = [] }] of groups.entries()) {
      const index = hooks.findIndex(isProjectHandler);
      if (index === -1) continue;
      // Take out the largest part that holds nothing of the user's.
      const sizes = [hooks.length, groups.length, Object.keys(table).length, 2];
      const path = ["hooks", event, place, "hooks", index].slice(0, [5, 3, 2, 1][sizes.findIndex((size) => size > 1)]);
      return withoutHooks(client, withoutJsonValue(text, path));
    }
  }
  return text;
}

function isProjectHandler({ command = "", args = [] }: Handler): boolean {
  return [command, ...args].some((word) => word.includes("/hooks/truegreen.hook"));
}
