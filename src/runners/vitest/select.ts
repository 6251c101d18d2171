import { type Selector, titleFlag } from "../narrowing/selector.ts";

/** An operand is a piece of a path, so it needs no escaping. */
export const selector: Selector = {
  commands: /^vitest (?!watch )/,
  takes: /\.[cm]?[jt]sx?$/,
  isFilter: true,
  nameFlags: "-t --testNamePattern",
  // vitest refuses a flag that is given twice.
  replacedFlags: "--coverage.enabled --no-coverage.enabled",
  // A coverage minimum holds for the whole suite only.
  select: ({ files, tests }) => ({
    flags: ["--coverage.enabled=false", ...titleFlag("--testNamePattern", tests)],
    operands: files,
  }),
};
