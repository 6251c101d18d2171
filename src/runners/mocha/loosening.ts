import { demands, excludes, excuses, filters, holds, includes } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  sources: [{ name: /package\.json/, at: "mocha" }, { name: /\.mocharc(?:\.\w+)?/ }],
  rules: [
    includes("spec @", "tests"),
    excludes("ignore exclude", "tests"),
    filters("grep g fgrep f"),
    excuses("invert i", "drops-tests"),
    excuses("dry-run", "stops-check"),
    excuses("pass-on-failing-test-suite", "ignores-failure"),
    demands("(forbid-only|forbid-pending|fail-zero|check-leaks)"),
    holds("config", "config"),
  ],
};
