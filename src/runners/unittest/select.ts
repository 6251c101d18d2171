import { posix } from "node:path";
import { type SelectedArguments, type Selector, valuesOf } from "../narrowing/selector.ts";

/** Naming a file would import it another way than discovery does, so tests are picked by their dotted names. */
export const selector: Selector = {
  commands: /^unittest /,
  takes: /\.py$/,
  select({ files, tests, entries }): SelectedArguments | undefined {
    // Patterns add up, so ours would bring back what the command's own leave out.
    if (valuesOf(entries, "k").length > 0) return undefined;
    const modules = files.map((file) => posix.basename(file, ".py"));
    const patterns =
      tests.length > 0 ? tests.map(({ title }) => `*.${title.split(" ")[0]}`) : modules.map((name) => `*${name}.*`);
    if (!patterns.every((pattern) => /^[\w.*]+$/.test(pattern))) return undefined;
    return { flags: [...new Set(patterns)].flatMap((pattern) => ["-k", pattern]) };
  },
};
