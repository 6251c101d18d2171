import { listOf, objectOf } from "../../core/data.ts";
import type { Entry } from "../settings/entries.ts";
import { entriesOf, scopedEntries } from "../settings/entries.ts";
import { assumes, demands, excludes, excusesWhen, includes, severities, waives } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  sources: [{ name: /biome\.jsonc?/ }],
  flatten: (config): Entry[] => {
    const { overrides, ...own } = objectOf(config);
    const blocks = listOf(overrides)
      .map(objectOf)
      .map(({ include, includes = include, ...rest }) => ({ includes, ...rest }));
    return [...entriesOf(own), ...scopedEntries(blocks, "includes")];
  },
  rules: [
    assumes("linter.enabled javascript.linter.enabled", "stops-check"),
    assumes("linter.rules.recommended"),
    severities("linter.rules.*.* linter.rules.*.*.level", "biome"),
    excusesWhen("linter.rules.*", /^off$/, "relaxes-check"),
    includes("files.includes files.include", "code"),
    includes("linter.includes linter.include", "code"),
    includes("@", "code"),
    excludes("files.ignore linter.ignore", "code", "anywhere"),
    waives("skip"),
    demands("error-on-warnings"),
  ],
};
