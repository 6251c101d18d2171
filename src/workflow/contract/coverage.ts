import { comparable, type Requirement } from "./prd.ts";
import type { Criterion } from "./schema.ts";

export interface MappedRequirement extends Requirement {
  readonly criteria: readonly string[];
}

/** Finds each requirement's criteria: those that list its id or wording under `requirements`, or share its id. */
export function mapRequirements(
  requirements: readonly Requirement[],
  criteria: readonly Criterion[],
): MappedRequirement[] {
  const claimants = new Map<string, string[]>();
  for (const { id, requirements: listed } of criteria) {
    for (const name of (listed?.length ? listed : [id]).map(comparable)) {
      claimants.set(name, [...(claimants.get(name) ?? []), id]);
    }
  }
  return requirements.map((requirement) => ({
    ...requirement,
    criteria: [...new Set(namesOf(requirement).flatMap((name) => claimants.get(name) ?? []))],
  }));
}

/** What a criterion lists under `requirements` that the PRD does not state. */
export function unknownRequirements(criterion: Criterion, requirements: readonly Requirement[]): string[] {
  const known = new Set(requirements.flatMap(namesOf));
  return (criterion.requirements ?? []).filter((name) => !known.has(comparable(name)));
}

function namesOf({ id, text }: Requirement): string[] {
  return [comparable(id), comparable(text)];
}
