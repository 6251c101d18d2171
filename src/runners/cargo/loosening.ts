import { listOf, objectOf } from "../../core/data.ts";
import { type Entry, entriesOf } from "../../gates/anticheat/tampering/settings/entries.ts";
import {
  assumes,
  coverageFloor,
  demands,
  excuses,
  excusesWhen,
  filters,
  includes,
} from "../../gates/anticheat/tampering/settings/rules.ts";
import type { Tool } from "../../gates/anticheat/tampering/settings/tool.ts";

export const cargoTest: Tool = {
  name: "cargo test",
  role: "test",
  language: "rust",
  command: /^(?:cargo|cross)(?: \+\S+)? (?:test|t|nextest run|llvm-cov(?: nextest)?|tarpaulin)/,
  switches: "release locked verbose quiet q v all-features all-targets no-fail-fast nocapture exact",
  isImplied: true,
  sources: [{ name: /Cargo\.toml/ }, { name: /\.cargo\/config(?:\.toml)?/ }, { name: /\.config\/nextest\.toml/ }],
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
    filters("profile.default.default-filter profile.ci.default-filter E filterset"),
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
