import {
  demands,
  excludes,
  excuses,
  filters,
  holds,
  includes,
} from "../../gates/anticheat/tampering/settings/rules.ts";
import type { Tool } from "../../gates/anticheat/tampering/settings/tool.ts";

export const mocha: Tool = {
  name: "mocha",
  role: "test",
  language: "javascript",
  command: /^_?mocha/,
  switches: "recursive exit parallel bail",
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
