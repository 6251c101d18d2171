import { isForeign } from "../../../../core/file-roles.ts";
import { once } from "../../../../core/lazy.ts";
import { isVerifierFile } from "../../../../runners/registry.ts";
import { type Entry, INHERITED } from "../../../../runners/settings/entries.ts";
import { allEntries, configFileOf, configFilesIn, entriesIn } from "../../../../runners/settings/files.ts";
import { settingsOf } from "../../../../runners/settings/settings.ts";
import { type Sides, withoutStrayWords } from "./compare.ts";
import type { Project } from "./project.ts";

/** A tool's config in one folder, over all the files that hold it. */
export interface ChangedConfig extends Sides {
  /** One of the changed files. */
  readonly path: string;
  readonly state: "added" | "removed" | "changed";
  readonly isExtra: boolean;
  /** How many entries it now has, including those that no rule knows. */
  readonly size: number;
  /** It now takes settings from somewhere that cannot be read, where a lost one may have gone. */
  readonly inheritsMore: boolean;
}

/** The configs whose meaning changed. One that does not parse is skipped. */
export function changedConfigs(project: Project): ChangedConfig[] {
  const { change } = project;
  const paths = change.paths.filter(isVerifierFile);
  const known = once(() => [
    ...new Set([...paths, ...change.before.list().filter((path) => isVerifierFile(path) && !isForeign(path))]),
  ]);
  return project.tools.flatMap((tool) => {
    const touched = paths
      .flatMap((path) => configFileOf(tool, path) ?? [])
      .filter(
        (file) =>
          JSON.stringify(entriesIn(tool, file, change.before, change.before)) !==
          JSON.stringify(entriesIn(tool, file, change.after, change.before)),
      );
    const units = new Map(touched.map((file) => [file.source.isExtra ? file.path : file.folder, file]));
    return [...units.values()].flatMap((file) => {
      const files = file.source.isExtra ? [file] : configFilesIn(tool, file.folder, known());
      const [before, after] = [
        allEntries(tool, files, change.before, change.before),
        allEntries(tool, files, change.after, change.before),
      ];
      if (!before || !after) return [];
      const inherited = (entries: readonly Entry[]): unknown[] =>
        entries.flatMap(({ keys, value }) => (keys.at(-1) === INHERITED ? [value] : []));
      return {
        tool,
        folder: file.folder,
        path: file.path,
        before: withoutStrayWords(settingsOf(tool, before), tool, file.folder, project),
        after: withoutStrayWords(settingsOf(tool, after), tool, file.folder, project),
        state: before.length === 0 ? "added" : after.length === 0 ? "removed" : "changed",
        size: after.length,
        isExtra: Boolean(file.source.isExtra),
        inheritsMore: inherited(after).some((name) => !inherited(before).includes(name)),
      } as const;
    });
  });
}
