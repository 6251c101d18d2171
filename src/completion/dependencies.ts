import { posix } from "node:path";
import { LOCKFILES } from "../core/lockfiles.ts";
import type { Change, Tree } from "../core/tree.ts";
import { runnerNamed } from "../runners/registry.ts";

const MANIFEST =
  /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.(?:py|cfg)|requirements[\w.-]*\.txt|Pipfile|Gemfile|[\w-]+\.gemspec)$/;
const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies", "overrides", "resolutions"];

/** The file by which a change altered the dependencies that a scratch copy would share. */
export function changedDependencies(change: Change, isInput: (path: string) => boolean): string | undefined {
  return change.paths.filter(isInput).find((path) => {
    // A first install writes the lockfile and changes no dependency.
    if (pinsInstalledPackages(path)) return change.before.has(path);
    const [before, after] = [change.before, change.after].map((tree) => declared(path, tree));
    return before !== after;
  });
}

/** Whether a manifest names the package that a module belongs to. */
export function isDeclared(tree: Tree, module: string): boolean {
  const name = (module.split(/(?<!^@[\w-]+)\/|\./)[0] ?? "").toLowerCase().replaceAll("_", "-");
  const words = (path: string): string[] =>
    (tree.read(path) ?? "")
      .toLowerCase()
      .replaceAll("_", "-")
      .split(/[^\w@/-]+/);
  return tree.list().some((path) => MANIFEST.test(path) && words(path).includes(name));
}

/** A copy has Node's and Python's packages as they are installed now. Other tools fetch the baseline's own. */
function pinsInstalledPackages(path: string): boolean {
  const name = posix.basename(path);
  const manager = Object.hasOwn(LOCKFILES, name) ? runnerNamed(LOCKFILES[name] ?? "") : undefined;
  return manager?.scripts !== undefined || manager?.language === "python" || /^requirements[\w.-]*\.txt$/.test(name);
}

/** The part of a manifest that names dependencies. */
function declared(path: string, tree: Tree): string {
  const name = posix.basename(path);
  if (name === "pyproject.toml")
    return (tree.read(path)?.match(/^.*(?:[=<>~]= ?\d|= *"[\^~]\d|dependencies).*$/gm) ?? []).join("\n");
  if (name !== "package.json") return "";
  try {
    const manifest = JSON.parse(tree.read(path) ?? "{}");
    return JSON.stringify(DEPENDENCY_FIELDS.map((field) => Object.entries(manifest[field] ?? {}).sort()));
  } catch {
    return "unreadable";
  }
}
