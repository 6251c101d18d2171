import { type DependencyReader, matching } from "../dependencies.ts";

export const readers: readonly DependencyReader[] = [
  [/(?:^|\/)Gemfile$|\.gemspec$/, matching(/^[ \t]*(?:gem|\w+\.add_\w*dependency)[ \t(]+["']([^"']+)/gm)],
];
