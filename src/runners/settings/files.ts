import { posix } from "node:path";
import { valueAt } from "../../core/data.ts";
import { memoize } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";
import { type Entry, entriesOf } from "./entries.ts";
import { parseSettingsFile } from "./formats/parse.ts";
import { isStatementList } from "./formats/statements.ts";
import type { ConfigSource, Tool } from "./tool.ts";

export interface ConfigFile {
  readonly path: string;
  /** The folder that it governs: empty for the root, else it ends in a slash. */
  readonly folder: string;
  readonly source: ConfigSource;
}

export function configFileOf(tool: Tool, path: string): ConfigFile | undefined {
  for (const source of tool.sources ?? []) {
    const match = endingOf(source).exec(path);
    if (match) return { path, folder: path.slice(0, match.index), source };
  }
  return undefined;
}

/** The files among `paths` that the tool finds by itself in a folder, the winning one last. */
export function configFilesIn(tool: Tool, folder: string, paths: readonly string[]): ConfigFile[] {
  const order = ({ source }: ConfigFile): number => tool.sources?.indexOf(source) ?? 0;
  return paths
    .filter((path) => path.startsWith(folder) && path.slice(folder.length).split("/").length <= 4)
    .flatMap((path) => configFileOf(tool, path) ?? [])
    .filter((file) => file.folder === folder && !file.source.isExtra)
    .sort((one, other) => order(one) - order(other));
}

/** The tool's entries in a file: none if it is absent, and undefined if it does not parse. */
export function entriesIn(tool: Tool, { path, source }: ConfigFile, tree: Tree, baseline: Tree): Entry[] | undefined {
  const text = tree.read(path);
  if (text === undefined) return [];
  const data = source.parse ? source.parse(text) : parseSettingsFile(path, text);
  if (data === undefined) return undefined;
  return (source.at ?? "")
    .split(" ")
    .map((at) => (at === "" ? data : valueAt(data, ...at.split("."))))
    .filter((section) => section !== undefined)
    .flatMap(
      (section) =>
        tool.flatten?.(section, { path, tree, existed: baseline.has }) ??
        (isStatementList(section) ? section : entriesOf(section)),
    )
    .map((entry) => ({ path, ...entry }));
}

export function allEntries(tool: Tool, files: readonly ConfigFile[], tree: Tree, baseline: Tree): Entry[] | undefined {
  const lists = files.map((file) => entriesIn(tool, file, tree, baseline));
  return lists.includes(undefined) ? undefined : lists.flatMap((entries) => entries ?? []);
}

/** What the config file `named` on the command line says, or else those that the tool finds by itself. */
export function configEntries(
  tool: Tool,
  folder: string,
  named: string | undefined,
  tree: Tree,
  baseline: Tree,
): Entry[] {
  if (named === undefined) return allEntries(tool, configFilesIn(tool, folder, tree.list()), tree, baseline) ?? [];
  const path = posix.join(folder, named);
  const source = configFileOf(tool, path)?.source ?? tool.sources?.at(-1);
  if (!source || /^(?:\.\.|\/)/.test(path)) return [];
  if (!tree.has(path)) return configEntries(tool, `${path}/`.replace(/^\.\/$/, ""), undefined, tree, baseline);
  return allEntries(tool, [{ path, folder, source }], tree, baseline) ?? [];
}

const endingOf = memoize(({ name }: ConfigSource): RegExp => new RegExp(`(?<=^|/)(?:${name.source})$`));
