import type { Config } from "../core/config/schema.ts";
import { isForeign } from "../core/file-roles.ts";
import { type Finding, LEVELS } from "../core/finding.ts";
import type { Gate, GateContext } from "../core/gate.ts";
import { matchesAny } from "../core/globs.ts";
import { type ApprovalLookup, applyPolicy } from "../core/policy.ts";
import type { Change } from "../core/tree.ts";
import { sourceCheats } from "./anticheat/source/gate.ts";
import { verifierTampering } from "./anticheat/tampering/gate.ts";
import { testCheats } from "./anticheat/tests/gate.ts";
import { confirmationGate } from "./confirmation/gate.ts";
import { constraintsGate } from "./constraints/gate.ts";
import { contained } from "./containment.ts";
import { protectedGate } from "./protected/gate.ts";
import { ruleTestGate } from "./rule-test/gate.ts";

/** These judge the project's own work, so they see no vendored, generated or ignored file. */
const CODE_GATES: readonly Gate[] = [
  contained("cheats in tests", testCheats),
  contained("cheats in the source", sourceCheats),
  contained("loosened verifiers", verifierTampering),
  contained("rules that lose their tests", ruleTestGate),
];
/** These guard paths by name, which may well be generated ones. */
const PATH_GATES: readonly Gate[] = [
  contained("confirmations", confirmationGate),
  contained("protected paths", protectedGate),
  contained("constraints", constraintsGate),
];

/** Runs every gate over a change and applies the policy. The gravest finding comes first. */
export async function judgeChange(
  change: Change,
  context: GateContext,
  approvedBy: ApprovalLookup,
): Promise<Finding[]> {
  if (change.paths.length === 0) return [];
  const ownWork = { ...change, paths: change.paths.filter((path) => isOwnWork(path, change, context.config)) };
  const findings: Finding[][] = [];
  for (const gate of PATH_GATES) findings.push(await gate(change, context));
  for (const gate of CODE_GATES) findings.push(await gate(ownWork, context));
  return sortFindings(applyPolicy(findings.flat(), change, context.config, approvedBy));
}

export function sortFindings(findings: readonly Finding[]): Finding[] {
  const byPath = (one: Finding, other: Finding): number =>
    Number(one.path > other.path) - Number(one.path < other.path);
  return findings.toSorted(
    (one, other) =>
      LEVELS.indexOf(one.level) - LEVELS.indexOf(other.level) || byPath(one, other) || one.line - other.line,
  );
}

function isOwnWork(path: string, change: Change, config: Config): boolean {
  return !matchesAny(path, config.ignore) && !isForeign(path, change.before.read(path));
}
