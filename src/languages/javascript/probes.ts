import type { LanguageProbes } from "../probes.ts";
import { javascriptDialect } from "./point-patch.ts";

export const probes: LanguageProbes = {
  scratch: {
    packageFolders: ["node_modules", "bower_components", ".yarn", ".pnpm-store"],
    inheritedFolders: ["node_modules"],
    caches: `.cache .vite .vite-temp .vitest .experimental-vitest-cache .vue-global-types .turbo .nx .wireit .next
      .parcel-cache .angular .nyc_output .eslintcache`.split(/\s+/),
  },
  compileError: /\bTS\d{4,5}: |Transform failed|\[PARSE_ERROR\]|^\s*\^+\s*\n+\W*SyntaxError: /m,
  brokenReference:
    /is not a (?:function|constructor)|is not defined|does not provide an export|Cannot find (?:module|package)|Failed to (?:load|resolve)|No "[^"]+" export|property .* does not exist|\bTS\d{4}\b/i,
  reachesOtherTests: /^(?:(?!(?:module\.)?exports\b)[\w$]+(?:\.[\w$]+|\[.*\])+ *=[^=]|before(?:Each)?\()/m,
  tooling: /\.conf\.\w+$/,
  pointPatch: javascriptDialect,
  setUpSetting:
    /(?:[sS]etup\w*|Teardown|testEnvironment|snapshotSerializers|\brequire)["']?\s*:\s*(?:\[[^\]]*\]|.*)|"test[^"]*":.*--(?:require|import)[ =]\S+/g,
  crash: (): string => '{ throw new Error("entered"); }',
};
