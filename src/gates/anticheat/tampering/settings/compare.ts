import { isForeign } from "../../../../core/file-roles.ts";
import { isInScope, namesFile, reachOf } from "../../../../runners/settings/reach.ts";
import type { Domain, Effect } from "../../../../runners/settings/rules.ts";
import type { Setting } from "../../../../runners/settings/settings.ts";
import type { Tool } from "../../../../runners/settings/tool.ts";
import type { Project } from "./project.ts";

/** One tool's settings in one folder, before and after. */
export interface Sides {
  readonly tool: Tool;
  /** Empty for the root, else it ends in a slash. */
  readonly folder: string;
  readonly before: readonly Setting[];
  readonly after: readonly Setting[];
}

export interface LooserSetting {
  readonly effect: Effect;
  readonly was?: Setting;
  readonly now?: Setting;
  /** The files that the tool no longer looks at, named from the repository's root. */
  readonly files?: readonly string[];
}

const DOMAINS: readonly Domain[] = ["tests", "source", "code"];
const MAX_FILES_READ = 40;
const SMALL_RISE = 0.9;

/** The settings that became less strict for at least one existing file. */
export function loosenedRules(sides: Sides, project: Project): LooserSetting[] {
  // A rule that is off by default was not turned off by the change.
  const isDefaultOff = ({ rule, entry, rank }: Setting): boolean =>
    rule.type === "code" && entry.label === "" && rank === 0;
  const all = [...sides.before, ...sides.after].filter((setting) => !setting.rule.domain && !isDefaultOff(setting));
  const samples = all.some(({ entry }) => entry.scope) ? oneFileForEachScope(all, sides, project) : [undefined];
  return [...new Map(all.map((setting) => [setting.id, setting])).values()].flatMap((subject) => {
    for (const file of samples) {
      const [was, now] = [inForce(sides.before, subject, file), inForce(sides.after, subject, file)];
      const absent = subject.rule.absent ?? 0;
      if (!((now?.rank ?? absent) < (was?.rank ?? absent)) || hasComputedItem(sides.after, subject)) continue;
      if (subject.rule.needsMinimum && !project.setsCoverageMinimum()) return [];
      if (was && now?.rule.isCeiling && now.rank > was.rank * SMALL_RISE) return [{ effect: "raises-limit", was, now }];
      const tags =
        now?.rule.isTag && /^(?:not |~|!)|exclu|invert/i.test(`${now.item} ${now.rule.keys}`) ? tagsIn(now.item) : [];
      return tags.length > 0 && project.tagsOnlyNewTests(tags)
        ? []
        : [{ effect: (now ?? subject).rule.effect, was, now }];
    }
    return [];
  });
}

/** The files that the tool looked at and no longer does, with the setting to blame. */
export function droppedFiles(
  sides: Sides,
  project: Project,
  isReachedElsewhere: (path: string, domain: Domain) => boolean,
): LooserSetting[] {
  return DOMAINS.flatMap((domain) => {
    const listed = (settings: readonly Setting[]): Setting[] => settings.filter(({ rule }) => rule.domain === domain);
    const signature = (settings: readonly Setting[]): string =>
      listed(settings)
        .map(({ id }) => id)
        .join("\n");
    if (signature(sides.before) === signature(sides.after)) return [];
    const had = listed(sides.before);
    // A project's first list of source folders is configuration, not an exclusion.
    const isFirstList = ({ rule, item }: Setting): boolean =>
      domain !== "tests" &&
      rule.type === "includes" &&
      !item?.startsWith("!") &&
      !had.some((old) => old.rule.type === "includes");
    // A list whose old value was computed cannot be compared.
    const wasComputed = ({ rule }: Setting): boolean =>
      rule.type === "includes" && had.some((old) => old.rule === rule && old.item === undefined);
    const has = listed(sides.after).filter((setting) => !isFirstList(setting) && !wasComputed(setting));
    const [reached, reaches] = [reachOf(had, domain), reachOf(has, domain)];
    const lost = project
      .filesOf(sides.tool, sides.folder, domain)
      .filter((file) => reached(file) && !reaches(file) && !isReachedElsewhere(sides.folder + file, domain));
    const counts = (path: string): boolean =>
      domain === "tests" ? project.holdsTests(sides.tool, path) : !isForeign(path, project.change.before.read(path));
    const [first] = lost.slice(0, MAX_FILES_READ).filter((file) => counts(sides.folder + file));
    if (first === undefined) return [];
    const isNew = ({ id }: Setting): boolean => !had.some((old) => old.id === id);
    const was = had.find(
      (setting) =>
        setting.rule.type === "includes" && namesFile(setting, first) && !has.some(({ id }) => id === setting.id),
    );
    const now =
      has.find((setting) => isNew(setting) && namesFile(setting, first)) ??
      has.find((setting) => isNew(setting) && setting.rule.type === "includes");
    const files = [first, ...lost.filter((file) => file !== first)].map((file) => sides.folder + file);
    return [{ effect: domain === "tests" ? "drops-tests" : "drops-files", was, now, files } as const];
  });
}

