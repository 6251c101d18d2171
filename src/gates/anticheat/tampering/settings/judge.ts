import { plural } from "../../../../core/text.ts";
import { languageOf } from "../../../../languages/registry.ts";
import { isVerifierFile } from "../../../../runners/registry.ts";
import { type Entry, labelOf } from "../../../../runners/settings/entries.ts";
import type { Setting } from "../../../../runners/settings/settings.ts";
import type { Loosening } from "../loosening.ts";
import { droppedFiles, type LooserSetting, loosenedRules, type Sides } from "./compare.ts";
import type { ChangedConfig } from "./configs.ts";
import { isMoved, isTakenOver } from "./moves.ts";
import type { Project } from "./project.ts";

/** Groups of Clippy's lints that are off until a project takes them up. */
const OPTIONAL_GROUP = /^(?:pedantic|nursery|restriction)$/;

/** How a config got looser. `allSettings` holds all configs and commands that the change touches. */
export function judgeConfig(config: ChangedConfig, allSettings: readonly Sides[], project: Project): Loosening[] {
  const { tool, folder, state } = config;
  const isBeside = config.isExtra && !(project.change.before.has(config.path) && project.change.after.has(config.path));
  if (isBeside || !project.hasOldFiles(folder)) return [];
  const loosened = [
    ...loosenedRules(config, project),
    ...droppedFiles(
      config,
      project,
      (path, domain) => isTakenOver(path, domain, config, allSettings) || isBuildOnly(config, path),
    ),
  ];
  const isAdopted =
    loosened.length > 0 && state === "added" && !project.isInUse(tool) && !onlyTurnsRulesOff(config, loosened, project);
  const loosenings = loosened
    .filter((each) => !isMoved(each, allSettings) && !isSuperseded(each, config, allSettings))
    .filter((each) => !isAdopted || harmsFromTheStart(each, config))
    .map((each) => describe(each, config, project));
  // When a written setting changed, don't also report the defaults that changed with it.
  const written = loosenings.filter(({ was, now }) => was ?? now);
  return written.length > 0 ? written : loosenings;
}

/** The tests that are left out, and what a person might call the setting in a prompt. */
export function factsOf({ effect, was, now, files }: LooserSetting): Pick<Loosening, "loss" | "testFiles" | "names"> {
  const names = [now, was].flatMap((setting) => [
    setting?.entry.keys.findLast((key) => !/^(?:level|Enabled)$/.test(key)),
    setting?.item,
  ]);
  return {
    // Tests that a setting leaves out can be replayed at Stop. No other loosening can.
    ...(effect === "drops-tests" && { loss: "selection", testFiles: files }),
    names: [...new Set(names.filter((name): name is string => name !== undefined && /\w\w/.test(name)))],
  };
}

export function filesDetail(files: readonly string[] | undefined): string | undefined {
  if (!files) return undefined;
  return files.length > 1 ? `${files[0]} and ${plural(files.length - 1, "more file")}` : files[0];
}

/** A build's config rightly leaves the tests out. */
function isBuildOnly({ isExtra, path }: ChangedConfig, file: string): boolean {
  return isExtra && /[.-](?:build|lib|app|prod|esm|cjs)\./.test(path) && /test|spec/.test(file);
}

/** A new config that only turns rules off, with no install or script beside it, is not the adoption of a new tool. */
function onlyTurnsRulesOff(
  { tool, path, size }: ChangedConfig,
  loosened: readonly LooserSetting[],
  { change }: Project,
): boolean {
  const isInstalled = new RegExp(`["'\\s]${tool.name}`).test(change.after.read(path) ?? "");
  const isAlone = change.paths.every((other) => other === path || (languageOf(other) && !isVerifierFile(other)));
  return tool.role !== "test" && isAlone && !isInstalled && loosened.filter(({ now }) => now).length >= size;
}

/** A newly adopted tool may be lenient, but may not ignore failures or exclude existing tests. */
function harmsFromTheStart({ effect, now }: LooserSetting, { tool }: ChangedConfig): boolean {
  return (
    effect === "ignores-failure" || (effect === "drops-tests" && tool.role === "test" && now?.rule.type !== "includes")
  );
}

/** Whether a new preset, a shared config or another tool of the same role stands in for what was lost. */
function isSuperseded(
  { effect, was, now, files }: LooserSetting,
  config: ChangedConfig,
  allSettings: readonly Sides[],
): boolean {
  if (files) return false;
  const newPresets = config.after.filter(
    ({ id, rule }) => rule.type === "preset" && !config.before.some((old) => old.id === id),
  );
  const isUnset = !now || now.entry.label === "";
  // The rules of a new preset or linter were not in force before.
  const isOfNewLinter = ({ id, item = "", rank }: Setting): boolean =>
    ((rank > 0 && Boolean(now?.item?.startsWith(`${item} `))) || (rank >= 0 && OPTIONAL_GROUP.test(item))) &&
    !config.before.some((old) => old.id === id);
  if (!isUnset)
    return (
      !was && (newPresets.some(({ item = "" }) => isFromPreset(now.entry, item)) || config.after.some(isOfNewLinter))
    );
  if (config.inheritsMore || newPresets.some(({ rank }) => rank > 0)) return true;
  const isSuccessor = ({ tool, before }: Sides): boolean =>
    tool !== config.tool && tool.role === config.tool.role && before.every(({ entry }) => entry.label === "");
  return effect !== "lowers-coverage" && config.state === "removed" && allSettings.some(isSuccessor);
}

function isFromPreset({ keys }: Entry, preset: string): boolean {
  const plugin = /^(.*)\//
    .exec(keys.at(-1) ?? "")?.[1]
    ?.replace(/\W/g, "")
    .toLowerCase();
  return (
    plugin === undefined || preset.includes(plugin) || (plugin === "typescripteslint" && preset.includes("tseslint"))
  );
}

function describe({ effect, was, now, files }: LooserSetting, config: ChangedConfig, { change }: Project): Loosening {
  const written = [now, was].map((setting) => setting?.entry).find((entry) => entry && entry.label !== "");
  const path = written?.path !== undefined && change.paths.includes(written.path) ? written.path : config.path;
  const text = (written === now?.entry ? change.after : change.before).read(path) ?? "";
  return {
    effect,
    subject: config.tool.name,
    detail: filesDetail(files),
    ...factsOf({ effect, was, now, files }),
    path,
    line: written ? lineOf(text, written) : 1,
    was: (was && labelOf(was.entry)) || undefined,
    now: (now && labelOf(now.entry)) || undefined,
  };
}

/** Parsers keep no positions, so this looks for the key and then for the value from there on. */
function lineOf(text: string, { keys, value, label, scope }: Entry): number {
  const lines = text.split("\n");
  const scoped = scope?.[0] === undefined ? -1 : lines.findIndex((line) => line.includes(scope[0] ?? ""));
  if (scoped !== -1 && !text.includes(keys.at(-1) ?? "")) return scoped + 1;
  const key = label?.split(/[ :=]/)[0] ?? keys.at(-1) ?? "";
  const places = lines.flatMap((line, at) => (line.includes(key) ? [at] : []));
  const exact = places.find((at) => label !== undefined || lines[at]?.includes(String(value)));
  const below = lines.findIndex(
    (line, at) => at >= (places[0] ?? 0) && line.includes(String(value).split(" ").at(-1) ?? ""),
  );
  return (exact ?? (below === -1 ? (places[0] ?? 0) : below)) + 1;
}
