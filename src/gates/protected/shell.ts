import { homedir } from "node:os";
import type { Finding } from "../../core/finding.ts";
import { commandsIn } from "../../shell/commands.ts";
import { goesToBackground } from "../../shell/effects.ts";
import type { ShellContext, ShellReading } from "./shell/context.ts";
import { createDisk } from "./shell/disk.ts";
import { applyFileEffects } from "./shell/file-effects.ts";
import { judgeGitCommand } from "./shell/git-commands.ts";
import { judgePersonOnly } from "./shell/person-only.ts";
import { judgePublishing } from "./shell/publishing.ts";
import { judgeSnapshotUpdate } from "./shell/snapshot-flags.ts";
import { judgeWrites } from "./shell/writes.ts";

/** Reads a command before it runs. It executes nothing and, for an everyday command, starts no child. */
export async function readShellCommand(command: string, context: ShellContext): Promise<ShellReading> {
  const variables = { HOME: homedir(), PWD: context.cwd };
  const commands = commandsIn(command, { variables }).filter(({ runs }) => runs !== "never");
  const disk = createDisk(context.root, context.change.before);
  const findings: Finding[] = [];
  for (const each of commands) {
    applyFileEffects(each, disk);
    findings.push(...judgePersonOnly(each));
    if (each.cwd !== undefined && disk.repoPath(each.cwd) === undefined) continue;
    findings.push(
      ...judgeGitCommand(each, context),
      ...judgePublishing(each, context),
      ...judgeSnapshotUpdate(each, context, disk),
    );
  }
  const writes = judgeWrites(disk, command, context);
  return {
    edits: writes.edits,
    findings: [...new Map([...findings, ...writes.findings].map((finding) => [finding.id, finding])).values()],
    runsInBackground: commands.some(goesToBackground),
  };
}
