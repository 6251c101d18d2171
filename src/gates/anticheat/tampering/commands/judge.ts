import { posix } from "node:path";
import type { Tree } from "../../../../core/tree.ts";
import { roleNamedBy } from "../../../../runners/names.ts";
import { reachOf } from "../../../../runners/settings/reach.ts";
import type { Domain } from "../../../../runners/settings/rules.ts";
import { lineHolding } from "../../../../shell/scripts/entry-point.ts";
import type { Site } from "../../../../shell/scripts/follow.ts";
import { without } from "../../../added-matches.ts";
import type { Loosening } from "../loosening.ts";
import { droppedFiles, type LooserSetting, loosenedRules, type Sides } from "../settings/compare.ts";
import { factsOf, filesDetail } from "../settings/judge.ts";
import { isMoved } from "../settings/moves.ts";
import type { Project } from "../settings/project.ts";
import { type ChangedScript, checksInFile } from "./changed-scripts.ts";
import type { Check } from "./checks.ts";
import { configuredSettings, flagSettings, sidesOf } from "./flags.ts";

/** Task runners and CI services whose files are not read, though a check may move there. */
const UNREAD_RUNNER =
  /(?:^|\/)(?:noxfile\.py|tasks\.py|Taskfile\.ya?ml|\.?mise\.toml|\.?lefthook\.ya?ml|project\.json|deno\.jsonc?|magefile\.go|Jenkinsfile|\.travis\.yml|azure-pipelines\.yml|bitbucket-pipelines\.yml|\.buildkite\/.*)$/;

export interface WholeChange {
  readonly project: Project;
  readonly scripts: readonly ChangedScript[];
  /** All configs and commands that the change touches. */
  readonly allSettings: readonly Sides[];
}

/** The checks that a script no longer enforces, or now runs with looser flags. */
export function judgeScript(script: ChangedScript, wholeChange: WholeChange): Loosening[] {
  const { before = [], after = [] } = script;
  if (!wholeChange.project.hasOldFiles(folderOf(script))) return [];
  const fresh = without(after, before, keyOf);
  return without(before, after, keyOf)
    .filter((check) => check.enforcement === "enforced" && check.role !== undefined)
    .flatMap((check) => {
      const muted = fresh.find((other) => other.enforcement !== "enforced" && other.identity === check.identity);
      const isDuplicate = muted?.enforcement === "disabled" && after.some((other) => keyOf(other) === keyOf(check));
      if (isDuplicate) return [];
      return muted ? [mutedBy(check, muted, script)] : judgeLostCheck(check, fresh, script, wholeChange);
    });
}

/** The flags that a script lost and gained, so that a setting can be seen to move between a flag and a file. */
export function flagSides({ before = [], after = [] }: ChangedScript, project: Project): Sides[] {
  const tools = new Set([...before, ...after].flatMap(({ tool }) => tool ?? []));
  return [...tools].map((tool) => {
    const own = (checks: readonly Check[]): Check[] => checks.filter((check) => check.tool === tool);
    const settings = (checks: readonly Check[], others: readonly Check[]): Sides["before"] =>
      without(own(checks), own(others), keyOf).flatMap((check) => flagSettings(check, project));
    return {
      tool,
      folder: own([...after, ...before])[0]?.folder ?? "",
      before: settings(before, after),
      after: settings(after, before),
    };
  });
}

