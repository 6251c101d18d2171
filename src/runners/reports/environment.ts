import { join } from "node:path";
import { foldersAbove } from "../../core/folders.ts";
import { packageRoot } from "../../core/package-root.ts";
import { filesOnDisk, type Invocation } from "../invocations.ts";
import { RUNNERS } from "../registry.ts";

export interface AddedEnvironment {
  readonly addedEnv: Record<string, string>;
  /** Whether a failing run could not use `addedEnv`, in a container say, and has to run again without it. */
  rejectsAddedEnv(output: string): boolean;
}

const UNWRITABLE_FOLDER = /(?:EROFS|EACCES|ENOENT|Errno \d+).{0,200}truegreen-runs-/;
const ENV_FILE = /(?:^|\/)\.env(?!.*(?:example|sample))[\w.]*$/;

/** The variables that make every runner report each test into `folder`. They only add to the project's own. */
export async function reportingEnvironment(
  folder: string,
  env: NodeJS.ProcessEnv,
  settings: string,
): Promise<AddedEnvironment> {
  const modules = await Promise.all(RUNNERS.flatMap(({ reporting }) => reporting?.() ?? []));
  const all = [...new Set(modules.map(({ reporting }) => reporting))];
  const shipped = (name: string): string => join(packageRoot(), "runtime", "reporters", name);
  const words: Record<string, string> = {};
  const addedEnv: Record<string, string> = { TRUEGREEN_REPORTS: folder };
  for (const { additions, defaults } of all) {
    for (const [name, added] of Object.entries(additions({ folder, env, shipped, settings }))) {
      if (!env[name] && hasOwnDefault(name, settings)) continue;
      words[name] = added;
      addedEnv[name] = [env[name] || defaults?.(env)[name], added].filter(Boolean).join(" ");
    }
  }
  const rejections = [UNWRITABLE_FOLDER, ...all.flatMap(({ rejected }) => rejected ?? [])];
  return {
    // A runner takes these words out again, so that one which its tests start writes no report.
    addedEnv: { ...addedEnv, TRUEGREEN_ADDED: JSON.stringify(words) },
    rejectsAddedEnv: (output): boolean => rejections.some((pattern) => pattern.test(output.slice(-20_000))),
  };
}

/**
 * Whether setting a variable would take something from the project: a value that a script, a Makefile or an env file
 * gives it only while it is not set. A Makefile may also paste it into a command.
 */
export function hasOwnDefault(variable: string, settings: string): boolean {
  return new RegExp(`\\b${variable}\\s*\\?=|\\$\\{${variable}:?[-=][^}]|\\$\\(${variable}\\)`).test(settings);
}

/** As one text: a verifier's commands, the files that hold them, and the test runners' configs on the way to them. */
export function settingsText(invocations: readonly Invocation[], root: string): string {
  const folders = [...new Set(invocations.flatMap(({ command }) => foldersAbove(`${command.folder}file`)))];
  const disk = filesOnDisk(root, folders);
  const isConfig = (path: string): boolean => RUNNERS.some(({ reporting, files }) => reporting && files?.test(path));
  const sites = invocations.flatMap(({ command }) => command.trail);
  const scriptFiles = sites.map(({ path }) => path).filter((path) => path !== "" && !path.endsWith("package.json"));
  // Only the names of an env file are kept, each in the form of a default.
  const envNames = disk
    .list()
    .filter((path) => ENV_FILE.test(path))
    .flatMap((path) => disk.read(path)?.match(/(?<=^\s*(?:export +)?)\w+(?= *=)/gm) ?? []);
  return [
    ...sites.map(({ text }) => text),
    ...invocations.map(({ command }) => command.words.join(" ")),
    ...[...new Set([...scriptFiles, ...disk.list().filter(isConfig)])].map((path) => disk.read(path)),
    ...envNames.map((name) => `${name} ?=`),
  ].join("\n");
}
