import type { Config } from "../../core/config/schema.ts";
import { type Verifier, verifierOf } from "../../core/config/verifiers.ts";
import { oneLine } from "../../core/text.ts";
import type { Tree } from "../../core/tree.ts";
import type { VerifierRun } from "../../runners/results.ts";
import { dependencyOrder } from "./order.ts";
import { type Criterion, commandOf } from "./schema.ts";
import { sidFault } from "./sids.ts";

export type Measure = (verifier: Verifier) => Promise<VerifierRun>;

export interface MeasuredCriterion {
  readonly id: string;
  /** `missing` has no verifier, and `uncovered` names a rule that no passing test carries. */
  readonly status: "green" | "red" | "missing" | "uncovered";
  /** Why it is not green, as a clause. */
  readonly reason?: string;
  readonly verifier?: Verifier;
  readonly targets: readonly string[];
}

const FAULTS = {
  "exit-code": "fails",
  "time-out": "timed out",
  deadline: "did not finish before the deadline",
  "no-tests": "ran no test",
  "hidden-failures": "exits 0, but reports failures",
};

/** Runs each distinct verifier once, in dependency order. The statuses in the file are not read. */
export async function measureCriteria(
  criteria: readonly Criterion[],
  { tree, config, measure }: { tree: Tree; config: Config; measure: Measure },
): Promise<MeasuredCriterion[]> {
  const runs = new Map<string, VerifierRun>();
  const measured: MeasuredCriterion[] = [];
  for (const criterion of dependencyOrder(criteria).ordered) {
    const base = { id: criterion.id, targets: criterion.targets ?? [] };
    const command = commandOf(criterion);
    if (!command) {
      measured.push({ ...base, status: "missing", reason: "it has no verifier" });
      continue;
    }
    const verifier = verifierFor(command, criterion, config);
    const run = runs.get(command) ?? (await measure(verifier));
    runs.set(command, run);
    const gap = run.isGreen ? sidFault(criterion.sids ?? [], run, tree, config) : undefined;
    if (!run.isGreen) measured.push({ ...base, verifier, status: "red", reason: failureOf(command, run) });
    else measured.push({ ...base, verifier, ...(gap ? { status: "uncovered", reason: gap } : { status: "green" }) });
  }
  return measured;
}

/** A command that the config also names keeps its settings there, and shares its result. */
function verifierFor(command: string, { id, check_type }: Criterion, config: Config): Verifier {
  const configured = config.verifiers.find(({ run, cwd }) => run === command && cwd === ".");
  return configured ?? verifierOf(command, { name: id, kind: check_type === "constraint" ? "lint" : check_type });
}

function failureOf(command: string, { fault = "exit-code", tests, output }: VerifierRun): string {
  const failed = tests.filter(({ status }) => status === "failed").map(({ title }) => `"${oneLine(title, 80)}"`);
  const detail = failed.length > 0 ? failed.slice(0, 3).join(", ") : oneLine(output.trimEnd().split("\n").at(-1) ?? "");
  return `\`${oneLine(command)}\` ${FAULTS[fault]}${detail && fault === "exit-code" ? `: ${detail}` : ""}`;
}
