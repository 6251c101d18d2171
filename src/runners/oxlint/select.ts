import type { Selector } from "../narrowing/selector.ts";

export const selector: Selector = {
  commands: /^/,
  takes: /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/,
  isFilter: true,
  replacedFlags: "-f --format",
  select: ({ files }) => ({ flags: ["--format=unix"], operands: files }),
};