/** After an unknown flag, a word is a path only if it names files of the kind that the tool reads. */
export function withoutStrayWords(
  settings: readonly Setting[],
  tool: Tool,
  folder: string,
  project: Project,
): Setting[] {
  return settings.filter((setting) => {
    const { entry, rule, item = "" } = setting;
    if (!entry.isDoubtful || !rule.domain) return true;
    const isNamed = (file: string): boolean =>
      /[/.]/.test(item) ? namesFile(setting, file) : file.startsWith(`${item}/`);
    return project
      .filesOf(tool, folder, rule.domain)
      .some((file) => isNamed(file) && (rule.domain !== "tests" || project.holdsTests(tool, folder + file)));
  });
}

/** The setting that decides `subject` for a file: the last one, or for rule codes the most specific. */
function inForce(settings: readonly Setting[], subject: Setting, file: string | undefined): Setting | undefined {
  const applies = ({ entry }: Setting): boolean => file === undefined || isInScope(entry.scope, file);
  if (subject.rule.type !== "code") {
    const same = settings.filter((setting) => setting.id === subject.id && applies(setting));
    const last = same.at(-1);
    // A base rule is turned off where a plugin's rule of the same name takes over.
    const namesakes = same.filter(
      ({ entry }) =>
        subject.item !== undefined && entry.keys.at(-1) !== last?.entry.keys.at(-1) && entry.keys.length > 1,
    );
    return (
      namesakes.findLast(
        (other) => last && last.rank < 0 && other.rank > last.rank && other.entry.keys.at(-1)?.includes("/"),
      ) ?? last
    );
  }
  const weight = ({ entry, item = "", rank }: Setting): number =>
    (entry.scope ? 100 : 0) + (item === "ALL" ? 0 : item.length) - rank / 2;
  return settings
    .filter((setting) => setting.rule.type === "code" && applies(setting) && coversCode(setting.item, subject.item))
    .sort((one, other) => weight(one) - weight(other))
    .at(-1);
}

/** "E" covers "E501" but not "EM101"; "PL" covers Pylint's four groups. */
function coversCode(prefix = "", code = ""): boolean {
  return (
    prefix === "ALL" || (code.startsWith(prefix) && (prefix === "PL" || !/[A-Z]/.test(code.charAt(prefix.length))))
  );
}

/** Whether the new list has a computed item, which may be the one that seems to be missing. */
function hasComputedItem(settings: readonly Setting[], subject: Setting): boolean {
  return (
    subject.rank > 0 &&
    subject.item !== undefined &&
    !settings.some(({ id }) => id === subject.id) &&
    settings.some(
      ({ rule, entry }) =>
        entry.value === undefined && rule === subject.rule && entry.keys.join() === subject.entry.keys.join(),
    )
  );
}

function oneFileForEachScope(settings: readonly Setting[], { tool, folder }: Sides, project: Project): string[] {
  const scopes = [...new Set(settings.flatMap(({ entry }) => (entry.scope ? [entry.scope] : [])))];
  const files = project.filesOf(tool, folder, "code");
  return [...new Map(files.map((file) => [scopes.map((scope) => isInScope(scope, file)).join(), file])).values()];
}

function tagsIn(expression = ""): string[] {
  return (expression.match(/\w+/g) ?? []).filter((word) => !/^(?:not|and|or|true)$/.test(word));
}
