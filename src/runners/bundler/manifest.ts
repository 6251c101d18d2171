import type { Runner } from "../manifest.ts";

export const bundler: Runner = {
  name: "bundler",
  role: "packages",
  language: "ruby",
  publishes: /^gem (?:push|yank)\b/,
  wrappers: { "bundle exec": "" },
};
