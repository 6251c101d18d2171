import { posix } from "node:path";
import { CONFIG_FILE } from "../../../../core/config/file.ts";
import type { Config } from "../../../../core/config/schema.ts";
import type { Tree } from "../../../../core/tree.ts";
import { isCheckName } from "../../../../runners/names.ts";
import { isVerifierFile } from "../../../../runners/registry.ts";
import type { EntryPoint } from "../../../../shell/scripts/entry-point.ts";
import { entryPointsIn, SCRIPT_SOURCES, shellScript } from "../../../../shell/scripts/sources.ts";
import type { Project } from "../settings/project.ts";
import { type Check, checksOf } from "./checks.ts";

/** What one entry point runs, before and after. A side is undefined where the entry point does not exist. */
export interface ChangedScript extends Pick<EntryPoint, "name" | "title"> {
  readonly path: string;
  readonly before: readonly Check[] | undefined;
  readonly after: readonly Check[] | undefined;
}

/** The scripts that run checks in each file whose commands changed, and the configured verifiers. */
export function changedScripts(project: Project, config: Config): ChangedScript[] {
  const { change, tools } = project;
  const scripts = change.paths.filter(isVerifierFile).flatMap((path) => scriptsIn(path, project));
  const hasCommandChanged = change.paths.some((path) => isVerifierFile(path) && haveCommandsChanged(path, project));
  const verifiers = (hasCommandChanged ? config.verifiers : []).map(({ name, run, cwd }): ChangedScript => {
    const entryPoint = { name, title: `the verifier "${name}"`, isCheck: true, steps: [{ script: run, line: 1, cwd }] };
    const [before, after] = [change.before, change.after].map((tree) =>
      checksOf({ path: CONFIG_FILE, entryPoint }, tree, tools),
    );
    return { ...entryPoint, path: CONFIG_FILE, before, after };
  });
  return [...scripts, ...verifiers];
}

/** The checks that a file's test, lint and CI scripts run. */
export function checksInFile(path: string, tree: Tree, tools: Project["tools"]): Check[] {
  return (entryPointsOf(tree, path, tools) ?? [])
    .filter(isCheck)
    .flatMap((entryPoint) => checksOf({ path, entryPoint }, tree, tools));
}

function scriptsIn(path: string, project: Project): ChangedScript[] {
  const { change, tools } = project;
  if (!haveCommandsChanged(path, project)) return [];
  const [before = [], after = []] = [
    entryPointsOf(change.before, path, tools),
    entryPointsOf(change.after, path, tools),
  ];
  const named = new Map([...before, ...after].map((entryPoint) => [entryPoint.name, entryPoint]));
  return [...named.values()]
    .filter((entryPoint) => isCheck(entryPoint) || isCalledByCheck(path, change.before, tools))
    .map(({ name, title }) => {
      const checks = (entryPoints: readonly EntryPoint[], tree: Tree): Check[] | undefined => {
        const entryPoint = entryPoints.find((each) => each.name === name);
        return entryPoint && checksOf({ path, entryPoint }, tree, tools);
      };
      return { name, title, path, before: checks(before, change.before), after: checks(after, change.after) };
    });
}

/** False while the file does not parse. */
function haveCommandsChanged(path: string, { change: { before, after }, tools }: Project): boolean {
  const [old, next] = [entryPointsOf(before, path, tools), entryPointsOf(after, path, tools)];
  const meaning = (entryPoints: readonly EntryPoint[]): string =>
    JSON.stringify(entryPoints, (key, value) => (key === "line" ? 0 : value));
  return old !== undefined && next !== undefined && meaning(old) !== meaning(next);
}

function isCalledByCheck(path: string, tree: Tree, tools: Project["tools"]): boolean {
  if (!shellScript.name.test(path) || !tree.has(path)) return false;
  const callers = tree.search([posix.basename(path)]).filter((other) => other !== path && isVerifierFile(other));
  return callers.some((caller) =>
    checksInFile(caller, tree, tools).some(({ trail }) => trail.some((site) => site.path === path)),
  );
}

function entryPointsOf(tree: Tree, path: string, tools: Project["tools"]): EntryPoint[] | undefined {
  return entryPointsIn(tree, path, [...tools.flatMap(({ commands }) => commands ?? []), ...SCRIPT_SOURCES]);
}

function isCheck({ isCheck, name }: EntryPoint): boolean {
  return isCheck ?? isCheckName(name);
}
