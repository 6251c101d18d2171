import { posix } from "node:path";
import { listOf, objectOf, parseData, valueAt } from "../../../../core/data.ts";
import { lineAt, shellQuote } from "../../../../core/text.ts";
import { packageScripts } from "../../../../shell/package-scripts.ts";
import { parseIni } from "../formats/ini.ts";
import { type CommandSource, type EntryPoint, isCheckName, lineHolding, type Step } from "./entry-point.ts";

export const packageJson: CommandSource = {
  name: /(?:^|\/)package\.json$/,
  read: (text): EntryPoint[] | undefined => {
    if (parseData("json", text) === undefined) return undefined;
    const scripts = packageScripts(text);
    const stepOf = (name: string): Step[] => {
      const script = scripts.get(name);
      return script === undefined
        ? []
        : [{ script, line: lineHolding(text, `"${name}"`, lineHolding(text, '"scripts"')) }];
    };
    // The script's own step comes last, where a caller's arguments go.
    return [...scripts.keys()].map((name) => ({
      name,
      title: `the "${name}" script`,
      isCheck: isCheckName(name),
      steps: [`pre${name}`, `post${name}`, name].flatMap(stepOf),
    }));
  },
};

export const shellScript: CommandSource = {
  name: /\.(?:ba)?sh$|(?:^|\/)(?:\.husky|\.githooks|\.ci|bin|scripts?)\/[\w-]+$/,
  read: (script, path): EntryPoint[] => {
    if (/^#!(?!.*sh\b)/.test(script)) return [];
    const isHusky = path.includes(".husky/");
    const isCheck = /(?:^|\/)(?:pre-(?:commit|push)|\.ci\/run)$/.test(path) || isCheckName(posix.basename(path));
    // Such a script is run from the root, or goes there first.
    const steps = [
      {
        script,
        line: 1,
        cwd: posix.dirname(path).replace(/(?:^|\/)(?:\.\w+|bin|scripts?|tools|ci|hack)$/, ""),
        flags: isHusky ? ["-e"] : [],
      },
    ];
    return [{ name: posix.basename(path), title: path, isCheck, steps }];
  },
};

/** The commands that a Rakefile's tasks hand to the shell. `system` does not raise, as `sh` does. */
export const rakefile: CommandSource = {
  name: /(?:^|\/)Rakefile$/,
  read: (text): EntryPoint[] => {
    const steps = text.split("\n").flatMap((line, index): Step[] => {
      const [, call, , script, rest = ""] = /^[^#]*\b(sh|system)[ (]+(["'])(.*?)\2(.*)/.exec(line) ?? [];
      const isIgnored =
        /\brescue\b/.test(rest) ||
        (call === "system" && !/\b(?:abort|exit|raise|fail|exception|unless|if)\b/.test(line));
      return script === undefined
        ? []
        : [{ script, line: index + 1, standing: isIgnored ? { is: "ignored", by: line.trim() } : undefined }];
    });
    return [{ name: "rake", title: "the Rakefile", isCheck: true, steps }];
  },
};

/** The commands that a noxfile's sessions run, as far as their words are written out. */
export const noxfile: CommandSource = {
  name: /(?:^|\/)noxfile\.py$/,
  read: (text): EntryPoint[] => {
    const calls = text.matchAll(/^[^#\n]*?\bsession\.run\(((?:"[^"\n]*"|'[^'\n]*'|[^()"']|\([^()]*\))*)\)/gm);
    const steps = [...calls].map(({ 1: list = "", index }): Step => {
      const words = list
        .replace(/\b\w+=(?![^"']*["']\s*(?:,|$)).*/s, "")
        .matchAll(/"([^"]*)"|'([^']*)'|(?<![*.\w])[\w.]+/g);
      const [by] = /\bsuccess_codes=\W*0\s*,\s*1\b.*|\bsuccess_codes=range.*/.exec(list) ?? [];
      return {
        script: [...words]
          .map(([, double, single = double]) => (single === undefined ? "${ARGUMENT}" : shellQuote(single)))
          .join(" "),
        line: lineAt(text, index),
        standing: by ? { is: "ignored", by } : undefined,
      };
    });
    return [{ name: "sessions", title: "the noxfile", isCheck: true, steps }];
  },
};

export const tox: CommandSource = {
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
            standing: by ? { is: "ignored", by } : undefined,
          };
        });
        return { name, title: `tox's ${name} environment`, isCheck: isCheckName(name), steps };
      });
  },
};

function toxCommand(words: unknown): string {
  return listOf(words)
    .flatMap((word) => (typeof word === "string" ? [word] : listOf(objectOf(word).default)))
    .join(" ");
}
