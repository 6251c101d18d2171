import { coverageFloor } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

/** A coverage minimum that a script, a Makefile or a workflow checks by itself. */
export const table: LooseningTable = {
  name: "a script's own bar",
  role: "coverage",
  isImplied: true,
  sources: [
    { name: /[^/]*(?:akefile|ustfile|\.mk|\.sh)|\.github\/workflows\/[^/]+/, isExtra: true, parse: coverageVariables },
  ],
  rules: [coverageFloor("*")],
};

const COMPARED_COVERAGE = /^[^#\n]*(cover|\$\{?cov)[^\n]{0,200}?(?: <|-lt) "?(\d\d(?:\.\d+)?)\b.*/gim;

/** Variables such as `MIN_COVERAGE = 80`, and comparisons such as `[ "$coverage" -lt 80 ]`. */
function coverageVariables(text: string): unknown {
  const variables = [
    ...text.matchAll(/^\s*(?:export |readonly |local )?(\w+)\s*(?:[:?]?=|:)\s*["']?(?:\$\{\w+:-)?(\d+(?:\.\d+)?)/gm),
  ];
  const isBar = (name: string): boolean => /cov/i.test(name) && /min|thresh|required|target|under/i.test(name);
  const bars = [...variables.filter(([, name = ""]) => isBar(name)), ...text.matchAll(COMPARED_COVERAGE)];
  return bars.map(([label, , value]) => ({ keys: ["lines"], value, label: label.trim() }));
}
