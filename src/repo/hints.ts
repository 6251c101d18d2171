import type { Hints } from "../core/gate.ts";
import { memoize } from "../core/lazy.ts";
import { orNothing } from "../core/or-nothing.ts";
import { readIfPresent, writeAtomic } from "./files.ts";
import type { Repo } from "./locate.ts";
import { statePath } from "./state.ts";

/**
 * Hints as one file a key, so that a gate reads only what it asks for. Keys must be plain file names.
 * A hint only saves time, so failing to read or keep one is no fault.
 */
export function storedHints(repo: Repo): Hints {
  const fileOf = (key: string): string => statePath(repo, "hints", key);
  const slotOf = memoize((key: string) => ({ value: orNothing(() => readIfPresent(fileOf(key))) }));
  return {
    get: (key: string): string | undefined => slotOf(key).value,
    set: (key: string, value: string): void => {
      if (slotOf(key).value === value) return;
      slotOf(key).value = value;
      orNothing(() => writeAtomic(fileOf(key), value));
    },
  };
}
