import type { Config } from "../../core/config/schema.ts";
import { matchesAny } from "../../core/globs.ts";

/** Each takes a path with `/`, relative to the repository or absolute. */
export const STATE_FOLDER = /\.git\/(?:(?:worktrees|modules)\/.+\/)?truegreen(?:\/|$)/;
export const INSTALLED_PLUGIN = /\/(?:plugins\/(?:cache|marketplaces)|\.local\/share)\/truegreen(?:\/|$)/;
export const GIT_HOOK = /\.git\/hooks\/pre-(?:commit|push)$/;
export const GIT_EXCLUDES = /\.git\/info\/exclude$/;

export function withSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}

/** The entry of the config's `protected` list that covers `path`. One approval covers all that an entry does. */
export function protectingPattern(path: string, config: Config): string | undefined {
  return config.protected.find((pattern) => matchesAny(path, [pattern]));
}
