import type { LanguageManifest } from "../manifest.ts";

export const go: LanguageManifest = {
  extensions: ["go"],
  discovered: /(?:^|\/)[^/_.][^/]*_test\.go$/,
  testDefinition: /^func (?<title>(?:Test(?!Main\b)|Fuzz|Example)\w*)\(/gm,
  testCode: /\bt (?:\*testing\.T|testing\.TB)\b/,
  hasFolderScope: true,
  packageFiles: { "go.mod": /^module\s+"?([^\s"]+)/m },
  signs: () => import("./signs.ts"),
  dependencies: () => import("./dependencies.ts"),
  probes: () => import("./probes.ts"),
  stub: () => import("./stub.ts"),
};
