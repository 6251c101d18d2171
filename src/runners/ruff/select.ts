import type { Selector } from "../narrowing/selector.ts";

export const selector: Selector = {
  commands: /^/,
  takes: /\.pyi?$/,
  isFilter: true,
  replacedFlags: "--output-format --no-fix --force-exclude --no-cache --cache-dir --show-fixes",
  // Its config can turn fixing on, and its excludes hold for a named file only when forced.
  select: ({ files }) => ({
    flags: ["--no-fix", "--force-exclude", "--no-cache", "--output-format=concise"],
    operands: files,
  }),
};
