import { posix } from "node:path";
import { resolve } from "resolve.exports";
import { filesNamed, firstFile, foldersAbove, nearestFile } from "../../core/folders.ts";
import { parseJsonc } from "../../core/json-file.ts";
import { memoize } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".json", ".d.ts", ".vue"];
/** Nearly every test imports one, and looking for it among aliases and workspaces takes many reads. */
const RUNNERS = ["vitest", "@jest/globals", "mocha", "chai", "@playwright/test", "assert"];
const CONDITIONS = [
  ["source", "development", "node", "import"],
  ["node", "require"],
  ["types", "browser", "import"],
];
const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out)\/(?:(?:esm?|cjs|types|src)\/)?/;

/** The keys of package.json and tsconfig.json that lead to files. Any of them may hold something else. */
interface Manifest {
  name?: unknown;
  source?: unknown;
  module?: unknown;
  main?: unknown;
  exports?: unknown;
  imports?: unknown;
  workspaces?: unknown;
  dependencies?: Record<string, unknown>;
  devDependencies?: Record<string, unknown>;
  extends?: unknown;
  references?: { path?: unknown }[];
  compilerOptions?: { baseUrl?: unknown; paths?: unknown };
}

/** The repository's file that `specifier` names in the module `path`, as a list of one or none. */
export function resolveModule(tree: Tree, path: string, specifier: string): string[] {
  if (RUNNERS.includes(specifier)) return [];
  const bare = specifier.replace(/\?.*/, "");
  if (/^\.\.?(?:\/|$)/.test(bare)) {
    const target = posix.join(posix.dirname(path), bare).replace(/\/$/, "");
    const [file] = moduleAt(tree, [target]);
    return file ? [file] : packageEntry(tree, target, ".");
  }
  if (bare.includes(":")) return [];
  const [aliased] = moduleAt(tree, aliasTargets(tree, path, bare));
  return aliased ? [aliased] : packageModule(tree, path, bare);
}

function moduleAt(tree: Tree, targets: readonly string[]): string[] {
  return firstFile(tree, targets.flatMap(spellingsOf));
}

const spellingsOf = memoize((target: string): readonly string[] => {
  const stem = target.replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "");
  return [target, ...EXTENSIONS.map((end) => stem + end), ...EXTENSIONS.map((end) => `${target}/index${end}`)];
});

/** By `paths` and `baseUrl` in the nearest tsconfig, those that it extends and those that it refers to. */
function aliasTargets(tree: Tree, path: string, specifier: string): string[] {
  const nearest = nearestFile(tree, path, "tsconfig.json") ?? nearestFile(tree, path, "jsconfig.json");
  const configs = new Set(nearest ? [nearest] : []);
  const targets: string[] = [];
  for (const file of configs) {
    const { compilerOptions, extends: parents, references } = manifestsOf(tree)(file);
    const folder = posix.dirname(file);
    const [baseUrl] = stringsIn(compilerOptions?.baseUrl);
    const mapped = [...mappedBy(compilerOptions?.paths, specifier), ...(baseUrl ? [specifier] : [])];
    targets.push(...mapped.map((target) => posix.join(folder, baseUrl ?? ".", target)));
    for (const link of stringsIn([parents, references]).map((name) => posix.join(folder, name))) {
      for (const other of firstFile(tree, [link, `${link}.json`, `${link}/tsconfig.json`])) configs.add(other);
    }
  }
  const manifest = nearestFile(tree, path, "package.json") ?? "package.json";
  const home = posix.dirname(manifest);
  const own = targetsIn(manifestsOf(tree)(manifest), specifier.startsWith("#") ? specifier : undefined).flatMap(
    withSourceForms,
  );
  // Bundler configs are code, but nearly all of them give these two aliases the same meaning.
  const usual = /^[@~]\//.test(specifier) ? [`src/${specifier.slice(2)}`, specifier.slice(2)] : [];
  return [...targets, ...[...own, ...usual].map((target) => posix.join(home, target))];
}

/** The package's own name, a `file:` dependency, or a package of the workspace. */
function packageModule(tree: Tree, path: string, specifier: string): string[] {
  const [, name = "", rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
  const read = manifestsOf(tree);
  for (const folder of foldersAbove(path)) {
    const manifest = read(posix.join(folder, "package.json"));
    if (manifest.name === name) return packageEntry(tree, folder, `.${rest}`);
    const version = String(manifest.dependencies?.[name] ?? manifest.devDependencies?.[name]);
    const [, linked] = /^(?:file|link):(.+)/.exec(version) ?? [];
    if (linked) return packageEntry(tree, posix.join(folder, linked), `.${rest}`);
    if (!manifest.workspaces && !tree.has(posix.join(folder, "pnpm-workspace.yaml"))) continue;
    const member = filesNamed(tree, "package.json").find((file) => read(file).name === name);
    if (member) return packageEntry(tree, posix.dirname(member), `.${rest}`);
  }
  return [];
}

function packageEntry(tree: Tree, folder: string, subpath: string): string[] {
  if (folder.startsWith("..")) return [];
  const manifest = manifestsOf(tree)(posix.join(folder, "package.json"));
  const { source, module, main } = manifest;
  const exported = targetsIn(manifest, subpath);
  const entries = subpath === "." ? [...stringsIn(source), ...exported, ...stringsIn([module, main])] : exported;
  const targets = [...entries.flatMap(withSourceForms), `src/${subpath}`, subpath];
  return moduleAt(
    tree,
    targets.map((target) => posix.join(folder, target)),
  );
}

/** Where a package's `exports` or `imports` lead, under each of the conditions that a test may run with. */
function targetsIn(manifest: Manifest, entry: string | undefined): string[] {
  if (entry === undefined) return [];
  return CONDITIONS.flatMap((conditions) => {
    try {
      return resolve(manifest, entry, { conditions, unsafe: true }) || [];
    } catch {
      // It throws for an entry that the package does not offer under these conditions.
      return [];
    }
  });
}

/** An entry point often names built code, and the source is what matters. */
function withSourceForms(entry: string): string[] {
  return BUILD_FOLDER.test(entry) ? [entry.replace(BUILD_FOLDER, "src/"), entry] : [entry];
}

/** The targets of `specifier` in tsconfig's `paths`, whose keys may hold one `*`. */
function mappedBy(map: unknown, specifier: string): string[] {
  const entries = Object.entries(map ?? {}).sort(([one], [other]) => other.length - one.length);
  return entries.flatMap(([pattern, targets]) => {
    const [head = "", tail] = pattern.split("*");
    if (tail === undefined) return pattern === specifier ? stringsIn(targets) : [];
    if (!specifier.startsWith(head) || !specifier.endsWith(tail)) return [];
    const middle = specifier.slice(head.length, specifier.length - tail.length);
    return stringsIn(targets).map((target) => target.split("*").join(middle));
  });
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(stringsIn) : [];
}

const manifestsOf = memoize((tree: Tree) =>
  memoize((path: string): Manifest => {
    try {
      return (parseJsonc(path, tree.read(path) ?? "{}") as Manifest | null) ?? {};
    } catch {
      // A broken manifest resolves nothing; the project's own tools will report it.
      return {};
    }
  }),
);
