import type { Runner } from "../manifest.ts";

export const rake: Runner = {
  name: "rake",
  role: "test",
  language: "ruby",
  command: /^(?:rake(?=$| (?:test|spec|default)\b)(?: \S+)?|rails (?:test|spec)\S*)/,
  files: /Rakefile/,
  publishes: /^rake release\b/,
  loosening: () => import("./loosening.ts"),
};