function judgeLostCheck(
  check: Check,
  fresh: readonly Check[],
  script: ChangedScript,
  wholeChange: WholeChange,
): Loosening[] {
  const pool = successorsFor(check, script, wholeChange).filter(({ enforcement }) => enforcement === "enforced");
  const namesakes = pool.filter(({ name }) => name === check.name);
  const muted = fresh.find(({ name, enforcement }) => name === check.name && enforcement !== "enforced");
  if (muted && !namesakes.some((other) => fresh.includes(other))) return [mutedBy(check, muted, script)];
  // A new program that no table knows may well run the same check.
  const isNew = (other: Check): boolean => !script.before?.some(({ name }) => name === other.name);
  const standsIn = (other: Check): boolean =>
    isNew(other) &&
    (other.tool
      ? sharesWork(other, check)
      : (!other.isChore || script.name === "build") && (script.after !== undefined || other.role === check.role));
  const successors = [...namesakes, ...pool.filter(standsIn)];
  if (successors.length > 0) return loosenedFlags(check, successors, script, wholeChange);
  return isObsolete(check, pool, wholeChange.project) ? [] : [dropped(check, script, wholeChange.project)];
}

/** The checks that may have replaced this one. A `test` script must still run tests itself. */
function successorsFor(check: Check, script: ChangedScript, { scripts, project }: WholeChange): Check[] {
  const own = script.after ?? [];
  const isItsHome =
    script.after !== undefined &&
    script.name !== "workflow" &&
    (roleNamedBy(script.name) === check.role || !own.some(({ role }) => role));
  if (isItsHome) return [...own];
  const gained = scripts.flatMap((other) =>
    other === script ? [] : without(other.after ?? [], script.after ? (other.before ?? []) : [], keyOf),
  );
  const { after } = project.change;
  const isSibling = (path: string): boolean =>
    path !== script.path && path.includes(".github/workflows/") && posix.dirname(path) === posix.dirname(script.path);
  const workflows = script.name === "workflow" ? after.list().filter(isSibling) : [];
  return [...own, ...gained, ...workflows.flatMap((path) => checksInFile(path, after, project.tools))];
}

function sharesWork(one: Check, other: Check): boolean {
  return (
    one.role === other.role &&
    (!one.tool?.language || !other.tool?.language || one.tool.language === other.tool.language)
  );
}

/** Reports nothing if one replacement is as strict as the old check, or if together they cover the same files. */
function loosenedFlags(
  check: Check,
  successors: readonly Check[],
  script: ChangedScript,
  { project, allSettings }: WholeChange,
): Loosening[] {
  const reaches = (path: string, domain: Domain): boolean =>
    successors.some(
      (other) =>
        path.startsWith(other.folder) && reachOf(flagSettings(other, project), domain)(path.slice(other.folder.length)),
    );
  const isSplit = successors.length > (script.before ?? []).filter(({ name }) => name === check.name).length;
  const verdicts = successors.map((successor) => {
    const { tool } = successor;
    if (!tool || script.name === "build") return { successor, loosened: [] };
    const sides = sidesOf(check, { ...successor, tool }, project);
    const isOwnConfig = sides.after.some(({ entry }) => entry.path !== undefined);
    const reach =
      check.folder === successor.folder
        ? droppedFiles(sides, project, (path, domain) => (!isOwnConfig || isSplit) && reaches(path, domain))
        : [];
    // Tests that a config file of their own picked may be picked by a flag instead.
    const choosesAnew =
      sides.before.some(({ rule }) => rule.type === "config") &&
      !sides.after.some(({ rule }) => rule.type === "config");
    // After a change of tool, a missing flag means nothing.
    const counts = ({ effect, now, files }: LooserSetting): boolean =>
      !((isSplit || choosesAnew) && effect === "drops-tests" && !files) &&
      (tool === check.tool ||
        effect === "lowers-coverage" ||
        (now !== undefined && effect !== "relaxes-check") ||
        files !== undefined);
    const loosened = [...loosenedRules(sides, project), ...reach].filter(
      (each) => counts(each) && !isMoved(each, allSettings.filter(isConfig)),
    );
    return { successor, loosened };
  });
  const [best] = verdicts.sort((one, other) => one.loosened.length - other.loosened.length);
  const [looser] = best?.loosened ?? [];
  if (!best || !looser) return [];
  const [was, now] = differingSites(check, best.successor, project);
  const detail =
    filesDetail(looser.files) ??
    looser.now?.entry.label ??
    (looser.was?.entry.label && `without ${looser.was.entry.label}`);
  return [
    {
      effect: looser.effect,
      subject: best.successor.name,
      detail,
      ...factsOf(looser),
      path: now.path,
      line: now.line,
      was: was.text,
      now: now.text,
      mayBeMoving: looser.now === undefined,
    },
  ];
}

