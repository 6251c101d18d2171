import { type SelectedArguments, type Selector, titleFlag, valuesOf } from "../narrowing/selector.ts";

export const selector: Selector = {
  commands: /^/,
  takes: /[._](?:test|spec)\.[cm]?[jt]sx?$/,
  nameFlags: "-t --test-name-pattern",
  select({ files, tests, entries }): SelectedArguments | undefined {
    // A coverage minimum holds for the whole suite only. No flag lifts it, and missing it prints nothing.
    const hasMinimum = entries.some(({ keys }) => keys[0] === "coverageThreshold");
    if (hasMinimum && valuesOf(entries, "coverage").includes(true)) return undefined;
    // Without `./` an operand is a piece of a path.
    return {
      flags: titleFlag("--test-name-pattern", tests),
      operands: files.map((file) => file.replace(/^(?:\.\/)?/, "./")),
    };
  },
};
