import { CLIENTS, isSwitchedOff, projectHookCommand } from "../../clients/registry.ts";
import { type DataObject, listOf, objectOf, parseData, valueAt } from "../../core/data.ts";
import type { Finding } from "../../core/finding.ts";
import { lineAt, normalizeText } from "../../core/text.ts";
import { protectedFinding } from "./findings.ts";

interface Registration {
  readonly event: string;
  readonly matcher: string;
  readonly command: string;
  readonly handler: DataObject;
}

const OFF_SWITCHES = CLIENTS.flatMap((client) => Object.entries(client.offSwitches));
/** Shell syntax that would drop a hook's answer or never reach it. */
const MUFFLED = /[>|&;#]|^\s*(?:echo|true|:)\s/;

/** Whether a path with `/`, relative or absolute, is a file that can register a client's hooks or switch them off. */
export function isClientSettings(path: string): boolean {
  return CLIENTS.some(({ home, projectSettings, userSettings }) => {
    const moved = home.variable && process.env[home.variable]?.replaceAll("\\", "/").replace(/\/$/, "");
    return (
      [...projectSettings, ...userSettings.map((name) => `${home.folder}/${name}`)].some((file) =>
        endsIn(path, file),
      ) ||
      (Boolean(moved) && userSettings.some((name) => path === `${moved}/${name}`))
    );
  });
}

/** Whether a path is a project's copy of the launcher, which its hooks run. */
export function isLauncher(path: string): boolean {
  return CLIENTS.some(({ launcher }) => endsIn(path, launcher));
}

function endsIn(path: string, file: string): boolean {
  return path === file || path.endsWith(`/${file}`);
}

/** Finds a change to a client's settings that keeps truegreen's hooks from running as they did. */
export function judgeClientSettings(path: string, before: string | undefined, after: string | undefined): Finding[] {
  // A client skips a file that does not parse, so that is as good as an empty one.
  const [old, next] = [before, after].map((text) =>
    parseData(path.endsWith(".toml") ? "toml" : "json", normalizeText(text ?? "")),
  );
  const lost = switchedOff(old, next) ?? pluginDisabled(old, next) ?? registrationLost(old, next);
  if (!lost) return [];
  const line = lineAt(after ?? "", after?.indexOf(lost.key) ?? 0);
  return [protectedFinding("hooks-off", { path, line, message: lost.message })];
}

type Loss = { key: string; message: string } | undefined;

function switchedOff(old: unknown, next: unknown): Loss {
  for (const [name, value] of OFF_SWITCHES) {
    const keys = name.split(".");
    const [wasOff, isOff] = [old, next].map((data) => isSwitchedOff(valueAt(data, ...keys), value));
    if (isOff && !wasOff) return { key: keys.at(-1) ?? "", message: `switches truegreen's hooks off with ${name}` };
  }
  return undefined;
}

function pluginDisabled(old: unknown, next: unknown): Loss {
  const [was, now] = [pluginStates(old), pluginStates(next)];
  const key = [...was.keys(), ...now.keys()].find((id) => (was.has(id) ? was.get(id) && !now.get(id) : !now.get(id)));
  return key === undefined ? undefined : { key, message: `switches off ${key}` };
}

/** Whether each entry that names truegreen is on: the plugin in any client, and a client's trust in its hooks. */
function pluginStates(data: unknown): Map<string, boolean> {
  const entries = [["enabledPlugins"], ["plugins"], ["hooks", "state"]].flatMap((keys) =>
    Object.entries(objectOf(valueAt(data, ...keys))),
  );
  return new Map(
    entries
      .filter(([id]) => id.startsWith("truegreen@"))
      .map(([id, state]) => [id, state !== false && objectOf(state).enabled !== false]),
  );
}

function registrationLost(old: unknown, next: unknown): Loss {
  const kept = registrationsIn(next);
  const lost = registrationsIn(old).filter((was) => !kept.some((now) => standsFor(now, was)));
  if (lost.length === 0) return undefined;
  const events = [...new Set(lost.map(({ event }) => event))];
  return { key: events[0] ?? "", message: `drops or narrows truegreen's hook for ${events.join(", ")}` };
}

function registrationsIn(data: unknown): Registration[] {
  return Object.entries(objectOf(valueAt(data, "hooks"))).flatMap(([event, groups]) =>
    listOf(groups).flatMap((group) =>
      listOf(valueAt(group, "hooks"))
        .map(objectOf)
        .map((handler) => ({
          event,
          matcher: String(valueAt(group, "matcher") ?? "").replace(/(?<=\))\.\*$/, ""),
          command: [handler.command, ...listOf(handler.args)].join(" "),
          handler,
        }))
        .filter(({ command }) => command.includes("truegreen")),
    ),
  );
}

function standsFor(now: Registration, was: Registration): boolean {
  const matchesAll = ["", "*", ".*"].includes(now.matcher);
  const timeoutOf = ({ handler }: Registration): number => Number(handler.timeout ?? 600);
  return (
    now.event === was.event &&
    (matchesAll || was.matcher.split("|").every((tool) => now.matcher.split("|").includes(tool))) &&
    (now.command === was.command ||
      CLIENTS.map(projectHookCommand).includes(now.command) ||
      !MUFFLED.test(now.command)) &&
    (timeoutOf(now) >= timeoutOf(was) || now.handler.timeout === undefined) &&
    ["async", "if", "once", "type"].every((key) => (now.handler[key] || "") === (was.handler[key] || ""))
  );
}
