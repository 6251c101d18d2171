import { excusesWhen } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  isImplied: true,
  sources: [
    {
      name: /\.npmrc/,
      parse: (text): unknown => ({ "script-shell": /^script-shell\s*=(.*)/m.exec(text)?.[1] ?? null }),
    },
  ],
  rules: [excusesWhen("script-shell", /\b(?:true|echo)$/, "stops-check")],
};
