import type { LanguageManifest } from "../manifest.ts";

export const java: LanguageManifest = {
  extensions: ["java"],
  discovered: /(?:^|\/)(?:Test\w*|\w*(?:Tests?|TestCase|IT))\.java$/,
  testDefinition: /@(?:Parameterized|Repeated)?Test\b[^{;]{0,400}?\bvoid (?<title>\w+)\(/g,
  packageFiles: {
    "pom.xml": /^(?:[\s\S]*<\/parent>)?[\s\S]*?<artifactId>([^<]+)/,
    "build.gradle": /^archivesBaseName = ["']([^"']+)/m,
    "build.gradle.kts": /^archivesBaseName = ["']([^"']+)/m,
  },
  signs: () => import("./signs.ts"),
  dependencies: () => import("./dependencies.ts"),
  probes: () => import("./probes.ts"),
  stub: () => import("./stub.ts"),
};
