import type { CommandSource, EntryPoint, Step } from "../../shell/scripts/entry-point.ts";
import type { Entry } from "../settings/entries.ts";
import { assumes, excludes, excuses, filters, filtersByTag, holds, includes, requires } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

/** The commands that a Rakefile's tasks hand to the shell. `system` does not raise, as `sh` does. */
const rakefile: CommandSource = {
  name: /(?:^|\/)Rakefile$/,
  read: (text): EntryPoint[] => {
    const steps = text.split("\n").flatMap((line, index): Step[] => {
      const [, call, , script, rest = ""] = /^[^#]*\b(sh|system)[ (]+(["'])(.*?)\2(.*)/.exec(line) ?? [];
      const isIgnored =
        /\brescue\b/.test(rest) ||
        (call === "system" && !/\b(?:abort|exit|raise|fail|exception|unless|if)\b/.test(line));
      return script === undefined
        ? []
        : [{ script, line: index + 1, enforcement: isIgnored ? { is: "ignored", by: line.trim() } : undefined }];
    });
    return [{ name: "rake", title: "the Rakefile", isCheck: true, steps }];
  },
};

export const table: LooseningTable = {
  commands: rakefile,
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
