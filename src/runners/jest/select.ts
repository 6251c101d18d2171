import { type Selector, titleFlag } from "../narrowing/selector.ts";

export const selector: Selector = {
  commands: /^/,
  takes: /\.[cm]?[jt]sx?$/,
  isFilter: true,
  nameFlags: "-t --testNamePattern",
  select: ({ files, tests }) => ({
    // Without --runTestsByPath an operand is a regular expression. A coverage minimum holds for the whole suite only.
    flags: ["--coverage=false", ...titleFlag("--testNamePattern", tests), "--runTestsByPath"],
    operands: files,
  }),
};
