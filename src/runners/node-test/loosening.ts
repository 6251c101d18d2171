import { coverageFloor, excludes, excuses, filters, includes } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  rules: [
    includes("@", "tests"),
    filters("(test-name-pattern|test-skip-pattern|test-shard)"),
    excuses("test-only", "drops-tests"),
    excuses("test-update-snapshots", "rewrites-snapshots"),
    coverageFloor("test-coverage-(lines|branches|functions)"),
    excludes("test-coverage-exclude", "source"),
  ],
};
