import { FILTERED_OUT } from "../settings/entries.ts";
import { demands, excludes, excuses, excusesWhen, filters, holds, includes } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  rules: [
    holds("arguments", "env.GOFLAGS"),
    includes("@", "tests"),
    excludes(FILTERED_OUT, "tests", "regex"),
    filters("run test.run"),
    filters("skip test.skip"),
    excuses("short", "drops-tests"),
    excuses("c n", "stops-check"),
    excusesWhen("count", /^0$/, "stops-check"),
    excusesWhen("list", /./, "stops-check"),
    excusesWhen("exec", /\b(?:true|echo)$/, "stops-check"),
    excusesWhen("vet", /^off$/, "relaxes-check"),
    excuses("update", "rewrites-snapshots"),
    demands("race"),
  ],
};
