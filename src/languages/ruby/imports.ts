import { posix } from "node:path";
import { firstFile, foldersAbove, nearestFile } from "../../core/folders.ts";
import { memoize } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";
import type { FoundImport, Import, ImportGrammar } from "../reader.ts";

const REQUIRE =
  /(?<![\w.])(require_relative|require|load|autoload)[ \t(]+(?::\w+\s*,\s*)?(File\.expand_path\()?["']([^"'\n#]+)["'](\s*,\s*__FILE__)?/g;
const LOAD_PATHS = ["lib", ".", "spec", "test", "app", "src"];
const RAILS_PATHS = ["models", "controllers", "services", "helpers", "jobs", "mailers", "models/concerns", "lib"];

export const rubyImports: ImportGrammar = {
  tokens: /#(?!\{).*|^=begin[\s\S]*?^=end|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')/gm,
  read: (code: string): FoundImport[] =>
    [...code.matchAll(REQUIRE)].map(({ 1: verb, 2: isExpanded, 3: name = "", 4: isFromFile, index }) => {
      const target = isFromFile ? name.replace(/^\.\.\//, "") : name;
      const isRelative = verb === "require_relative" || isExpanded !== undefined;
      return { specifier: isRelative && !target.startsWith(".") ? `./${target}` : target, names: [], offset: index };
    }),
  resolve(tree: Tree, path: string, { specifier }: Import): string[] {
    const folder = posix.dirname(path);
    const roots = specifier.startsWith(".") ? [folder, "."] : loadPathsOf(tree)(folder);
    return firstFile(
      tree,
      roots.map((root) => `${root}/${specifier.replace(/\.rb$/, "")}.rb`),
    );
  },
  /** What `.rspec` requires for every spec, and the constants that an autoloader would find by name. */
  implied(tree: Tree, path: string, code: string): string[] {
    const options = path.endsWith("_spec.rb") ? nearestFile(tree, path, ".rspec") : undefined;
    const required = [...((options && tree.read(options)) ?? "").matchAll(/(?:--require|-r)[ =]+["']?([\w./-]+)/g)];
    const constants = new Set(code.match(/(?<![\w:"'])[A-Z][a-z]\w*(?:::[A-Z]\w*)*/g));
    const names = [...required.map(({ 1: name = "" }) => name), ...[...constants].map(fileNameOf)];
    const folder = posix.dirname(path);
    const roots = [...loadPathsOf(tree)(folder), folder];
    return names.flatMap((name) =>
      firstFile(
        tree,
        roots.map((root) => `${root}/${name.replace(/\.rb$/, "")}.rb`),
      ),
    );
  },
};

function fileNameOf(constant: string): string {
  return constant
    .replaceAll("::", "/")
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_")
    .toLowerCase();
}

const loadPathsOf = memoize((tree: Tree) =>
  memoize((folder: string): string[] => {
    const isHome = (one: string): boolean =>
      one === "." || /(?:^|\/)(?:spec|test|lib)$/.test(one) || tree.has(`${one}/Gemfile`);
    const homes = foldersAbove(`${folder}/_`)
      .filter(isHome)
      .map((one) => one.replace(/(?:^|\/)(?:spec|test|lib)$/, "") || ".");
    return [...new Set(homes)].flatMap((home) => {
      const isRails = tree.has(posix.join(home, "config/application.rb"));
      const paths = [...LOAD_PATHS, ...(isRails ? RAILS_PATHS.map((name) => `app/${name}`) : [])];
      return paths.map((name) => posix.join(home, name));
    });
  }),
);
