import { coverageFloor, excludes, excuses, filters, includes } from "../../gates/anticheat/tampering/settings/rules.ts";
import type { Tool } from "../../gates/anticheat/tampering/settings/tool.ts";

export const nodeTest: Tool = {
  name: "node --test",
  role: "test",
  language: "javascript",
  command: /^(?:node|tsx)(?=(?: \S+)* --test(?: |$))/,
  switches: "test experimental-strip-types",
  rules: [
    includes("@", "tests"),
    filters("(test-name-pattern|test-skip-pattern|test-shard)"),
    excuses("test-only", "drops-tests"),
    excuses("test-update-snapshots", "rewrites-snapshots"),
    coverageFloor("test-coverage-(lines|branches|functions)"),
    excludes("test-coverage-exclude", "source"),
  ],
};