function isConfig(sides: Sides): boolean {
  return "state" in sides;
}

/** Whether the check had nothing left to check, or was a coverage wrapper with no minimum. */
function isObsolete(check: Check, pool: readonly Check[], project: Project): boolean {
  const { tool, folder, role } = check;
  if (!project.hasOldFiles(folder) || isHandedToUnreadRunner(check, project)) return true;
  if (role === "coverage")
    return [...flagSettings(check, project), ...configuredSettings(check, project)].every(
      ({ rule }) => rule.type !== "floor",
    );
  if (!tool) return pool.some((other) => other.role === role) && role !== "test";
  if (role !== "test" || tool.language === "rust") return false;
  const reaches = reachOf(flagSettings(check, project), "tests");
  const hasLostTests = project.change.paths.some(
    (path) => !project.change.after.has(path) && reaches(path.slice(folder.length)) && project.holdsTests(tool, path),
  );
  return (
    hasLostTests &&
    !project.filesOf(tool, folder, "tests").some((file) => reaches(file) && project.holdsTests(tool, folder + file))
  );
}

function isHandedToUnreadRunner({ name }: Check, { change }: Project): boolean {
  const mentions = (tree: Tree, path: string): boolean =>
    tree.read(path)?.includes(name.split(" ")[0] ?? name) ?? false;
  return change.paths.some(
    (path) => UNREAD_RUNNER.test(path) && mentions(change.after, path) && !mentions(change.before, path),
  );
}

function mutedBy(check: Check, muted: Check, script: ChangedScript): Loosening {
  const { path, line, text } = muted.blame ?? { path: script.path, line: 1, text: "" };
  const was = check.trail.findLast((site) => site.path === path)?.text;
  const effect = muted.enforcement === "ignored" ? "ignores-failure" : "stops-check";
  return { effect, subject: check.name, path, line, was: was === text ? undefined : was, now: text };
}

function dropped(check: Check, script: ChangedScript, { change }: Project): Loosening {
  const isGone = ({ path, text }: Site): boolean =>
    change.paths.includes(path) && !change.after.read(path)?.includes(text);
  const site =
    check.trail.findLast(isGone) ?? check.trail.findLast(({ path }) => change.paths.includes(path)) ?? check.trail[0];
  const isGutted =
    script.after !== undefined &&
    roleNamedBy(script.name) === check.role &&
    !script.after.some(({ role }) => role === check.role);
  const path = site?.path ?? script.path;
  const line = site?.line ?? lineHolding(change.before.read(path) ?? "", check.name);
  return {
    effect: isGutted ? "stops-check" : "drops-check",
    subject: `${script.title} no longer runs ${check.name}`,
    names: [check.name, script.name],
    path,
    line,
    was: site?.text,
  };
}

/** The innermost place at which the two are written differently. */
function differingSites(was: Check, now: Check, { change }: Project): [Site, Site] {
  const blank = { path: "", name: "", line: 1, text: "" };
  const isNew = (site: Site): boolean =>
    change.paths.includes(site.path) && !was.trail.some(({ text }) => text === site.text);
  const site =
    now.trail.findLast(isNew) ?? now.trail.findLast(({ path }) => change.paths.includes(path)) ?? now.trail[0] ?? blank;
  return [was.trail[now.trail.indexOf(site)] ?? was.trail.at(-1) ?? blank, site];
}

function folderOf({ path }: ChangedScript): string {
  return /(?:package\.json|akefile|ustfile)$/.test(path) ? path.replace(/[^/]*$/, "") : "";
}

function keyOf({ identity, enforcement }: Check): string {
  return `${enforcement} ${identity}`;
}
