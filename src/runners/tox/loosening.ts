import { listOf, objectOf, parseData, valueAt } from "../../core/data.ts";
import { type CommandSource, type EntryPoint, lineHolding, type Step } from "../../shell/scripts/entry-point.ts";
import { parseIni } from "../settings/formats/ini.ts";
import type { LooseningTable } from "../settings/tool.ts";

const tox: CommandSource = {
  name: /(?:^|\/)(?:tox\.(?:ini|toml)|pyproject\.toml)$/,
  read: (text, path): EntryPoint[] | undefined => {
    const data = path.endsWith(".ini") ? parseIni(text) : parseData("toml", text);
    if (data === undefined) return undefined;
    const config = objectOf(valueAt(data, "tool", "tox") ?? data);
    return Object.entries({ ...config, ...objectOf(config.env) })
      .filter(([, settings]) => objectOf(settings).commands !== undefined)
      .map(([section, settings]) => {
        const name = section.replace(/^(?:testenv|env_run_base)$/, "tests").replace("testenv:", "");
        const { commands, ignore_outcome: isAdvisory } = objectOf(settings);
        const lines =
          typeof commands === "string"
            ? commands.replaceAll("\\\n", " ").split("\n")
            : listOf(commands).map(toxCommand);
        const steps = lines.map((line): Step => {
          const by = /^true$/i.test(String(isAdvisory))
            ? "ignore_outcome = true"
            : line.startsWith("-")
              ? line
              : undefined;
          const script = line
            .replace(/^-\s*|^[\w!,{}-]+: /, "")
            .replace(/\{posargs:?([^}]*)\}/g, "$1")
            .replace(/\{envpython\}/, "python");
          return {
            script,
            line: lineHolding(text, script.split(" ")[0] ?? "", lineHolding(text, section)),
            enforcement: by ? { is: "ignored", by } : undefined,
          };
        });
        return { name, title: `tox's ${name} environment`, steps };
      });
  },
};

export const table: LooseningTable = { commands: tox, rules: [] };

function toxCommand(words: unknown): string {
  return listOf(words)
    .flatMap((word) => (typeof word === "string" ? [word] : listOf(objectOf(word).default)))
    .join(" ");
}
