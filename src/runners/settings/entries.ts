import { listOf, objectOf } from "../../core/data.ts";

/** One value of a config file or command line. A list gives one entry for each of its items. */
export interface Entry {
  readonly keys: readonly string[];
  /** Undefined when it is computed. */
  readonly value: string | number | boolean | undefined;
  /** Its place in its list. */
  readonly index?: number;
  /** The globs of the files that it applies to; all when left out. */
  readonly scope?: readonly string[];
  /** How to show it, where that is not `key: value`. Empty for a default that nobody wrote. */
  readonly label?: string;
  readonly path?: string;
  /** A word after an unknown flag, which may be that flag's value instead of an operand. */
  readonly isDoubtful?: boolean;
}

/** The key of a command's operands. */
export const OPERAND = "@";
/** The key of a pattern that `$(… | grep -v pattern)` takes out of the operands. */
export const FILTERED_OUT = "filtered";
/** The key under which a config takes in settings from elsewhere, such as a spread import. */
export const INHERITED = "&";

const MAX_DEPTH = 24;

/** Flattens parsed data. Objects in a list share their keys. */
export function entriesOf(data: unknown, keys: readonly string[] = [], index?: number, depth = 0): Entry[] {
  if (depth > MAX_DEPTH || data === null) return [];
  if (Array.isArray(data) && data.length === 0) return [{ keys, value: "", label: `${keys.join(".")}: []` }];
  if (Array.isArray(data)) return data.flatMap((item, at) => entriesOf(item, keys, at, depth + 1));
  // A list that spreads in an import has an unknown item.
  const untold: Entry[] = index !== undefined && INHERITED in objectOf(data) ? [{ keys, value: undefined, index }] : [];
  if (typeof data === "object")
    return [
      ...untold,
      ...Object.entries(data).flatMap(([key, value]) => entriesOf(value, [...keys, key], undefined, depth + 1)),
    ];
  return [{ keys, value: data as Entry["value"], index }];
}

/** Flattens a list of override blocks, each of which names its files under `scopeKey`. */
export function scopedEntries(
  blocks: unknown,
  scopeKey: string,
  asGlobs = (name: string): string[] => [name],
): Entry[] {
  return listOf(blocks).flatMap((block) => {
    const { [scopeKey]: names, ...settings } = objectOf(block);
    const scope = listOf(names)
      .flat()
      .flatMap((name) => (typeof name === "string" ? asGlobs(name) : ["**"]));
    return entriesOf(settings).map((entry) => (names === undefined ? entry : { ...entry, scope }));
  });
}

/** `fail_under`, `fail-under` and `failUnder` are one key. A single letter keeps its case, as a short flag must. */
export function plainKey(key: string): string {
  return key.length === 1 ? key : key.replace(/[-_]/g, "").toLowerCase();
}

export function dottedKey(keys: readonly string[]): string {
  return keys.map((key) => plainKey(key).replaceAll(".", "·")).join(".");
}

export function labelOf({ keys, value, scope, label }: Entry): string {
  const text = label ?? `${keys.join(".")}: ${value}`;
  return scope && text ? `${text} for ${scope.join(", ")}` : text;
}

/** The items of a value such as "E501, W291". */
export function itemsOf(value: Entry["value"]): string[] {
  return String(value ?? "")
    .split(/[\s,]+/)
    .filter(Boolean);
}

/** Adds each default that nothing overrides. */
export function withDefaults(entries: readonly Entry[], defaults: Readonly<Record<string, string>>): Entry[] {
  const unset = Object.entries(defaults).filter(
    ([key]) => !entries.some(({ keys, scope }) => keys[0] === key && !scope),
  );
  return [...unset.map(([key, value]) => ({ keys: [key], value, label: "" })), ...entries];
}
