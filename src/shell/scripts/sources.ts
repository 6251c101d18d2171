import { posix } from "node:path";
import { parseData } from "../../core/data.ts";
import { memoize } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";
import { packageScripts } from "../package-scripts.ts";
import { type CommandSource, type EntryPoint, lineHolding, type Step } from "./entry-point.ts";
import { justfile, makefile } from "./recipes.ts";

const packageJson: CommandSource = {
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
    return [...scripts.keys()].map((name) => ({
      name,
      title: `the "${name}" script`,
      steps: [
        ...stepOf(`pre${name}`),
        ...stepOf(name).map((step) => ({ ...step, takesArguments: true })),
        ...stepOf(`post${name}`),
      ],
    }));
  },
};

export const shellScript: CommandSource = {
  name: /\.(?:ba)?sh$|(?:^|\/)(?:\.husky|\.githooks|\.ci|bin|scripts?)\/[\w-]+$/,
  read: (script, path): EntryPoint[] => {
    if (/^#!(?!.*sh\b)/.test(script)) return [];
    const isHusky = path.includes(".husky/");
    const isCheck = /(?:^|\/)(?:pre-(?:commit|push)|\.ci\/run)$/.test(path) || undefined;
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

/** The kinds of file that a command can call into. */
export const SCRIPT_SOURCES: readonly CommandSource[] = [packageJson, makefile, justfile, shellScript];

/** None in a file that is absent or of another kind; undefined in one that does not parse. */
export function entryPointsIn(
  tree: Pick<Tree, "read">,
  path: string,
  sources = SCRIPT_SOURCES,
): EntryPoint[] | undefined {
  const source = sources.find(({ name }) => name.test(path));
  const text = source && !/^(?:\.\.\/|\/)/.test(path) ? tree.read(path) : undefined;
  return source && text !== undefined ? readerOf(source)(path)(text) : [];
}

const readerOf = memoize((source: CommandSource) =>
  memoize((path: string) => memoize((text: string) => source.read(text, path))),
);
