import { type SelectedArguments, type Selector, valuesOf } from "../narrowing/selector.ts";
import { OPERAND } from "../settings/entries.ts";

export const selector: Selector = {
  commands: /^rspec /,
  takes: /_spec\.rb$/,
  nameFlags: "-e --example -E --example-matches",
  select({ files, tests, entries }): SelectedArguments | undefined {
    const named = valuesOf(entries, `${OPERAND} pattern P default-path`);
    if (named.some((operand) => /[:[]\d/.test(String(operand)))) return undefined;
    if (named.length === 0 && !files.every((file) => file.startsWith("spec/"))) return undefined;
    // A one-liner has no title of its own, and a title with an interpolation is not the one that runs.
    const picks = tests.every(({ title }) => !/^example [\d:]+$|^$|#\{/.test(title));
    return { flags: picks ? tests.map(({ title }) => `--example=${title}`) : [], operands: files };
  },
};
