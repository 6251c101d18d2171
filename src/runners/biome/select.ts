import type { Selector } from "../narrowing/selector.ts";

export const selector: Selector = {
  commands: /^/,
  takes: /\.(?:[cm]?[jt]sx?|jsonc?|css|vue|svelte|astro|graphql)$/,
  isFilter: true,
  replacedFlags: "--reporter --max-diagnostics --colors",
  select: ({ files }) => ({
    flags: ["--no-errors-on-unmatched", "--max-diagnostics=none", "--colors=off"],
    operands: files,
  }),
};
