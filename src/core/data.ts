import { parseJsonc } from "./json-file.ts";

export type DataFormat = "json" | "toml" | "yaml";
export type DataObject = Readonly<Record<string, unknown>>;

/** What a settings file holds, or undefined when it does not parse. */
export function parseData(format: DataFormat, text: string): unknown {
  try {
    if (format === "json") return parseJsonc("", text);
    if (format === "toml") return (require("smol-toml") as typeof import("smol-toml")).parse(text);
    const yaml = require("yaml") as typeof import("yaml");
    return yaml.parse(text, { merge: true, logLevel: "error", uniqueKeys: false, maxAliasCount: 10_000 }) ?? {};
  } catch {
    return undefined;
  }
}

/** The keys of `value` if it is an object, else none. */
export function objectOf(value: unknown): DataObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as DataObject) : {};
}

/** A list as it is, one value as a list, and nothing as an empty one. */
export function listOf(value: unknown): readonly unknown[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export function valueAt(data: unknown, ...keys: readonly string[]): unknown {
  return keys.reduce((value, key) => objectOf(value)[key], data);
}
