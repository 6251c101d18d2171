import { filters, includes } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  rules: [
    includes("@", "tests", "class"),
    includes("s start-directory", "tests"),
    includes("p pattern", "tests"),
    filters("k"),
  ],
};
