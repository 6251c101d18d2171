import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../core/config/schema.ts";
import { writeAtomic } from "../repo/files.ts";
import { storedHints } from "../repo/hints.ts";
import { statePath } from "../repo/state.ts";
import { workingTree } from "../repo/trees.ts";
import type { HookContext } from "./context.ts";

/** Does once a turn what would be too slow at every edit, and leaves `doctor` a sign that the hooks fire. */
export async function prepareForEdits({ repo, event }: HookContext, config: Config): Promise<void> {
  writeAtomic(statePath(repo, `seen-${event.host}`), new Date().toISOString());
  if (!existsSync(join(repo.root, config.spec))) return;
  const { warmSpecHints } = await import("../spec/index-hints.ts");
  warmSpecHints(workingTree(repo), config, storedHints(repo));
}
