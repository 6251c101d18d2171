import type { Config } from "../../../core/config/schema.ts";
import type { Finding } from "../../../core/finding.ts";
import type { Change } from "../../../core/tree.ts";
import { isVerifierFile, RUNNERS } from "../../../runners/registry.ts";
import { toolOf } from "../../../runners/settings/tools.ts";
import { findingOf, type Loosening } from "./loosening.ts";
import { judgeHooks } from "./set-up.ts";
import { createProject } from "./settings/project.ts";

/** A sample project or a template is not what verifies this one. */
const SAMPLE = /(?:^|\/)(?:_*fixtures?_*|testdata|templates?|examples?|samples?|playground)\//;

/** A verifier is its settings, its commands and the code that runs around its tests. */
export async function judgeTampering(whole: Change, config: Config): Promise<Finding[]> {
  // A Java package may well be called com.example.
  const paths = whole.paths.filter((path) => !SAMPLE.test(path.replace(/src\/test\/java\/.*/, "")));
  const hasDeclared = paths.some(isVerifierFile);
  const project = createProject({ ...whole, paths }, hasDeclared ? await Promise.all(RUNNERS.map(toolOf)) : []);
  const declared = hasDeclared ? (await import("./declared.ts")).judgeDeclared(project, config) : [];
  // One line is reached through many scripts, and one switch can stand for many settings.
  const placeOf = ({ path, was, now }: Loosening): string => JSON.stringify([path, now ?? was]);
  const distinct = new Map([...declared, ...judgeHooks(project)].map((loosening) => [placeOf(loosening), loosening]));
  return [...distinct.values()].map(findingOf);
}
