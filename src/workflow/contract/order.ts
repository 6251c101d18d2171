import type { Criterion } from "./schema.ts";

export interface Ordering {
  /** Each criterion after those that it depends on, and otherwise as in the file. */
  readonly ordered: readonly Criterion[];
  /** Each as the ids along it, with the first one again at the end. */
  readonly cycles: readonly (readonly string[])[];
}

/** A depth-first walk with a stack of its own, because a chain of criteria can be longer than the call stack. */
export function dependencyOrder(criteria: readonly Criterion[]): Ordering {
  const byId = new Map(criteria.map((criterion) => [criterion.id, criterion]));
  const states = new Map<Criterion, "open" | "done">();
  const ordered: Criterion[] = [];
  const cycles: string[][] = [];
  const trail: { criterion: Criterion; pending: string[] }[] = [];

  const enter = (criterion: Criterion | undefined): void => {
    if (!criterion || states.get(criterion) === "done") return;
    if (states.has(criterion)) {
      const ids = trail.map((step) => step.criterion.id);
      cycles.push([...ids.slice(ids.indexOf(criterion.id)), criterion.id]);
      return;
    }
    states.set(criterion, "open");
    trail.push({ criterion, pending: [...new Set(criterion.depends_on)].reverse() });
  };

  for (const start of criteria) {
    enter(start);
    for (let step = trail.at(-1); step; step = trail.at(-1)) {
      const next = step.pending.pop();
      if (next !== undefined) enter(byId.get(next));
      else {
        states.set(step.criterion, "done");
        ordered.push(step.criterion);
        trail.pop();
      }
    }
  }
  return { ordered, cycles };
}
