import type { Runner } from "../manifest.ts";

/** Checks of which little but the name is known: enough to see one removed, replaced or made advisory. */
export const nameOnly: readonly Runner[] = [
  ...["ava", "tap", "deno test"].map((name) =>
    named(name, "test", { updatesSnapshots: new RegExp(`^${name} (?:.* )?(?:-u|--update|--update-snapshots) `) }),
  ),
  ...["uvu", "jasmine", "karma", "cypress run", "nose2", "phpunit", "dotnet test", "ctest"].map((name) =>
    named(name, "test"),
  ),
  ...["xo", "standard", "deno lint"].map((name) => named(name, "lint", { rewriteFlags: "--fix" })),
  ...["staticcheck", "bandit", "brakeman"].map((name) => named(name, "lint")),
  ...["ty check", "flow check", "svelte-check", "steep check", "srb tc"].map((name) => named(name, "types")),
  ...[
    "rollup",
    "webpack",
    "esbuild",
    "tsup",
    "tsdown",
    "vite build",
    "next build",
    "go build",
    "cargo build",
    "cargo check",
  ].map((name) => named(name, "build")),
  named("prettier", "format", { rewriteFlags: "--write -w" }),
  named("biome format", "format", { rewriteFlags: "--write --fix" }),
];

function named(name: string, role: Runner["role"], facts: Partial<Runner> = {}): Runner {
  return { name, role, command: new RegExp(`^${name}`), ...facts };
}
