import type { Entry } from "../../gates/anticheat/tampering/settings/entries.ts";
import {
  assumes,
  excludes,
  excuses,
  filters,
  filtersByTag,
  holds,
  includes,
  requires,
} from "../../gates/anticheat/tampering/settings/rules.ts";
import type { Tool } from "../../gates/anticheat/tampering/settings/tool.ts";

export const rake: Tool = {
  name: "rake",
  role: "test",
  language: "ruby",
  command: /^(?:rake(?=$| (?:test|spec|default)\b)(?: \S+)?|rails (?:test|spec)\S*)/,
  isImplied: true,
  sources: [{ name: /Rakefile/ }],
  complete: (entries): Entry[] =>
    entries.flatMap((entry) => {
      const [, steps] = /^task\(?\s*(?::default\s*=>|default:)(.*)/s.exec(entry.label ?? "") ?? [];
      const checks = steps?.match(/\b(?:spec|tests?|rubocop|lint|standard|steep)\b/g) ?? [];
      // By role and number, so that one runner may take the place of another.
      const roles = checks.map((name) => (/spec|test/.test(name) ? "tests" : "lint"));
      const tasks = roles.map((role, at) => ({
        ...entry,
        keys: ["default"],
        value: role === "tests" && roles.indexOf(role) < at ? "more-tests" : role,
      }));
      const excluded = [...(entry.label ?? "").matchAll(/(?:\.exclude\(|\] *- *(?:\w+)?\[)\s*["']([^"']+)/g)].map(
        ([, value]) => value,
      );
      const keys = excluded.includes(String(entry.value)) ? ["exclude_pattern"] : entry.keys;
      return [{ ...entry, keys }, ...tasks];
    }),
  rules: [
    holds("arguments", "**.rspec_opts **.options env.TESTOPTS"),
    assumes("**.fail_on_error", "ignores-failure"),
    requires("default", "default task", "drops-check"),
    includes("**.pattern **.test_files **.test_globs env.TEST", "tests"),
    excludes("**.exclude_pattern", "tests"),
    filters("name n example e"),
    filters("exclude"),
    filtersByTag("tag"),
    excuses("dry-run", "stops-check"),
  ],
};
