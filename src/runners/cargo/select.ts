import { type SelectedArguments, type Selector, valuesOf } from "../narrowing/selector.ts";
import { OPERAND } from "../settings/entries.ts";

/** Rust's tests are picked by a piece of their name. A file says too little, since any module may hold tests. */
export const selector: Selector = {
  commands: /^cargo (?:\+\S+ )?(?:t|test|nextest run) /,
  takes: /\.rs$/,
  isFilter: true,
  select({ tests, entries }): SelectedArguments | undefined {
    const names = tests.map(({ title }) => title);
    if (names.length === 0 || !names.every((name) => /^\w+$/.test(name)) || valuesOf(entries, OPERAND).length > 0)
      return undefined;
    return { flags: ["--"], operands: [...new Set(names)] };
  },
};
