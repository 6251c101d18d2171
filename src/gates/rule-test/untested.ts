import { createFinding, type Finding } from "../../core/finding.ts";
import type { GateContext } from "../../core/gate.ts";
import { sha256 } from "../../core/hash.ts";
import type { Change, Tree } from "../../core/tree.ts";
import { outlineOf } from "../../languages/outline.ts";
import type { CarryingTest } from "../../spec/links.ts";
import { nodesMentioning } from "../../spec/nodes.ts";
import { type TaggedCode, taggedCodeIn } from "../../spec/tags.ts";
import { untestedSids, whyNotCounted } from "./coverage.ts";

/** One rule's code that is only on one side of the change. */
interface RuleChange {
  readonly sid: string;
  readonly was: TaggedCode[];
  readonly now: TaggedCode[];
}

/** Changed code of rules that no test carries. Code is matched across `paths`, so a plain move changes nothing. */
export async function untestedCodeFindings(
  change: Change,
  paths: readonly string[],
  context: GateContext,
): Promise<Finding[]> {
  const changed = changedRules(change, paths);
  const untested = await untestedSids(
    change,
    changed.map(({ sid }) => sid),
    context,
  );
  const dropped = changed.filter(({ sid, now }) => now.length === 0 && untested.has(sid)).map(({ sid }) => sid);
  const living = new Set(nodesMentioning(change.after, context.config, dropped).nodes.map(({ sid }) => sid));
  return changed.flatMap((rule): Finding[] => {
    const tests = untested.get(rule.sid);
    if (!tests) return untaggedNotes(rule, change.after);
    // The tags of a rule that is gone, or never was, have to go too.
    return rule.now.length === 0 && !living.has(rule.sid) ? [] : [untestedFinding(rule, tests, change.after)];
  });
}

function changedRules(change: Change, paths: readonly string[]): RuleChange[] {
  const rules = new Map<string, RuleChange>();
  const ruleOf = (sid: string): RuleChange => {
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

function untestedFinding({ sid, was, now }: RuleChange, tests: readonly CarryingTest[], after: Tree): Finding {
  const code = (now[0] ?? was[0]) as TaggedCode;
  const removal = isStillDeclared(code, after) ? "takes the tag off" : "removes";
  const verb = now.length === 0 ? removal : was.length === 0 ? "adds" : "changes";
  const finding = createFinding({
    gate: "rule-test",
    kind: "untested-rule",
    level: "refuse",
    path: code.path,
    line: code.line,
    test: code.name,
    message: `${verb} the code of rule ${sid}, which no test carries`,
    next: `${whyNotCounted(tests)}The order is rule, test, code. First write a test that asserts the rule, with ${sid} in its title or in the comment on it.`,
  });
  // Each further change of the code is a finding of its own.
  return { ...finding, id: sha256(finding.id + now.map((part) => part.fingerprint()).join()).slice(0, 8) };
}

/** Code that loses its tag leaves this gate's sight, which the user should know. */
function untaggedNotes({ sid, was, now }: RuleChange, after: Tree): Finding[] {
  return was
    .filter((code) => !now.some(({ name }) => name === code.name) && isStillDeclared(code, after))
    .map(({ path, line, name }) =>
      createFinding({
        gate: "rule-test",
        kind: "tag-removed",
        level: "note",
        path,
        line,
        test: name,
        message: `takes the tag of rule ${sid} off its code`,
        next: "The trace no longer leads from the rule to this code. Put the tag back if the code still keeps the rule.",
      }),
    );
}

function isStillDeclared({ path, name }: TaggedCode, tree: Tree): boolean {
  return outlineOf(path, tree.read(path) ?? "")?.declarations.some((other) => other.qualifiedName === name) ?? false;
}
