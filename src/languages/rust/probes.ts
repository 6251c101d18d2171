import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CopyPlaces } from "../../repo/scratch/facts.ts";
import type { LanguageProbes } from "../probes.ts";

export const probes: LanguageProbes = {
  scratch: {
    env({ root, keepFolder }: CopyPlaces): Record<string, string> {
      // Otherwise every copy would compile the dependencies again.
      if (existsSync(join(root, "Cargo.toml"))) keepFolder("target");
      return { CARGO_TARGET_DIR: join(root, "target") };
    },
  },
  compileError: /^error(?:\[E\d+\]:|: could not compile)/m,
  compileCommand: "cargo check --quiet",
  brokenReference: /error\[E\d+\]/,
  inlineTests: /^#\[cfg\(test\)\]\s*(?:#\[.*\]\s*)*(?:pub )?mod \w+(?:;| \{\n[\s\S]*?^\})\n?/gm,
  tooling: /(?:^|\/)build\.rs$/,
  crash: (body: string): string => `{ if true { panic!("entered") } ${body} }`,
};
