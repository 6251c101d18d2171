import { listOf, objectOf } from "../../core/data.ts";
import type { Entry } from "../../gates/anticheat/tampering/settings/entries.ts";
import { entriesOf, scopedEntries } from "../../gates/anticheat/tampering/settings/entries.ts";
import {
  assumes,
  demands,
  excludes,
  excusesWhen,
  includes,
  severities,
  waives,
} from "../../gates/anticheat/tampering/settings/rules.ts";
import type { Tool } from "../../gates/anticheat/tampering/settings/tool.ts";

export const biome: Tool = {
  name: "biome",
  role: "lint",
  language: "javascript",
  command: /^biome (?:check|lint|ci)/,
  switches: "write",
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
