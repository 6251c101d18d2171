import type { LanguageManifest } from "../manifest.ts";

export const rust: LanguageManifest = {
  extensions: ["rs"],
  discovered: /\.rs$/,
  testDefinition: /#\[(?:\w+::)*(?:rs)?test\b[^\]]*\]\s*(?:#\[[^\]]*\]\s*)*(?:pub )?(?:async )?fn (?<title>\w+)/g,
  testCode: /#\[[\w:]*test/,
  hasInlineTests: true,
  packageFiles: { "Cargo.toml": /^name\s*=\s*["']([^"']+)/m },
  signs: () => import("./signs.ts"),
  dependencies: () => import("./dependencies.ts"),
  probes: () => import("./probes.ts"),
  stub: () => import("./stub.ts"),
};
