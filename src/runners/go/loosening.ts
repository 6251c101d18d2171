import { FILTERED_OUT } from "../../gates/anticheat/tampering/settings/entries.ts";
import {
  demands,
  excludes,
  excuses,
  excusesWhen,
  filters,
  holds,
  includes,
} from "../../gates/anticheat/tampering/settings/rules.ts";
import type { Tool } from "../../gates/anticheat/tampering/settings/tool.ts";

export const goTest: Tool = {
  name: "go test",
  role: "test",
  language: "go",
  command: /^(?:(?:go|richgo) test|gotestsum)/,
  switches: "v cover failfast",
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

export const goVet: Tool = {
  name: "go vet",
  role: "lint",
  language: "go",
  command: /^go vet/,
  rules: [includes("@", "code")],
};
