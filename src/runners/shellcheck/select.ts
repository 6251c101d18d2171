import type { Selector } from "../narrowing/selector.ts";

export const selector: Selector = {
  commands: /^/,
  takes: /\.(?:ba|k|da)?sh$|\.bats$/,
  isFilter: true,
  replacedFlags: "-f --format",
  select: ({ files }) => ({ flags: [], operands: files }),
};
