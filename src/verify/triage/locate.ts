import { existsSync } from "node:fs";
import { isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { mayDefineTests } from "../../core/file-roles.ts";
import { foldersAbove } from "../../core/folders.ts";
import { addTo, groupBy } from "../../core/groups.ts";
import { memoize, once } from "../../core/lazy.ts";
import { normalizeText } from "../../core/text.ts";
import { walkFiles } from "../../core/walk.ts";
import { languageOf, manifestOf } from "../../languages/registry.ts";
import { definedTests, nameKey } from "../../languages/test-titles.ts";
import { readIfPresent } from "../../repo/files.ts";
import { realPath } from "../../repo/locate.ts";
import { runnerNamed } from "../../runners/registry.ts";
import type { Report, ReportedTest } from "../../runners/results.ts";
import type { TestIndex } from "../affected/test-index.ts";

/** Finds the project's files from what a tool calls them. Every answer is from the root, with `/`. */
export interface Locator {
  /** Undefined for a file that is not the project's. `near` is a folder to try first. */
  fileOf(printed: string, near?: string): string | undefined;
  /** Gives each test its file, by its name where the runner does not say. */
  withFiles(report: Report): ReportedTest[];
}

/** Without an index, it walks the folder when it needs to. */
export function createLocator(root: string, cwd: string, index?: TestIndex): Locator {
  const fromRoot = (file: string): string => relative(realRoot, file).split(sep).join("/");
  const realRoot = realPath(root);
  const folder = fromRoot(realPath(resolve(root, cwd))) || ".";
  const files = once(() => index?.files() ?? walkFiles(root));
  const byName = once(() => groupBy(files(), posix.basename));
  const read = memoize((path: string): string => normalizeText(readIfPresent(join(root, path)) ?? ""));
  const definers = memoize((language: string | undefined) =>
    groupByEach(
      (index ? [...index.titles().keys()] : files().filter(mayDefineTests)).filter(
        (path) => !language || languageOf(path) === language,
      ),
      (path) => [...new Set(index?.titles().get(path) ?? definedTests(path, read(path)))],
    ),
  );
  const modules = memoize((file: string) =>
    memoize((pattern: RegExp) =>
      (byName().get(file) ?? [])
        .map((path) => ({ name: pattern.exec(read(path))?.[1] ?? "", folder: posix.dirname(path) }))
        .sort((one, other) => other.name.length - one.name.length),
    ),
  );
  const isOwn = (path: string): boolean => folder === "." || path.startsWith(`${folder}/`);

  const resolveFile = memoize((request: string): string | undefined => {
    const [printed = "", near = ""] = request.split("\0");
    const name = posix.normalize(withoutScheme(printed).replaceAll("\\", "/"));
    const bases = [...(near ? [near] : []), folder, ...foldersAbove(folder)];
    const candidates = isAbsolute(name) ? [fromRoot(realPath(name))] : bases.map((base) => posix.join(base, name));
    const exact = candidates.find((path) => !/^\.\.\/|^\w:/.test(path) && existsSync(join(root, path)));
    if (exact || isAbsolute(name)) return exact;
    // The command changed folder on its way to the tool.
    const alike = (byName().get(posix.basename(name)) ?? []).filter((path) => path.endsWith(`/${name}`));
    // Or it names the file by its module's import path.
    const imported = (): string | undefined =>
      Object.entries(manifestOf(name)?.packageFiles ?? {})
        .map(([file, pattern]) => inModule(name, { file, name: pattern }))
        .find((path) => path && existsSync(join(root, path)));
    return alike.find(isOwn) ?? alike[0] ?? imported();
  });
  const fileOf = (printed: string, near = ""): string | undefined => resolveFile(`${printed}\0${near}`);

  const inModule = (importPath: string, packages: NonNullable<Report["packages"]>): string | undefined => {
    const module = modules(packages.file)(packages.name).find(({ name }) => `${importPath}/`.startsWith(`${name}/`));
    return module && posix.join(module.folder, importPath.slice(module.name.length)).replace(/\/$/, "");
  };

  const withFiles = ({ runner, tests, packages }: Report): ReportedTest[] => {
    const language = runnerNamed(runner)?.language;
    const seen = new Map<string, number>();
    const byTitle = (test: ReportedTest): string | undefined => {
      const all = definers(language).get(nameKey(test.title)) ?? [];
      if (all.length < 2) return all[0];
      const suite = test.suites[0]?.split(/\.|::|\$/).at(-1) ?? "";
      const own = all.some(isOwn) ? all.filter(isOwn) : all;
      const inSuite = own.length > 1 ? own.filter((path) => path.includes(suite) || read(path).includes(suite)) : own;
      // Runners go through files in order, so the second test of a name is in the second file that has one.
      const key = [...test.suites, test.title].join("\n");
      seen.set(key, (seen.get(key) ?? 0) + 1);
      return inSuite[(seen.get(key) ?? 1) - 1] ?? inSuite.at(-1) ?? own[0];
    };
    const inPackage = ({ title, suites, file = "", isWholeFile }: ReportedTest): string | undefined => {
      const place = packages && inModule(file, packages);
      const defining = isWholeFile ? [] : (definers(language).get(nameKey(suites[0] ?? title)) ?? []);
      return defining.find((path) => posix.dirname(path) === place) ?? place ?? defining[0];
    };
    return tests.map((test) => {
      const file = packages ? inPackage(test) : (test.file && fileOf(test.file)) || byTitle(test);
      return { ...test, file, title: test.isWholeFile && file && !packages ? file : test.title };
    });
  };
  return { fileOf, withFiles };
}

function withoutScheme(printed: string): string {
  try {
    return printed.startsWith("file://") ? fileURLToPath(printed) : printed;
  } catch {
    return printed;
  }
}

function groupByEach(paths: readonly string[], keysOf: (path: string) => readonly string[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    for (const key of keysOf(path)) addTo(groups, key, path);
  }
  return groups;
}
