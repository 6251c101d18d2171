import { type SelectedArguments, type Selector, titlePattern, valuesOf } from "../narrowing/selector.ts";
import { OPERAND } from "../settings/entries.ts";

const FOUND_BY_DEFAULT = /(?:^|\/)(?:test\/.*|test|test-[^/]*|[^/]*[._-]test)\.[cm]?[jt]s$/;

export const selector: Selector = {
  commands: /^/,
  takes: /\.[cm]?[jt]sx?$/,
  hasFlagsFirst: true,
  nameFlags: "--test-name-pattern",
  select({ files, tests, entries }): SelectedArguments | undefined {
    // An operand is a path in Node 20 and a glob from 21 on, and no spelling of such a name suits both.
    if (files.some((file) => /[*?[\]{}]|[!+@]\(/.test(file))) return undefined;
    if (valuesOf(entries, OPERAND).length === 0 && !files.every((file) => FOUND_BY_DEFAULT.test(file)))
      return undefined;
    // A subtest runs only if the tests around it do.
    const names = tests.flatMap(({ title, suites }) => [...suites, title]);
    return { flags: names.length > 0 ? [`--test-name-pattern=^${titlePattern(names)}$`] : [], operands: files };
  },
};
