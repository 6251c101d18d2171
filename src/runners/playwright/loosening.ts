import {
  ceiling,
  demands,
  excludes,
  excuses,
  excusesWhen,
  filters,
  filtersByTag,
  holds,
  includes,
} from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  sources: [{ name: /playwright\.config\.[cm]?[jt]s/ }, { name: /playwright[.-][^/]+\.[cm]?[jt]s/, isExtra: true }],
  owns: (text): boolean => /playwright|\bpage\b/.test(text),
  rules: [
    includes("testDir", "tests"),
    includes("testMatch", "tests", "regex"),
    includes("@", "tests", "regex"),
    excludes("testIgnore", "tests", "regex"),
    filters("grep g"),
    filtersByTag("grepInvert projects.grepInvert"),
    excuses("(last-failed|only-changed)", "drops-tests"),
    excuses("list", "stops-check"),
    excuses("pass-with-no-tests"),
    excuses("ignoreSnapshots"),
    excusesWhen("updateSnapshots u", /^(?:all|changed|true)$/, "rewrites-snapshots"),
    demands("(forbidOnly|failOnFlakyTests)"),
    ceiling("expect.*.(maxDiffPixels|maxDiffPixelRatio)", 0),
    holds("config", "config c"),
  ],
};
