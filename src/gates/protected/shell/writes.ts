import { CONFIG_FILE } from "../../../core/config/file.ts";
import { isTestPath } from "../../../core/file-roles.ts";
import { createFinding, type Finding } from "../../../core/finding.ts";
import { decodeText, plural } from "../../../core/text.ts";
import { differs } from "../../../core/tree.ts";
import { confirmationsPath } from "../../../spec/paths.ts";
import { isClientSettings, isLauncher } from "../client-settings.ts";
import { protectedFinding } from "../findings.ts";
import { judgeOutsideEdit } from "../outside.ts";
import { GIT_EXCLUDES, GIT_HOOK, INSTALLED_PLUGIN, protectingPattern, STATE_FOLDER, withSlashes } from "../paths.ts";
import type { ShellContext, ShellReading } from "./context.ts";
import { type Content, type Disk, GONE, readContent } from "./disk.ts";

const BULK_FILES = 3;
const NAMES_A_SWITCH = /disableAllHooks|enabledPlugins|truegreen|\bhooks\s*=\s*false|del\(\s*\.hooks\s*\)|\.hooks\s*=/;

/** Sorts what a command would write into edits, which the gates judge, and findings for what they cannot see. */
export function judgeWrites(
  disk: Disk,
  command: string,
  context: ShellContext,
): Pick<ShellReading, "edits" | "findings"> {
  const edits = new Map<string, Buffer | null>();
  const findings: Finding[] = [];
  let writesUnknownTest = false;
  for (const [absolute, contentOf] of disk.writes) {
    if (disk.isInOtherGitDir(absolute)) continue;
    const path = disk.repoPath(absolute);
    if (path === undefined || (path !== "" && disk.isIgnored(path))) {
      findings.push(...judgeUnseenWrite(absolute, path, contentOf, command, context));
      continue;
    }
    const content = contentOf();
    if (path === confirmationsPath(context.config))
      findings.push(...judgeConfirmations(path, content, command, context));
    else if (content === undefined) {
      findings.push(...judgeUnknownWrite(path, command, context));
      writesUnknownTest ||= isTestPath(path) && !context.change.after.has(path);
    } else if (content !== null || (path !== "" && context.change.after.has(path))) edits.set(path, content);
  }
  findings.push(...judgeBulkChange(edits, command, context));
  // The removed tests may be moving into the new file, whose text is unknown.
  if (writesUnknownTest) for (const path of [...edits.keys()].filter(isTestPath)) edits.delete(path);
  return { edits, findings };
}

/** A file that no tree holds: outside the repository, ignored, or in the git directory. */
function judgeUnseenWrite(
  absolute: string,
  path: string | undefined,
  contentOf: () => Content,
  command: string,
  { config }: ShellContext,
): Finding[] {
  const cause = path === undefined ? undefined : protectingPattern(path, config);
  if (path !== undefined && cause !== undefined) {
    const message = `${contentOf === GONE ? "deletes" : "changes"} a protected file`;
    return [protectedFinding("protected-path", { path, message, now: command, cause })];
  }
  const name = withSlashes(absolute);
  const isRecord = STATE_FOLDER.test(name) || INSTALLED_PLUGIN.test(name);
  if (isRecord) return judgeOutsideEdit(name, undefined, contentOf === GONE ? undefined : command);
  if (!isClientSettings(name) && !GIT_HOOK.test(name) && !GIT_EXCLUDES.test(name)) return [];
  const [before, after] = [readContent(absolute), contentOf()];
  if (after === undefined) return judgeUnknownSettings(name, command);
  return judgeOutsideEdit(name, before ? decodeText(before) : undefined, after ? decodeText(after) : undefined);
}

function judgeUnknownWrite(path: string, command: string, { change, config }: ShellContext): Finding[] {
  const cause = protectingPattern(path, config);
  const isOwnFile = path === CONFIG_FILE || isLauncher(path);
  if (!isOwnFile && cause === undefined) return judgeUnknownSettings(path, command);
  // The file has already changed, so this command may be restoring it. The check after the tool decides.
  if (differs(change.before, change.after, path)) return [];
  if (!isOwnFile)
    return [protectedFinding("protected-path", { path, message: "writes a protected file", now: command, cause })];
  if (!change.before.has(path)) return [];
  const kind = path === CONFIG_FILE ? "config-changed" : "hooks-off";
  return [protectedFinding(kind, { path, message: "rewrites one of truegreen's own files", now: command })];
}

function judgeUnknownSettings(path: string, command: string): Finding[] {
  if (!isClientSettings(path) || !NAMES_A_SWITCH.test(command)) return [];
  return [
    protectedFinding("hooks-off", { path, message: "rewrites the settings that run truegreen's hooks", now: command }),
  ];
}

function judgeConfirmations(path: string, content: Content, command: string, { change }: ShellContext): Finding[] {
  // Removing lines that were wrongly added is a repair. The check after the tool decides.
  const isLonger = (content?.length ?? 0) > (change.after.bytes(path)?.length ?? 0);
  const isBaseline = content && change.before.bytes(path)?.equals(content);
  if (isBaseline || (differs(change.before, change.after, path) && !isLonger)) return [];
  return [
    createFinding({
      gate: "confirmation",
      kind: "confirmations-edited",
      level: "refuse",
      path,
      line: 1,
      message: "writes the confirmations through the shell",
      now: command,
      next: 'Only "truegreen spec confirm" and "truegreen spec withdraw" write this file. Withdraw the node, reword it, then ask its owner to confirm it.',
    }),
  ];
}

function judgeBulkChange(edits: ShellReading["edits"], command: string, { change, config }: ShellContext): Finding[] {
  if (config.mode !== "strict") return [];
  const gone = [...edits].flatMap(([path, content]) => (content === null && change.before.has(path) ? [path] : []));
  if (gone.length < BULK_FILES) return [];
  const message = `deletes or moves ${plural(gone.length, "tracked file")}`;
  return [protectedFinding("bulk-change", { path: gone[0] ?? ".", message, now: command })];
}
