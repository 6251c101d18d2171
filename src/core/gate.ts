import type { Config } from "./config/schema.ts";
import type { Deadline } from "./deadline.ts";
import type { Finding } from "./finding.ts";
import type { Change, Tree } from "./tree.ts";

/** Remembers where a gate found something last time. A hint may be stale or lost, so check it against the tree. */
export interface Hints {
  get(key: string): string | undefined;
  set(key: string, value: string): void;
}

export interface GateContext {
  readonly config: Config;
  /** `edit` is before an edit lands, `tool` after any tool, and `commit` is `check` and `gate`. */
  readonly moment: "edit" | "tool" | "stop" | "commit";
  readonly hints: Hints;
  /** A hook's bound on time and memory. A command has none. */
  readonly deadline?: Deadline;
  /** The tree just before an edit. With it a gate may pass over what earlier edits did, as that is no news. */
  readonly previous?: Tree;
}

/** A pure function of a change. It gives each finding its usual level; the policy adjusts that afterwards. */
export type Gate = (change: Change, context: GateContext) => Finding[] | Promise<Finding[]>;

export const NO_HINTS: Hints = { get: (): undefined => undefined, set: (): void => {} };
