import { InvalidFile, parseTypedJson, placesIn } from "../../core/json-file.ts";
import { closest } from "../../core/suggest.ts";
import { dependencyOrder } from "./order.ts";
import { type Contract, contractSchema } from "./schema.ts";

/** Reads a contract. Throws InvalidFile for one that parses but is wrong, and a plain UserError for broken JSON. */
export function parseContract(name: string, text: string): Contract {
  const contract = parseTypedJson(name, text, contractSchema);
  const faults = referenceFaults(contract, placesIn(name, text));
  if (faults.length > 0) throw new InvalidFile(faults);
  return contract;
}

function referenceFaults({ items }: Contract, placeOf: (path: readonly PropertyKey[]) => string): string[] {
  const ids = items.map(({ id }) => id);
  const firstIndex = new Map([...ids.entries()].reverse().map(([index, id]) => [id, index]));
  const faults: string[] = [];
  for (const [index, { id, depends_on }] of items.entries()) {
    if (firstIndex.get(id) !== index) {
      faults.push(`${placeOf(["items", index, "id"])}: duplicate id "${id}". Give each criterion an id of its own.`);
    }
    for (const unknown of depends_on.filter((dependency) => !firstIndex.has(dependency))) {
      const guess = closest(unknown, ids);
      const cure = guess && guess !== id ? `Did you mean "${guess}"?` : "Name another criterion, or remove it.";
      faults.push(`${placeOf(["items", index, "depends_on"])}: "${id}" depends on an unknown id "${unknown}". ${cure}`);
    }
  }
  for (const cycle of dependencyOrder(items).cycles) {
    const place = placeOf(["items", firstIndex.get(cycle[0] ?? "") ?? 0, "depends_on"]);
    faults.push(`${place}: dependency cycle ${cycle.join(" → ")}. Remove one of these dependencies.`);
  }
  return faults;
}
