import type { Rule } from "@ast-grep/napi/types/rule.js";
import type { Effect } from "../settings/rules.ts";

/** Code that runs around the tests and changes what their result means. */
export interface Hook {
  readonly effect: Effect;
  /** An ast-grep rule. Its regular expressions are Rust's, which cannot look around. */
  readonly rule: Rule;
  /** Narrows the matches by the text of the node and its file's path. */
  readonly when?: (code: string, path: string) => boolean;
}

export interface HookFamily {
  /** How a finding names such code. */
  readonly subject: string;
  /** Whether it acts only on the tests in and under its own folder. */
  readonly isLocal: boolean;
  readonly hooks: readonly Hook[];
}

/** A rule for a node that lies in one of `kind` whose text starts with `start`. */
export function within(kind: string, start: string): Rule {
  return { inside: { kind, regex: `^${start}`, stopBy: "end" } };
}
