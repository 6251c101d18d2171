import type { CommandSource, EntryPoint, Step } from "./entry-point.ts";

/** Make and just lay a file out alike: variables, then targets with what they need, over indented lines. */
interface Dialect {
  readonly program: string;
  readonly target: RegExp;
  readonly reference: RegExp;
}

const MAKE: Dialect = {
  program: "make",
  target: /^([^\s:=#][^:=#]*?)\s*::?(?![=:])([^;#=]*)(?:;(.*)|#.*)?$/,
  reference: /(?<!\$)\$[({](\w+)[)}]/g,
};
const JUST: Dialect = {
  program: "just",
  target: /^@?([\w-]+)(?:\s[^:]*)?:(?!=)([^#]*)/,
  reference: /\{\{\s*(\w+)\s*\}\}/g,
};
const ASSIGNMENT = /^(export\s+)?(\w+)\s*([:?+]*)=\s*(.*?)\s*(?:#.*)?$/;

export const makefile: CommandSource = {
  name: /(?:^|\/)(?:GNU)?[mM]akefile$|\.mk$/,
  read: (text): EntryPoint[] => recipesIn(text, MAKE),
};
export const justfile: CommandSource = {
  name: /(?:^|\/)\.?[jJ]ustfile$/,
  read: (text): EntryPoint[] => recipesIn(text, JUST),
};

function recipesIn(text: string, dialect: Dialect): EntryPoint[] {
  const lines = logicalLines(text);
  const variables = new Map([["MAKE", "make"]]);
  const exported: string[] = [];
  for (const [, isExported, name = "", operator, value = ""] of lines.flatMap(({ text }) => [
    ASSIGNMENT.exec(text) ?? [],
  ])) {
    const bare = dialect === JUST ? value.replace(/^["']|["']$/g, "") : value;
    variables.set(name, operator === "+" ? `${variables.get(name) ?? ""} ${bare}` : bare);
    if (isExported) exported.push(name);
  }
  const expand = (line: string, depth = 0): string =>
    line.replace(dialect.reference, (_, name: string) =>
      depth < 5 && variables.has(name) ? expand(variables.get(name) ?? "", depth + 1) : `\${${name}}`,
    );
  const env = Object.fromEntries(exported.map((name) => [name, expand(variables.get(name) ?? "")]));

  const recipes = new Map<string, Step[]>();
  let current: string[] = [];
  for (const { text: raw, line } of lines) {
    const add = (script: string): void => {
      for (const name of current)
        recipes.set(name, [...(recipes.get(name) ?? []), { ...stepOf(expand(script), name, text), line, env }]);
    };
    const [, names, needs = "", inline] = dialect.target.exec(raw) ?? [];
    if (/^\s/.test(raw)) add(raw);
    else if (names !== undefined) {
      current = names.split(/\s+/);
      for (const need of expand(needs).match(/[\w./-]+/g) ?? []) add(`${dialect.program} ${need}`);
      add(inline ?? "");
    }
  }
  return [...recipes].map(([name, steps]) => ({
    name,
    title: `${dialect.program} ${name}`,
    steps: joinedIfOneShell(steps, text),
  }));
}

function stepOf(recipeLine: string, target: string, file: string): Pick<Step, "script" | "enforcement"> {
  const [, prefix = "", script = ""] = /^\s*([-@+\s]*)(.*)$/s.exec(recipeLine) ?? [];
  const ignoreAll = /^(?:\.IGNORE\s*:(.*)|MAKEFLAGS\s*\S*=.*\s(?:-i|--ignore-errors)\b)/m.exec(file);
  const isListed = ignoreAll && (!ignoreAll[1]?.trim() || ignoreAll[1].split(/\s+/).includes(target));
  const by = prefix.includes("-") ? recipeLine.trim() : isListed ? ignoreAll[0] : undefined;
  return { script: script.replaceAll("$$", "$"), enforcement: by ? { is: "ignored", by } : undefined };
}

/** Each line has a shell of its own, unless the recipe is a script. */
function joinedIfOneShell(steps: readonly Step[], file: string): readonly Step[] {
  const start = steps.findIndex(({ script }) => script.startsWith("#!"));
  const first = steps[start];
  if (first)
    return [
      ...steps.slice(0, start),
      {
        ...first,
        script: steps
          .slice(start)
          .map(({ script }) => script)
          .join("\n"),
      },
    ];
  const flags = /^(?:\.SHELLFLAGS|SHELL|set shell)\s*\S*=(.*)/gm;
  return steps.map((step) => ({
    ...step,
    flags: [...file.matchAll(flags)].flatMap(([, value = ""]) => value.match(/[\w-]+/g) ?? []),
  }));
}

function logicalLines(text: string): { text: string; line: number }[] {
  const lines: { text: string; line: number }[] = [];
  text.split("\n").forEach((raw, index) => {
    const last = lines.at(-1);
    if (last?.text.endsWith("\\")) last.text = `${last.text.slice(0, -1)} ${raw.trim()}`;
    else if (raw.trim() !== "") lines.push({ text: raw, line: index + 1 });
  });
  return lines;
}
