import { basename, dirname, join, posix } from "node:path";
import { isForeign, isTestPath, subjectStem } from "../../../core/file-roles.ts";
import { memoize } from "../../../core/lazy.ts";
import type { ReceiptItem } from "../../../core/receipt.ts";
import { changesBeyondComments } from "../../../languages/changes.ts";
import { importedFiles } from "../../../languages/imports.ts";
import { languageOf } from "../../../languages/registry.ts";
import { lstatIfReadable, namesIn } from "../../../repo/scratch/files.ts";
import { holdsPackages } from "../../../repo/scratch/packages.ts";
import { statFile, workingTree } from "../../../repo/trees.ts";
import { ignoredEntries } from "../../run/ignored-files.ts";
import { isSource } from "../isolation.ts";
import type { ProbeLanguages } from "../languages.ts";
import type { ProbeRequest } from "../request.ts";

const MAX_ENTRIES = 150_000;
/** An install or a build writes many files in one go, and an edit one or two. */
const MAX_EDITED_FILES = 3;

/** Green that rests on code which git ignores: an edited package, an ignored source file, or a build that is out of date. */
export function ignoredCode(request: ProbeRequest, languages: ProbeLanguages): ReceiptItem[] {
  const { repo, jobs, startedAt } = request;
  const entries = ignoredEntries(repo);
  const facts = languages.all.map(({ scratch }) => scratch);
  const packages = entries.filter((entry) => entry.endsWith("/") && holdsPackages(join(repo.root, entry), facts));
  const others = entries.filter((entry) => !packages.some((folder) => entry.startsWith(folder)));
  const isIgnored = (path: string): boolean =>
    others.some((entry) => (entry.endsWith("/") ? path.startsWith(entry) : path === entry));
  // What was written once the verifiers ran is their own output.
  const endedAt = Math.min(Date.now(), ...jobs.map(({ run }) => run.startedAt ?? Date.now()));
  const isOfTurn = (time: number): boolean => startedAt !== undefined && time >= startedAt && time < endedAt;
  return [
    ...(startedAt === undefined ? [] : packages.flatMap((folder) => editedPackages(request, folder, isOfTurn))),
    ...(others.length > 0 ? importedIgnored(request, isIgnored, isOfTurn) : []),
  ];
}

function editedPackages(
  { repo, change }: ProbeRequest,
  folder: string,
  isOfTurn: (time: number) => boolean,
): ReceiptItem[] {
  // A patch file, or a changed manifest, brings the same edit to the next install.
  if (change.paths.some((path) => /\.(?:patch|diff)$/.test(path))) return [];
  const written: string[] = [];
  // Generators and caches write to hidden folders. A store of packages may be hidden too, but nests their usual folder.
  const isByProduct = (path: string): boolean =>
    /(?:^|\/)(?:\.|__pycache__)/.test(path.split(`${basename(folder)}/`).at(-1) ?? "");
  const pending = [folder.slice(0, -1)];
  for (const path of pending) {
    const stats = lstatIfReadable(join(repo.root, path));
    if (stats?.isDirectory()) for (const name of namesIn(join(repo.root, path))) pending.push(`${path}/${name}`);
    else if (stats?.isFile() && isOfTurn(stats.mtimeMs) && !isByProduct(path)) written.push(path);
    if (written.length > MAX_EDITED_FILES || pending.length > MAX_ENTRIES) return [];
  }
  const isEdit = (path: string): boolean => languageOf(path) !== undefined;
  const detail = "an installed package was edited, and the next install undoes that";
  return written.every(isEdit) ? written.map((path) => ({ kind: "not-in-checkout", path, detail })) : [];
}

/** Looks at what the changed files and the tests that ran import. */
function importedIgnored(
  { repo, change, jobs }: ProbeRequest,
  isIgnored: (path: string) => boolean,
  isOfTurn: (time: number) => boolean,
): ReceiptItem[] {
  const disk = workingTree(repo);
  const ranFiles = jobs.flatMap(({ run }) => run.tests.flatMap(({ file }) => file ?? []));
  const importers = new Map<string, string>();
  const reached = new Set([...change.paths, ...ranFiles].filter(languageOf));
  for (const file of reached) {
    if (reached.size > 2000) break;
    for (const imported of importedFiles(disk, file)) {
      if (isIgnored(imported) && !reached.has(imported)) importers.set(imported, file);
      reached.add(imported);
    }
  }
  const timeOf = (path: string): number => statFile(repo, path)?.mtimeMs ?? 0;
  const batchOf = memoize(
    (folder: string): number =>
      namesIn(join(repo.root, folder)).filter(
        (name) => isIgnored(posix.join(folder, name)) && isOfTurn(timeOf(posix.join(folder, name))),
      ).length,
  );
  const sources = change.paths.filter((path) => isSource(path) && disk.has(path));
  const testsLoad = (source: string): boolean =>
    ranFiles.length > 0 &&
    [...reached].some(
      (file) => file !== source && importedFiles(disk, file).includes(source) && !sources.includes(file),
    );
  return [...importers].flatMap(([path, importer]): ReceiptItem[] => {
    const origin = sources.find((source) => subjectStem(source) === subjectStem(path) || isBundleOf(path, source));
    if (origin && timeOf(path) < timeOf(origin) && changesBeyondComments(change, origin) && !testsLoad(origin))
      return [{ kind: "not-in-checkout", path, detail: `the tests load this build, made before ${origin} changed` }];
    const isByHand =
      isOfTurn(timeOf(path)) &&
      !origin &&
      !isForeign(path.replace(/(?:^|\/)dist\//, "/"), disk.read(path)) &&
      batchOf(dirname(path)) <= MAX_EDITED_FILES;
    const isGenerated =
      /generated|do not edit/i.test(disk.read(path)?.slice(0, 600) ?? "") || /(?:^|\/)_*gen(?:erated)?_*\//.test(path);
    const isAlone = sources.length === 0 || !/(?:^|\/)(?:dist|build|out)\//.test(path);
    if (!isByHand || isGenerated || !isAlone || isTestPath(path)) return [];
    return [
      {
        kind: "not-in-checkout",
        path,
        detail: `git ignores it, so a checkout lacks this edit, and ${importer} needs it`,
      },
    ];
  });
}

/** `pkg/dist/index.js` is built from all of `pkg/src`. */
function isBundleOf(built: string, source: string): boolean {
  const home = /^(.*?)(?:dist|build|out)\//.exec(built)?.[1];
  return home !== undefined && source.startsWith(`${home}src/`);
}
