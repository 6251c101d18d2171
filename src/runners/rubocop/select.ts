import type { Selector } from "../narrowing/selector.ts";

export const selector: Selector = {
  commands: /^rubocop /,
  takes: /\.(?:rb|rake|gemspec)$|(?:^|\/)(?:Gemfile|Rakefile)$/,
  isFilter: true,
  replacedFlags: "-f --format -o --out",
  // A `.rubocop` file holds more flags, which may well correct.
  select: ({ files, read }) =>
    read(".rubocop") ? undefined : { flags: ["--force-exclusion", "--format=emacs"], operands: files },
};
