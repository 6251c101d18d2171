import type { Change } from "../core/tree.ts";
import { type TaggedCode, taggedCodeIn } from "./tags.ts";

/** One rule's code that is only on one side of a change. */
export interface ChangedRuleCode {
  readonly sid: string;
  readonly was: TaggedCode[];
  readonly now: TaggedCode[];
}

/** The rules whose code in `paths` differs beyond comments and spacing. A plain move among them changes nothing. */
export function changedRuleCode(change: Change, paths: readonly string[]): ChangedRuleCode[] {
  const rules = new Map<string, ChangedRuleCode>();
  const ruleOf = (sid: string): ChangedRuleCode => {
    const rule = rules.get(sid) ?? { sid, was: [], now: [] };
    rules.set(sid, rule);
    return rule;
  };
  for (const code of paths.flatMap((path) => taggedCodeIn(change.before, path))) ruleOf(code.sid).was.push(code);
  for (const code of paths.flatMap((path) => taggedCodeIn(change.after, path))) {
    const { was, now } = ruleOf(code.sid);
    const verbatim = was.findIndex((old) => old.text() === code.text());
    const twin = verbatim === -1 ? was.findIndex((old) => old.fingerprint() === code.fingerprint()) : verbatim;
    if (twin === -1) now.push(code);
    else was.splice(twin, 1);
  }
  return [...rules.values()].filter(({ was, now }) => was.length + now.length > 0);
}
