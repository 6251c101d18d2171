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
import { Containment, contained } from "./containment.ts";
import { protectedGate } from "./protected/gate.ts";
import { ruleTestGate } from "./rule-test/gate.ts";

/** These judge what the project's own code says, wherever it lies. */
const CHEAT_GATES: readonly Gate[] = [
  contained("cheats in tests", testCheats),
  contained("cheats in the source", sourceCheats),
];
/** These judge the project's own work, so they see no vendored, generated or ignored file. */
const PROJECT_GATES: readonly Gate[] = [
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
  const edits = await editsIn(ownWork, context);
  for (const gate of CHEAT_GATES) findings.push(await gate(edits, context));
  for (const gate of PROJECT_GATES) findings.push(await gate(ownWork, context));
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

/** The change without what only moved. A move takes a file that is gone and one that is new. */
async function editsIn(change: Change, { deadline }: GateContext): Promise<Change> {
  const { before, after, paths } = change;
  const added = paths.length > 1 ? paths.find((path) => !before.has(path)) : undefined;
  if (added === undefined || paths.every((path) => after.has(path))) return change;
  const { withoutMoves } = await import("./anticheat/moves.ts");
  return new Containment(deadline).attempt(added, () => withoutMoves(change)) ?? change;
}
