import { dependencyOrder } from "./order.ts";
import type { Criterion } from "./schema.ts";

export interface HumanGate {
  readonly id: string;
  readonly kind: string;
  readonly question: string;
}

/** The keys are red-green-mode's. Every list is in dependency order. */
export interface Frontier {
  readonly all_green: boolean;
  readonly ready: readonly string[];
  readonly blocked: readonly { readonly id: string; readonly waiting_on: readonly string[] }[];
  readonly gates: readonly HumanGate[];
  readonly order: readonly string[];
  /** Work remains, and all of it is at or behind a human gate. */
  readonly may_pause: boolean;
}

/** Sorts the criteria that are not green into those to work on now, those that wait, and those that need a person. */
export function frontierOf(criteria: readonly Criterion[], isGreen: (criterion: Criterion) => boolean): Frontier {
  const { ordered } = dependencyOrder(criteria);
  const open = ordered.filter((criterion) => !isGreen(criterion));
  const openIds = new Set(open.map(({ id }) => id));
  const ungated = open
    .filter(({ gate }) => !gate)
    .map(({ id, depends_on }) => ({ id, waiting_on: depends_on.filter((dependency) => openIds.has(dependency)) }));
  const ready = ungated.filter(({ waiting_on }) => waiting_on.length === 0).map(({ id }) => id);
  return {
    all_green: criteria.length > 0 && open.length === 0,
    ready,
    blocked: ungated.filter(({ waiting_on }) => waiting_on.length > 0),
    gates: open.flatMap(({ id, gate }) => (gate ? [{ id, kind: gate.kind, question: gate.question }] : [])),
    order: ordered.map(({ id }) => id),
    may_pause: open.length > 0 && ready.length === 0,
  };
}
