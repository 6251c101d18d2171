import { CONFIG_FILE } from "../../core/config/file.ts";
import type { Finding } from "../../core/finding.ts";
import type { Gate } from "../../core/gate.ts";
import { matchesAny } from "../../core/globs.ts";
import { isClientSettings, isLauncher } from "./client-settings.ts";

/** A person decides on changes to truegreen's config, to what runs its hooks, and to the paths that a project lists. */
export const protectedGate: Gate = async (change, context): Promise<Finding[]> => {
  const paths = change.paths.filter(
    (path) =>
      path === CONFIG_FILE || isClientSettings(path) || isLauncher(path) || matchesAny(path, context.config.protected),
  );
  if (paths.length === 0) return [];
  const { judgeProtectedFile } = await import("./files.ts");
  return paths.flatMap((path) => judgeProtectedFile(change, path, context));
};
