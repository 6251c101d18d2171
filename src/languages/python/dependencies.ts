import { parse as parseToml } from "smol-toml";
import { type DependencyReader, declaredIn, matching } from "../dependencies.ts";

export const readers: readonly DependencyReader[] = [
  [
    /(?:^|\/)(?:pyproject\.toml|Pipfile)$/,
    (text): string[] =>
      declaredIn(parseToml(text), text.includes("[project"))
        .filter((name) => name !== "python")
        .map(packageName),
  ],
  [
    /(?:^|\/)requirements(?:\/?[^/]*)\.(?:txt|in)$/,
    (text): string[] => matching(/^[ \t]*(\w[^\s#]*)/gm)(text).map(packageName),
  ],
];

function packageName(requirement: string): string {
  return /^\w+(?:\+\w+)?:\/\//.test(requirement)
    ? requirement
    : (/^[\w.-]+/.exec(requirement)?.[0] ?? "").toLowerCase().replace(/[_.]/g, "-");
}
