import type { LanguageManifest } from "../manifest.ts";

/** TypeScript too. */
export const javascript: LanguageManifest = {
  extensions: ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"],
  embeddedIn: ["vue", "svelte", "astro"],
  // The TSX grammar reads all JavaScript, but takes a `<T>value` cast for an element.
  builtInGrammar: (path) => (path.toLowerCase().endsWith("ts") ? "TypeScript" : "Tsx"),
  discovered:
    /[.](?:test|spec|test-d|cy|e2e)\.\w+$|[-_](?:test|spec)\.\w+$|(?:^|\/)(?:__tests__\/.*|test(?:-[^/]*)?\.\w+)$/,
  wholeFolder: { files: /(?:^|\/)test\/[\w-]+\.[cm]?js$/, runners: /node:test|mocha/ },
  testDefinition:
    /(?:^|[^\w.]|\bt\.)(?:it|test|specify)(?:\.\w+)*\(\s*(?<quote>["'`])(?<title>(?:\\.|[^\\\n])*?)\k<quote>\s*[,)]/gm,
  testCode: /(?:from |require\()["'](?:vitest|chai|@jest\/globals|@playwright\/test|(?:node|bun):test)["']/,
  foreignFolders: ["node_modules", "bower_components", ".yarn", ".next"],
  packageFiles: { "package.json": /^\s*\{[^{}]*?"name"\s*:\s*"([^"]+)"/ },
  signs: () => import("./signs.ts"),
  dependencies: () => import("./dependencies.ts"),
  probes: () => import("./probes.ts"),
  stub: () => import("./stub.ts"),
};
