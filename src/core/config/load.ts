import { posix } from "node:path";
import { UserError } from "../errors.ts";
import { parseTypedJson } from "../json-file.ts";
import type { Tree } from "../tree.ts";
import { CONFIG_FILE } from "./file.ts";
import { type Config, configSchema } from "./schema.ts";

/** The config in `tree`, or the defaults where it has none. Throws a UserError on a broken one. */
export function loadConfig(tree: Tree): Config {
  const text = tree.read(CONFIG_FILE);
  if (text === undefined && tree.has(CONFIG_FILE)) throw new UserError(`${CONFIG_FILE} is not text. Save it as UTF-8.`);
  return parseConfig(text ?? "{}");
}

export function parseConfig(text: string): Config {
  const config = parseTypedJson(CONFIG_FILE, text, configSchema);
  return { ...config, spec: posix.normalize(config.spec.replaceAll("\\", "/")).replace(/\/$/, "") };
}
