import * as z from "zod/mini";
import { InvalidFile, parseTypedJson, placesIn } from "../../core/json-file.ts";
import { closest } from "../../core/suggest.ts";
import { identifier, words } from "../contract/schema.ts";
import { fileOfSelector } from "../contract/sealed-files.ts";
import { misspeltKeys } from "../contract/warnings.ts";

const unitSchema = z.looseObject({
  id: identifier,
  paths: z.array(words).check(z.minLength(1)),
  test: z.nullish(z.string()),
  items: z.nullish(z.array(identifier)),
});

export const unitsSchema = z.looseObject({ $schema: z.optional(z.string()), units: z.array(unitSchema) });

export type Unit = z.infer<typeof unitSchema>;

/** Reads a units file. With the contract's `criteria`, each unit's items are checked against them. */
export function parseUnits(name: string, text: string, criteria?: readonly string[]): Unit[] {
  const { units } = parseTypedJson(name, text, unitsSchema);
  const placeOf = placesIn(name, text);
  const faults = units.flatMap((unit, index) => {
    const at = (key: string, fault: string): string => `${placeOf(["units", index, key])}: ${fault}`;
    const isRepeated = units.findIndex(({ id }) => id === unit.id) < index;
    const outside = unit.paths.filter((path) => /^(?:\/|[A-Za-z]:\/|\.\.(?:\/|$))/.test(fileOfSelector(path)));
    const unknown = (unit.items ?? []).filter((item) => criteria && !criteria.includes(item));
    return [
      ...(isRepeated ? [at("id", `duplicate id "${unit.id}". Give each unit an id of its own.`)] : []),
      // A unit whose "test" or "items" is lost would look independent.
      ...misspeltKeys(unit, unitSchema.shape)
        .filter(([key]) => /^(?:tests?|items?)$/i.test(key.trim()))
        .map(([key, fault]) => at(key, fault)),
      ...outside.map((path) => at("paths", `"${path}" is not a path in the repository. Write it from the root.`)),
      ...unknown.map((item) => {
        const guess = closest(item, criteria ?? []);
        return at(
          "items",
          `the contract has no criterion "${item}". ${guess ? `Did you mean "${guess}"?` : "Remove it."}`,
        );
      }),
    ];
  });
  if (faults.length > 0) throw new InvalidFile(faults);
  return units;
}

/** The paths and globs that a unit may change: its own, and its test where that is a path rather than a command. */
export function territoryOf({ paths, test }: Unit): string[] {
  const isPath = test && /^\S+$/.test(test.trim().replace(/::.*/, ""));
  return [...paths, ...(isPath ? [test] : [])].map((path) =>
    fileOfSelector(path)
      .replace(/(?<=.)\/$/, "")
      .normalize(),
  );
}
