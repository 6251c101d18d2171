import type { LanguageProbes } from "../probes.ts";

export const probes: LanguageProbes = {
  scratch: {
    packageFolders: ["vendor"],
    // Rails would answer from a server that has loaded the real tree, or from a cache that is a second behind.
    env: (): Record<string, string> => ({ DISABLE_SPRING: "1", DISABLE_BOOTSNAP: "1" }),
  },
  compileError: /\bSyntaxError\b|: syntax errors?\b/,
  brokenReference: /(?:Name|NoMethod|Load)Error|wrong number of arguments|(?:missing|unknown) keyword/,
  reachesOtherTests: /^(?:\w+(?:\.\w+|\[.*\])+ *=[^=]|RSpec\.configure|.*\.(?:prepend|class_eval)\b)/m,
  crash: (): string => 'raise("entered")',
};
