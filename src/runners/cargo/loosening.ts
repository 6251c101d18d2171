import { listOf, objectOf } from "../../core/data.ts";
import { type Entry, entriesOf } from "../settings/entries.ts";
import { assumes, coverageFloor, demands, excuses, excusesWhen, filters, includes } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  isImplied: true,
  sources: [{ name: /Cargo\.toml/ }, { name: /\.cargo\/config(?:\.toml)?/ }],
  flatten: (manifest, { path, existed }): Entry[] => {
    const { test, ...rest } = objectOf(manifest);
    const targets = listOf(test)
      .map(objectOf)
      // A new test target may well have a harness of its own.
      .filter((target) => existed(path.replace(/[^/]*$/, String(target.path ?? `tests/${target.name}.rs`))))
      .map((target) => ({ [String(target.name)]: target }));
    return entriesOf({ ...rest, dependencies: null, "dev-dependencies": null, targets });
  },
  rules: [
    assumes("lib.(test|doctest|harness) package.(autotests)", "drops-tests"),
    assumes("targets.*.(test|harness)", "drops-tests"),
    filters("targets.*.required-features"),
    assumes("bin.test", "drops-tests"),
    assumes("profile.(test|dev).(debug-assertions|overflow-checks)"),
    excusesWhen("target.*.runner", /(?:^|\/)(?:true|echo)\b|\|\| *true|exit 0/, "ignores-failure"),
    includes("workspace.members", "code"),
    filters("@"),
    filters("skip"),
    filters("(test|exclude|bin)"),
    excuses("(lib|bins|doc|ignored)", "drops-tests"),
    excuses("no-run list", "stops-check"),
    excuses("ignore-run-fail", "ignores-failure"),
    demands("workspace all", "drops-tests"),
    coverageFloor("fail-under-(lines|functions|regions) fail-under"),
  ],
};
