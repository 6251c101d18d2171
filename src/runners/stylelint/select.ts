import { type SelectedArguments, type Selector, valuesOf } from "../narrowing/selector.ts";

/** An operand is a glob only where no such file exists. */
export const selector: Selector = {
  commands: /^/,
  takes: /\.(?:css|s[ac]ss|less|pcss|vue|svelte|astro)$/,
  replacedFlags: "-f --formatter -o --output-file --allow-empty-input --aei",
  select({ files, entries }): SelectedArguments | undefined {
    // No flag outranks a config that turns fixing on.
    const fixesByConfig = valuesOf(
      entries.filter(({ path }) => path),
      "fix",
    ).some((value) => value !== false);
    return fixesByConfig ? undefined : { flags: ["--allow-empty-input", "--formatter=string"], operands: files };
  },
};
