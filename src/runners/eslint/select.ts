import { type SelectedArguments, type Selector, valuesOf } from "../narrowing/selector.ts";

export const selector: Selector = {
  commands: /^eslint /,
  takes: /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/,
  isFilter: true,
  replacedFlags: "-f --format -o --output-file",
  select({ files, entries }): SelectedArguments | undefined {
    // --ext limits only the search of a folder, and a file that is named is checked whatever it is.
    const extensions = valuesOf(entries, "ext").flatMap((list) => String(list).split(","));
    const isChecked = (file: string): boolean =>
      extensions.length === 0 || extensions.some((extension) => file.endsWith(extension.replace(/^\.?/, ".")));
    return { flags: [], operands: files.filter(isChecked) };
  },
};
