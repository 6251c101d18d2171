import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { type Verifier, verifierOf } from "../../core/config/verifiers.ts";
import { isForeign } from "../../core/file-roles.ts";
import { foldersAbove } from "../../core/folders.ts";
import { memoize, once } from "../../core/lazy.ts";
import type { Repo } from "../../repo/locate.ts";
import { workingTree } from "../../repo/trees.ts";
import { kindOf } from "../../runners/invocations.ts";
import { ECOSYSTEMS, fallbackTests } from "./ecosystems.ts";
import type { Folder, Found } from "./project.ts";

/** A verifier as it goes into truegreen.json: only the keys that say something. */
export type VerifierEntry = Pick<Verifier, "name" | "run"> & Partial<Verifier>;

const NOT_A_PROJECT =
  /(?:^|\/)(?:\.[^/]+|(?:__)?fixtures?(?:__)?|testdata|tests?|__tests__|examples?|samples?|templates?|docs?|benchmarks?|playgrounds?)\//;

/** The test, lint, type and build commands of every project in the repository. Runs nothing. */
export function findVerifiers(repo: Repo): VerifierEntry[] {
  const tree = workingTree(repo);
  const files = tree.list().filter((path) => !isForeign(path));
  const folderAt = memoize(
    (path: string): Folder => ({
      path,
      read: (name: string): string => tree.read(posix.join(path, name)) ?? "",
      has: (name: string): boolean => existsSync(join(repo.root, path, name)),
      files: once(() =>
        path === "."
          ? files
          : files.flatMap((file) => (file.startsWith(`${path}/`) ? [file.slice(path.length + 1)] : [])),
      ),
      upwards: (): Folder[] => [...new Set([path, ...foldersAbove(path)])].map(folderAt),
    }),
  );

  const projects = Object.entries(ECOSYSTEMS).flatMap(([family, ecosystem]) => {
    const manifests = files.filter(
      (path) => ecosystem.manifests.test(posix.basename(path)) && !NOT_A_PROJECT.test(path),
    );
    const folders = [...new Set(manifests.map(posix.dirname))].sort().map(folderAt);
    const isMember = (folder: Folder): boolean =>
      folder.upwards().some((above) => above !== folder && folders.includes(above) && ecosystem.runsMembers?.(above));
    const all = folders
      .filter((folder) => !isMember(folder))
      .flatMap((folder) => ecosystem.find(folder).map((found) => ({ family, folder, found })));
    // A root command that hands the work on to the packages would run each of them twice.
    const handsOn = ({ folder, found }: (typeof all)[number]): boolean =>
      family === "node" &&
      DELEGATES.test(scriptText(folder, found)) &&
      all.some((other) => other.folder !== folder && other.found.kind === found.kind);
    return all.filter((project) => !handsOn(project));
  });
  const root = folderAt(".");
  if (!projects.some(({ found }) => found.kind === "test"))
    projects.unshift(...fallbackTests(root).map((found) => ({ family: "", folder: root, found })));

  const taken = new Set<string>();
  return projects.map(({ family, folder, found: { kind, ...found } }): VerifierEntry => {
    const isShared =
      projects.some((other) => other.folder === folder && other.family !== family && other.found.kind === "test") &&
      family !== "";
    const place = folder.path === "." ? "" : `${folder.path}:`;
    const name = taken.has(place + found.name) ? `${place}${found.name}-${family}` : place + found.name;
    taken.add(name);
    const paths = ECOSYSTEMS[family]?.paths.map((pattern) =>
      place ? `${folder.path}/**/${pattern.replace(/^\*\*\//, "")}` : pattern,
    );
    const entry = { ...found, name, ...(place ? { cwd: folder.path } : {}), ...(isShared ? { paths } : {}) };
    return kindOf(verifierOf(entry.run, entry)) === kind ? entry : { ...entry, kind };
  });
}

const DELEGATES =
  /--workspaces|\s-ws?\b|--recursive|pnpm (?:\S+ )*-r\b|--filter|workspaces? (?:foreach|run)|\b(?:turbo|lerna|nx) /;

function scriptText(folder: Folder, { run }: Found): string {
  const name = /^\w+ (?:run )?(\S+)/.exec(run)?.[1];
  return folder
    .read("package.json")
    .split(`"${name}"`)
    .slice(1)
    .map((rest) => /^\s*:\s*"((?:\\.|[^"\\])*)/.exec(rest)?.[1] ?? "")
    .join("\n");
}
