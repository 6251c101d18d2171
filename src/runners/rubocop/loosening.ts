import { listOf, objectOf } from "../../core/data.ts";
import { type Entry, entriesOf, INHERITED } from "../settings/entries.ts";
import { assumes, ceiling, excludes, excuses, excusesWhen, includes, waives } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  sources: [{ name: /\.rubocop_todo\.yml/ }, { name: /\.rubocop\.yml/ }],
  flatten: (config): Entry[] =>
    Object.entries(objectOf(config)).flatMap(([cop, settings]) => {
      const { Exclude, ...rest } = objectOf(settings);
      if (cop === "AllCops" || cop.startsWith("inherit"))
        return entriesOf(settings, [cop === "AllCops" ? cop : INHERITED]);
      const excluded = listOf(Exclude).map((glob) => ({ keys: [cop, "Enabled"], value: false, scope: [String(glob)] }));
      return [...entriesOf(rest, [cop]), ...excluded];
    }),
  // An exclusion holds whichever file enables the cop.
  complete: (entries): Entry[] =>
    entries.toSorted((one, other) => Number(Boolean(one.scope)) - Number(Boolean(other.scope))),
  rules: [
    assumes("*.Enabled"),
    excuses("AllCops.DisabledByDefault", "stops-check"),
    excludes("AllCops.Exclude", "code"),
    // The defaults differ from cop to cop, so only a limit that was written down can be seen to rise.
    { ...ceiling("*.Max"), absent: Number.NaN },
    includes("@", "code"),
    waives("except"),
    excusesWhen("only", /./, "relaxes-check"),
    excusesWhen("fail-level", /^(?:[EFW]|error|fatal|warning)$/, "relaxes-check"),
  ],
};
