import { listOf, objectOf, valueAt } from "../../core/data.ts";
import { type Entry, entriesOf } from "../settings/entries.ts";
import { assumes, excludes, excuses, excusesWhen, includes, requires, waives } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

const RENAMED = new Map<unknown, string>(
  Object.entries({
    gosimple: "staticcheck",
    stylecheck: "staticcheck",
    megacheck: "staticcheck",
    gas: "gosec",
    vet: "govet",
    gomnd: "mnd",
    goerr113: "err113",
  }),
);
/** Linters that golangci-lint has dropped, which check nothing. */
const RETIRED =
  /^(?:typecheck|deadcode|varcheck|structcheck|golint|interfacer|maligned|scopelint|ifshort|nosnakecase|exhaustivestruct|exportloopref|execinquery|tenv)$/;

export const table: LooseningTable = {
  sources: [{ name: /\.golangci\.(?:ya?ml|toml|json)/ }],
  flatten: (config): Entry[] => {
    const exceptions = [valueAt(config, "issues", "exclude-rules"), valueAt(config, "linters", "exclusions", "rules")]
      .flatMap(listOf)
      .map(objectOf);
    const waived = exceptions.flatMap(({ linters, path, text, source }) =>
      listOf(linters ?? "all").map((linter) => ({
        keys: ["exclusion"],
        value: [linter, path, text, source].filter(Boolean).join(" "),
      })),
    );
    const renamed = entriesOf(config).map((entry) => ({ ...entry, value: RENAMED.get(entry.value) ?? entry.value }));
    const isBare =
      valueAt(config, "linters", "disable-all") === true || valueAt(config, "linters", "default") === "none";
    const standard = isBare
      ? []
      : [{ keys: ["enable"], value: "errcheck govet ineffassign staticcheck unused", label: "" }];
    return [...standard, ...renamed.filter(({ value }) => !RETIRED.test(String(value))), ...waived];
  },
  rules: [
    requires("linters.enable formatters.enable enable E", "linter"),
    waives("linters.disable disable D", "linter"),
    waives("exclusion issues.exclude", "exclusion", (text) => [String(text)]),
    excusesWhen("run.issues-exit-code issues-exit-code", /^0$/, "ignores-failure"),
    excusesWhen("issues.new-from-rev new-from-rev", /./, "relaxes-check"),
    excuses("issues.new new"),
    assumes("run.tests tests"),
    includes("@", "code"),
    excludes(
      "run.skip-dirs run.skip-files issues.exclude-dirs issues.exclude-files linters.exclusions.paths",
      "code",
      "regex",
    ),
  ],
};
