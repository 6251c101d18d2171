import { excusesWhen, holds, includes, levels, requires, waives } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";
import { selector } from "./select.ts";

export const table: LooseningTable = {
  takes: selector.takes,
  sources: [{ name: /\.?shellcheckrc/, parse: directives }],
  rules: [
    holds("arguments", "env.SHELLCHECK_OPTS"),
    waives("disable exclude e", undefined, (text) =>
      String(text)
        .toUpperCase()
        .replaceAll("SC", "")
        .split(/[\s,]+/)
        .map((code) => `SC${code}`),
    ),
    requires("enable o"),
    excusesWhen("include i", /./, "relaxes-check"),
    levels("severity S", "error warning info style", "style"),
    includes("@", "code"),
    holds("config", "rcfile"),
  ],
};

/** A key may stand on many lines, and a line may hold several keys. */
function directives(text: string): unknown {
  return [...text.replace(/#.*/g, "").matchAll(/([\w-]+)=["']?([^\s"']+)/g)].map(([label, key, value]) => ({
    keys: [key],
    value,
    label,
  }));
}
