import type { Config } from "../../../core/config/schema.ts";
import type { Tree } from "../../../core/tree.ts";
import { isVerifierFile } from "../../../runners/registry.ts";
import { parseSettingsFile } from "../../../runners/settings/formats/parse.ts";
import { changedScripts } from "./commands/changed-scripts.ts";
import { flagSides, judgeScript } from "./commands/judge.ts";
import type { Loosening } from "./loosening.ts";
import { changedConfigs } from "./settings/configs.ts";
import { judgeConfig } from "./settings/judge.ts";
import type { Project } from "./settings/project.ts";

/** Judges settings and commands together, since what one of them loses the other may gain. */
export function judgeSettingsAndCommands(project: Project, config: Config): Loosening[] {
  const configs = changedConfigs(project);
  const scripts = changedScripts(project, config);
  const allSettings = [...configs, ...scripts.flatMap((script) => flagSides(script, project))];
  return [
    ...project.change.paths.filter(isVerifierFile).flatMap((path) => judgeSyntax(path, project)),
    ...configs.flatMap((each) => judgeConfig(each, allSettings, project)),
    ...scripts.flatMap((script) => judgeScript(script, { project, scripts, allSettings })),
  ];
}

/** A tool fails on a config that it cannot read, but a CI service just leaves the pipeline out. */
function judgeSyntax(path: string, { change: { before, after }, tools }: Project): Loosening[] {
  const isBroken = (tree: Tree): boolean =>
    tree.has(path) && parseSettingsFile(path, tree.read(path) ?? "") === undefined;
  if (!/\.(?:jsonc?|toml|ya?ml|xml|[cm]?[jt]s)$/.test(path) || !isBroken(after) || isBroken(before)) return [];
  const isPipeline =
    before.has(path) &&
    /\.ya?ml$/.test(path) &&
    tools.some(({ commands, role }) => role === "test" && commands?.name.test(path));
  return [{ effect: isPipeline ? "breaks-pipeline" : "breaks-config", subject: path, path, line: 1 }];
}
