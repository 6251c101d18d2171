import { PROJECT_SETTINGS } from "../../clients/registry.ts";
import { CONFIG_FILE } from "../../core/config/file.ts";

/** These decide whether truegreen runs at all, so they are watched even where git ignores them. */
export const WATCHED: readonly string[] = [CONFIG_FILE, ...PROJECT_SETTINGS];
