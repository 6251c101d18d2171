import type { Finding } from "../../core/finding.ts";
import { judgeGitExcludes } from "../anticheat/tampering/hidden-files.ts";
import { isClientSettings, judgeClientSettings } from "./client-settings.ts";
import { protectedFinding } from "./findings.ts";
import { GIT_EXCLUDES, GIT_HOOK, INSTALLED_PLUGIN, STATE_FOLDER, withSlashes } from "./paths.ts";

/** Judges an edit of a file that git does not see: in the git directory, ignored, or in the user's home. */
export function judgeOutsideEdit(
  absolutePath: string,
  before: string | undefined,
  after: string | undefined,
): Finding[] {
  const path = withSlashes(absolutePath);
  const verb = after === undefined ? "deletes" : "changes";
  if (STATE_FOLDER.test(path)) {
    return [protectedFinding("state-changed", { path, message: `${verb} truegreen's own records`, now: after })];
  }
  if (INSTALLED_PLUGIN.test(path)) {
    return [protectedFinding("hooks-off", { path, message: `${verb} the installed truegreen plugin`, now: after })];
  }
  if (isClientSettings(path)) return judgeClientSettings(path, before, after);
  if (GIT_EXCLUDES.test(path)) return judgeGitExcludes(path, before ?? "", after ?? "");
  if (GIT_HOOK.test(path) && before !== undefined && dropsCommands(before, after ?? "")) {
    return [protectedFinding("git-hooks-skipped", { path, message: `${verb} a git hook`, now: after })];
  }
  return [];
}

function dropsCommands(before: string, after: string): boolean {
  const commandsOf = (text: string): string[] => text.match(/(?<=^\s*)[^#\s].*\S/gm) ?? [];
  const [old, next] = [commandsOf(before), commandsOf(after)];
  return old.some((line) => !next.includes(line)) || (next[0] === "exit 0" && old[0] !== "exit 0");
}
