import { existsSync } from "node:fs";
import { delimiter } from "node:path";
import type { CopyPlaces, ScratchFacts } from "./facts.ts";
import type { PathMap } from "./paths.ts";
import { SCRATCH_MARKER } from "./processes.ts";

/** These name the user's own folders and tool stores, which a copy shares even where they lie in the repository. */
const SHARED_VARIABLE = /^(?:\w*_)?HOME$|^(?:TMPDIR|TMP|TEMP|\w*CACHE)$/;

interface Setting {
  readonly folder: string;
  readonly places: CopyPlaces;
  readonly paths: PathMap;
  readonly facts: readonly ScratchFacts[];
}

/** `own`, and the variables that keep a command's reads and writes inside the copy. */
export function scratchEnvironment(setting: Setting, own: Readonly<Record<string, string>>): Record<string, string> {
  const { folder, places, paths, facts } = setting;
  const env = { ...own };
  // A program that lies in a cache was not copied.
  const ifCopied = (entry: string): string => [paths.toCopy(entry)].find(existsSync) ?? entry;
  for (const [name, value = ""] of Object.entries({ ...process.env, ...own })) {
    if (SHARED_VARIABLE.test(name) || paths.toCopy(value) === value) continue;
    env[name] = /^path$/i.test(name) ? value.split(delimiter).map(ifCopied).join(delimiter) : paths.toCopy(value);
  }
  for (const one of facts) Object.assign(env, one.env?.(places, { ...process.env, ...env }));
  return { ...env, [SCRATCH_MARKER]: folder };
}
