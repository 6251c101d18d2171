import * as z from "zod/mini";
import { parseTypedJson } from "../../core/json-file.ts";
import { identifier } from "../contract/schema.ts";
import { mayOverlap } from "./path-overlap.ts";
import { territoryOf, type Unit } from "./units.ts";

export interface Conflict {
  readonly between: readonly [string, string];
  readonly on: string;
}

/** The keys are red-green-mode's. */
export interface Partition {
  readonly parallelizable: boolean;
  readonly units: readonly string[];
  readonly conflicts: readonly Conflict[];
  readonly reason: string;
}

/** What each criterion depends on, by id. */
export type Dependencies = ReadonlyMap<string, readonly string[]>;

/** Units may run in parallel only if no two share a file, a test or a criterion, and no dependency joins two. */
export function partitionOf(units: readonly Unit[], dependencies: Dependencies = new Map()): Partition {
  const needs = new Map(units.map((unit) => [unit, neededBy(unit, dependencies)]));
  const crossing = (from: Unit, to: Unit): string[] =>
    (to.items ?? []).flatMap((item) => {
      const dependent = needs.get(from)?.get(item);
      return dependent ? [`depends_on:${item}->${dependent}`] : [];
    });
  const conflicts = units.flatMap((one, index) =>
    units.slice(index + 1).flatMap((other) => {
      const shared = new Set([...sharedBy(one, other), ...crossing(one, other), ...crossing(other, one)]);
      return [...shared].map((on): Conflict => ({ between: [one.id, other.id], on }));
    }),
  );
  const parallelizable = units.length > 1 && conflicts.length === 0;
  const obstacle =
    units.length < 2
      ? "It takes at least two units to work in parallel."
      : "Some units are not independent. Join them into one, or do them one after the other.";
  const reason = parallelizable ? "No two units share a file or a test, and no dependency crosses two." : obstacle;
  return { parallelizable, units: units.map(({ id }) => id), conflicts, reason };
}

/** Reads no more of a contract than its dependencies, so that an outline of one is enough to plan with. */
export function parseDependencies(name: string, text: string): Dependencies {
  const item = z.looseObject({ id: identifier, depends_on: z.nullish(z.array(identifier)) });
  const { items } = parseTypedJson(name, text, z.looseObject({ items: z.array(item) }));
  return new Map(items.map(({ id, depends_on }) => [id, depends_on ?? []]));
}

function sharedBy(one: Unit, other: Unit): string[] {
  const testOf = ({ test }: Unit): string => test?.trim().replace(/\s+/g, " ") ?? "";
  const isSameTest = testOf(one) !== "" && testOf(one) === testOf(other);
  const [left, right] = [one, other].map((unit) => territoryOf(isSameTest ? { ...unit, test: null } : unit));
  return [
    ...(left ?? []).flatMap((path) =>
      (right ?? [])
        .filter((rival) => mayOverlap(path, rival))
        .map((rival) => (path === rival ? path : `${path} <-> ${rival}`)),
    ),
    ...(isSameTest ? [`test:${testOf(one)}`] : []),
    ...(one.items ?? []).filter((item) => other.items?.includes(item)).map((item) => `item:${item}`),
  ];
}

/** Every criterion that a unit waits for, even through one that no unit holds, with the unit's item that needs it. */
function neededBy({ items }: Unit, dependencies: Dependencies): Map<string, string> {
  const needed = new Map((items ?? []).flatMap((item) => (dependencies.get(item) ?? []).map((id) => [id, item])));
  for (const [id, item] of needed) {
    for (const next of dependencies.get(id) ?? []) if (!needed.has(next)) needed.set(next, item);
  }
  return needed;
}
