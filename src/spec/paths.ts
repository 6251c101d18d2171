import type { Config } from "../core/config/schema.ts";
import { isForeign, isTestPath } from "../core/file-roles.ts";
import { languageOf } from "../languages/registry.ts";

/** Lists the seals of the records that the commands wrote in this worktree. Git ignores it. */
export const RECEIPTS_PATH = ".truegreen/confirmed";

export function specPath(config: Config, name: string): string {
  return config.spec === "." ? name : `${config.spec}/${name}`;
}

export function confirmationsPath(config: Config): string {
  return specPath(config, "confirmations.jsonl");
}

/** Whether a file at this path could be a node. */
export function isNodePath(config: Config, path: string): boolean {
  return path.startsWith(specPath(config, "")) && /\.(?:md|markdown|mdx)$/i.test(path);
}

export function canHoldTests(path: string): boolean {
  const language = languageOf(path);
  return language !== undefined && (language === "rust" || isTestPath(path)) && !isForeign(path);
}
