import { table as eslint } from "../eslint/loosening.ts";
import { demands, waives } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

/** Its config has ESLint's shape. */
export const table: LooseningTable = {
  ...eslint,
  sources: [{ name: /\.oxlintrc(?:\.\w+)?/ }],
  rules: [...eslint.rules, waives("allow A"), demands("deny-warnings")],
};
