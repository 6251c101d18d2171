import { oneLine, shellQuote } from "../../core/text.ts";
import type { MappedRequirement } from "./coverage.ts";
import type { MeasuredCriterion } from "./measure.ts";
import type { Requirement } from "./prd.ts";

/** One reason why a contract is not met. */
export interface Problem {
  readonly kind:
    | "unreadable"
    | "empty"
    | "unattested"
    | "tampered"
    | "prd-changed"
    | "requirement-uncovered"
    | "criterion-red"
    | "criterion-missing"
    | "criterion-uncovered";
  /** The criterion, requirement or file concerned. */
  readonly id: string;
  readonly message: string;
  readonly next: string;
}

const MAX_DEPARTURES = 4;
const CRITERION_CURES = {
  red: "Fix the code until it passes.",
  missing: "Give it a verifier: a command that fails until the criterion is met.",
  uncovered: "Write a test that carries the sid, where this verifier runs it.",
};

export function unreadable(path: string, reason: string): Problem {
  const next = 'Mend it; "truegreen contract draft --prd FILE" starts one from a PRD.';
  return { kind: "unreadable", id: path, message: reason, next };
}

export function empty(path: string): Problem {
  const next = "Add a criterion with a verifier for each thing that was asked.";
  return { kind: "empty", id: path, message: `${path} has no criterion, so it proves nothing.`, next };
}

export function unattested(path: string): Problem {
  const next = `Finish it, then run "truegreen contract attest --file ${shellQuote(path)}".`;
  return { kind: "unattested", id: path, message: `${path} is this run's contract, and is not attested yet.`, next };
}

export function tampered(path: string, departures: readonly string[]): Problem {
  const rest = departures.length - MAX_DEPARTURES;
  const listed = departures.slice(0, MAX_DEPARTURES).map((departure) => oneLine(departure, 300));
  return {
    kind: "tampered",
    id: path,
    message: `${path} no longer matches its attestation: ${listed.join("; ")}${rest > 0 ? `; and ${rest} more` : ""}.`,
    next:
      `Undo that; "truegreen contract restore --file ${shellQuote(path)}" puts the contract itself back. ` +
      "If the change is right, tell the user why: only a person can attest again.",
  };
}

export function prdChanged(prd: string, { id, text }: Requirement): Problem {
  return {
    kind: "prd-changed",
    id,
    message: `Requirement ${id} ("${oneLine(text)}") was removed from ${prd}, or reworded.`,
    next: "Put it back. If it no longer applies, tell the user why: a person settles that by attesting the contract.",
  };
}

export function uncovered(prd: string, { id, text, line }: MappedRequirement): Problem {
  return {
    kind: "requirement-uncovered",
    id,
    message: `Requirement ${id} (${prd}:${line}, "${oneLine(text)}") is not covered by any criterion.`,
    next: `Add a criterion with "requirements": ["${id}"] and a verifier, and deliver it.`,
  };
}

export function unmet({ id, status, reason }: MeasuredCriterion): Problem[] {
  if (status === "green") return [];
  const message = `Criterion ${id} is not met: ${reason}.`;
  return [{ kind: `criterion-${status}`, id, message, next: CRITERION_CURES[status] }];
}
