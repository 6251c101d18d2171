import type { Runner } from "../manifest.ts";

export const unittest: Runner = {
  name: "unittest",
  role: "test",
  language: "python",
  command: /^(?:unittest(?: discover)?|python (?:\S*\/)?manage\.py test|manage\.py test)/,
  flags: {
    switches: "-v --verbose -q --quiet -b --buffer -c --catch -f --failfast --locals",
    values: "-k -s --start-directory -p --pattern -t --top-level-directory --durations",
  },
  stopsAtFirstFailure: / (?:-[vqbc]*f[vqbc]*|--failfast) /,
  report: () => import("./report.ts"),
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
  coverage: () => import("../pytest/coverage.ts"),
};
