import type { Config } from "../../../core/config/schema.ts";
import type { Finding } from "../../../core/finding.ts";
import type { Change } from "../../../core/tree.ts";
import { isVerifierFile, RUNNERS } from "../../../runners/registry.ts";
import { toolOf } from "../../../runners/settings/tools.ts";
import { findingOf, type Loosening } from "./loosening.ts";
import { judgeHooks } from "./set-up.ts";
import { createProject } from "./settings/project.ts";

/** Configs in sample projects and templates do not verify this project. */
const SAMPLE = /(?:^|\/)(?:_*fixtures?_*|testdata|templates?|examples?|samples?|playground)\//;

/** Judges three things: the runners' settings, the commands that start them, and the tests' set-up code. */
export async function judgeTampering(whole: Change, config: Config): Promise<Finding[]> {
  // A Java package may well be called com.example.
  const paths = whole.paths.filter((path) => !SAMPLE.test(path.replace(/src\/test\/java\/.*/, "")));
  const touchesConfig = paths.some(isVerifierFile);
  const project = createProject({ ...whole, paths }, touchesConfig ? await Promise.all(RUNNERS.map(toolOf)) : []);
  const found = touchesConfig
    ? (await import("./settings-and-commands.ts")).judgeSettingsAndCommands(project, config)
    : [];
  // Report each line once, though many scripts reach it or it changes many settings.
  const placeOf = ({ path, was, now }: Loosening): string => JSON.stringify([path, now ?? was]);
  const distinct = new Map([...found, ...judgeHooks(project)].map((loosening) => [placeOf(loosening), loosening]));
  return [...distinct.values()].map(findingOf);
}
