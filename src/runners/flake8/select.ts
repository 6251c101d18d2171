import type { Selector } from "../narrowing/selector.ts";

export const selector: Selector = {
  commands: /^/,
  takes: /\.py$/,
  replacedFlags: "--format --count --statistics --show-source",
  select: ({ files }) => ({ flags: ["--format=default"], operands: files }),
};
