import { demands, excludes, excuses, excusesWhen, filters, filtersByTag, holds, includes } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  isImplied: true,
  sources: [
    { name: /\.rspec/, parse: (text): unknown => ({ rspec_opts: text }) },
    { name: /spec\/(?:spec|rails)_helper\.rb/ },
  ],
  rules: [
    holds("arguments", "rspec_opts env.SPEC_OPTS"),
    includes("**.pattern P", "tests"),
    includes("@ **.default_path", "tests"),
    excludes("**.exclude_pattern", "tests"),
    filtersByTag("tag t"),
    filtersByTag("**.filter_run_excluding"),
    // With :focus these run everything until a test is focused.
    excusesWhen("**.filter_run **.filter_run_including **.filter_run_when_matching", /^(?!focus$)/, "drops-tests"),
    filters("example e example-matches E"),
    excuses("only-failures next-failure", "drops-tests"),
    excuses("**.dry_run", "stops-check"),
    excusesWhen("**.failure_exit_code **.error_exit_code", /^0$/, "ignores-failure"),
    demands("**.(verify_partial_doubles|fail_if_no_examples)"),
  ],
};
