import { createFinding, type Finding } from "../../core/finding.ts";
import type { GateContext } from "../../core/gate.ts";
import { sha256 } from "../../core/hash.ts";
import { differingLines } from "../../core/text.ts";
import type { Change, Tree } from "../../core/tree.ts";
import { outlineOf } from "../../languages/outline.ts";
import { type ChangedRuleCode, changedRuleCode } from "../../spec/changed-code.ts";
import type { CarryingTest } from "../../spec/links.ts";
import { nodesMentioning } from "../../spec/nodes.ts";
import type { TaggedCode } from "../../spec/tags.ts";
import { untestedSids, whyNotCounted } from "./coverage.ts";

/** Changed code of rules: refused where no test carries the rule, and else a note once the change is whole. */
export async function untestedCodeFindings(
  change: Change,
  paths: readonly string[],
  context: GateContext,
): Promise<Finding[]> {
  const changed = changedRuleCode(change, paths);
  const untested = await untestedSids(
    change,
    changed.map(({ sid }) => sid),
    context,
  );
  const dropped = changed.filter(({ sid, now }) => now.length === 0 && untested.has(sid)).map(({ sid }) => sid);
  const living = new Set(nodesMentioning(change.after, context.config, dropped).nodes.map(({ sid }) => sid));
  const findings = changed.flatMap((rule): Finding[] => {
    const tests = untested.get(rule.sid);
    if (!tests) return untaggedNotes(rule, change.after);
    // The tags of a rule that is gone, or never was, have to go too.
    return rule.now.length === 0 && !living.has(rule.sid) ? [] : [untestedFinding(rule, tests, change.after)];
  });
  const tested = changed.filter(({ sid }) => !untested.has(sid));
  const isWhole = context.moment === "stop" || context.moment === "commit";
  return isWhole ? [...findings, ...changedCodeNotes(tested, change, context)] : findings;
}

function untestedFinding({ sid, was, now }: ChangedRuleCode, tests: readonly CarryingTest[], after: Tree): Finding {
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

/** A rule's owner wants to hear of a change to its code, however well it is tested. New code changes nothing yet. */
function changedCodeNotes(rules: readonly ChangedRuleCode[], change: Change, { config }: GateContext): Finding[] {
  const edited = rules.filter(({ was, now }) =>
    was.some((code) => now.length > 0 || !isStillDeclared(code, change.after)),
  );
  const { nodes } = nodesMentioning(
    change.after,
    config,
    edited.map(({ sid }) => sid),
  );
  return edited.flatMap(({ sid, was, now }): Finding[] => {
    const node = nodes.find((candidate) => candidate.sid === sid);
    const code = (now[0] ?? was[0]) as TaggedCode;
    if (!node) return [];
    const old = was.find(({ name }) => name === code.name) ?? was[0];
    const stretch = differingLines(old?.text() ?? "", now[0]?.text() ?? "");
    return [
      createFinding({
        gate: "rule-test",
        kind: "rule-code-changed",
        level: "note",
        path: code.path,
        line: code.textLine + stretch.start,
        test: node.title,
        was: stretch.was.trim(),
        now: stretch.now.trim(),
        message: `${now.length > 0 ? "changes" : "removes"} ${code.name}, the code of rule ${sid}`,
        next: `Check that the code still keeps the rule${node.owner ? `, which ${node.owner} owns` : ""}.`,
      }),
    ];
  });
}

/** Code that loses its tag leaves this gate's sight, which the user should know. */
function untaggedNotes({ sid, was, now }: ChangedRuleCode, after: Tree): Finding[] {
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
