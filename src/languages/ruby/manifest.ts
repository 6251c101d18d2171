import type { LanguageManifest } from "../manifest.ts";

export const ruby: LanguageManifest = {
  extensions: ["rb", "rake"],
  discovered: /(?:_(?:spec|test)|(?:^|\/)(?:test|spec)_[^/]*)\.rb$/,
  testDefinition:
    /^[ \t]*(?:def (?<name>test_\w+)|(?:it|test|specify|scenario)[ (]\s*(?<quote>["'])(?<title>.*?)\k<quote>)/gm,
  dependencyLists: /^Gemfile$|\.gemspec$/,
  autoloads: true,
  setUpFiles: ["spec_helper.rb", "rails_helper.rb", "test_helper.rb"],
  signs: () => import("./signs.ts"),
  dependencies: () => import("./dependencies.ts"),
  probes: () => import("./probes.ts"),
  stub: () => import("./stub.ts"),
};
