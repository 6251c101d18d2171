import { CONFIG_FILE } from "../../core/config/file.ts";
import type { ProjectFile } from "./files.ts";
import { objectText, withJsonValue } from "./json-edit.ts";

/** Sets `keys` in the config and keeps the rest. A config that the user has edited is theirs, so it is never removed. */
export function configFile(keys: Record<string, unknown> = {}): ProjectFile {
  return {
    path: CONFIG_FILE,
    add: (text) =>
      Object.keys(keys).length === 0
        ? text
        : Object.entries(keys).reduce((result, [key, value]) => withJsonValue(result, [key], value), objectText(text)),
    remove: (text) => text,
  };
}
