import type { LanguageProbes } from "../probes.ts";

export const probes: LanguageProbes = {
  scratch: { packageFolders: ["vendor"] },
  compileError: /\[(?:build|setup) failed\]|^# \S+.*\n\S*\.go:\d+:\d+: /m,
  compileCommand: "go build .",
  brokenReference: /\bundefined: |has no field or method|(?:not enough|too many) arguments/,
  reachesOtherTests: /^(?:func (?:init|TestMain)\(|var _ = )/m,
  // The old body stays, because an unused import does not compile.
  crash: (body: string): string => body.replace("{", '{ panic("entered");'),
};
