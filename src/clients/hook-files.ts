import * as z from "zod/mini";
import { valueAt } from "../core/data.ts";
import { parseJsonc, parseTypedJson } from "../core/json-file.ts";
import { normalizeText } from "../core/text.ts";
import { readIfPresent } from "../repo/files.ts";
import type { ClientManifest } from "./manifest.ts";
import { isSwitchedOff } from "./registry.ts";
import type { Registration } from "./setup.ts";

export interface Handler {
  readonly command?: string;
  readonly args?: readonly string[];
}

/** The groups of handlers in a client's settings, by event. All clients lay them out alike. */
export type HookTable = Record<string, { hooks?: Handler[] }[]>;

/** Throws a UserError on a broken file. */
export function parseHooks(name: string, text: string): HookTable {
  const handler = z.looseObject({ command: z.optional(z.string()), args: z.optional(z.array(z.string())) });
  const group = z.looseObject({ hooks: z.optional(z.array(handler)) });
  const settings = z.looseObject({ hooks: z.optional(z.record(z.string(), z.array(group))) });
  return parseTypedJson(name, text, settings).hooks ?? {};
}

/** The files that register truegreen, where `variables` are what the client fills in and sets for the hooks. */
export function registrationsIn(files: readonly string[], variables: Record<string, string>): Registration[] {
  const fill = (word: string): string => word.replace(/\$\{(\w+)\}/g, (whole, name) => variables[name] ?? whole);
  return [...new Set(files)].flatMap((file) => {
    const ours = Object.entries(parseHooks(file, readIfPresent(file) ?? "")).flatMap(([event, groups]) =>
      groups.flatMap(({ hooks = [] }) => hooks.filter(isOurs).map((handler) => ({ event, handler }))),
    );
    if (ours.length === 0) return [];
    const { command, args } = ours.find(({ event }) => /^(?:PreToolUse|BeforeTool)$/.test(event))?.handler ?? {};
    const hook = command === undefined ? undefined : { command: fill(command), args: args?.map(fill), env: variables };
    return [{ source: file, hook, holdsStop: ours.some(({ event }) => /^(?:Stop|AfterAgent)$/.test(event)) }];
  });
}

/** Marks every registration as not running if one of `files`, the most binding first, switches the hooks off. */
export function withOffSwitches(
  client: ClientManifest,
  files: readonly string[],
  registrations: readonly Registration[],
): Registration[] {
  const settings = files.map((file) => ({ file, data: parseJsonc(file, normalizeText(readIfPresent(file) ?? "")) }));
  for (const [key, offValue] of Object.entries(client.offSwitches)) {
    const values = settings.map(({ file, data }) => ({ file, value: valueAt(data, ...key.split(".")) }));
    const decisive = values.find(({ value }) => value !== undefined);
    if (decisive && isSwitchedOff(decisive.value, offValue))
      return registrations.map((one) => ({ ...one, obstacle: `${decisive.file} sets ${key}. Remove that key.` }));
  }
  return [...registrations];
}

function isOurs({ command = "", args = [] }: Handler): boolean {
  return [command, ...args].some((word) => /truegreen|\}\/hooks\/launch\.cjs/.test(word));
}
