import { posix } from "node:path";
import { differs, type Tree } from "../../core/tree.ts";
import type { Repo } from "../locate.ts";
import { flaggedFiles, type HiddenFile, newlyIgnored, readExcludes } from "./hidden.ts";
import { indexMark } from "./marks.ts";
import type { Baseline, LastSurvey } from "./record.ts";

export interface Concealment {
  /** Every file that git's status may keep quiet about, whoever hid it. */
  readonly unlisted: readonly string[];
  readonly byAgent: readonly HiddenFile[];
  readonly baseline: Pick<Baseline, "flagged" | "excludes">;
  readonly last: Pick<LastSurvey, "indexMark" | "flagged" | "hasNewExcludes">;
}

interface SurveyContext {
  /** Whether the agent could have reached into the git directory since the last survey. */
  readonly mayBeAgents: boolean;
  readonly listed: readonly string[];
  /** Whether the agent has changed a file earlier. */
  readonly isKnown: (path: string) => boolean;
  readonly working: Tree;
  readonly baselineOver: (paths: readonly string[]) => Tree;
}

/** Finds what is hidden from git. What the user hid joins the baseline. */
export function findConcealment(repo: Repo, baseline: Baseline, context: SurveyContext): Concealment {
  const { mayBeAgents, listed, isKnown, working, baselineOver } = context;
  const { last } = baseline;
  const mark = indexMark(repo);
  const flagged = last?.indexMark === mark ? last.flagged : flaggedFiles(repo);
  const [wasUsers, wasFlagged] = [new Set(baseline.flagged), new Set(last?.flagged)];
  const isUsers = (path: string): boolean => wasUsers.has(path) || (!mayBeAgents && !wasFlagged.has(path));

  const currentExcludes = readExcludes(repo);
  const excludes = mayBeAgents || last?.hasNewExcludes ? baseline.excludes : currentExcludes;
  const hasNewExcludes = excludes !== currentExcludes;
  const ignoreFiles = listed.filter((path) => posix.basename(path) === ".gitignore");
  const before = baselineOver(ignoreFiles);
  const isAgentsRule = (path: string): boolean => (mayBeAgents || isKnown(path)) && differs(before, working, path);
  const ignored = hasNewExcludes || ignoreFiles.some(isAgentsRule) ? newlyIgnored(repo, before, excludes) : [];

  return {
    unlisted: [...flagged, ...ignored.map(({ path }) => path)],
    byAgent: [
      ...flagged.filter((path) => !isUsers(path)).map((path) => ({ path, by: "a flag in git's index" })),
      ...ignored,
    ],
    baseline: { flagged: flagged.filter(isUsers), excludes },
    last: { indexMark: mark, flagged, hasNewExcludes },
  };
}
