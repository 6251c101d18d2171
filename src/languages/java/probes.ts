import type { LanguageProbes } from "../probes.ts";

export const probes: LanguageProbes = {
  scratch: { caches: [".gradle"] },
  compileError: /\.java:\d+: error: |COMPILATION ERROR|[Cc]ompilation fail/,
  brokenReference: /cannot find symbol/,
  crash: (body: string): string => `{ if (true) throw new Error("entered"); ${body} }`,
};
