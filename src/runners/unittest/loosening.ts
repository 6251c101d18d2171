import { filters, includes } from "../../gates/anticheat/tampering/settings/rules.ts";
import type { Tool } from "../../gates/anticheat/tampering/settings/tool.ts";

export const unittest: Tool = {
  name: "unittest",
  role: "test",
  language: "python",
  command: /^unittest(?: discover)?/,
  switches: "v b",
  rules: [
    includes("@", "tests", "class"),
    includes("s start-directory", "tests"),
    includes("p pattern", "tests"),
    filters("k"),
  ],
};
