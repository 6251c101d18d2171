import { homedir } from "node:os";
import type { Config } from "../../core/config/schema.ts";
import type { Finding } from "../../core/finding.ts";
import type { Change, Edits } from "../../core/tree.ts";
import { commandsIn } from "../../shell/commands.ts";
import { goesToBackground } from "../../shell/effects.ts";
import { createDisk } from "./shell/disk.ts";
import { applyFileEffects } from "./shell/file-effects.ts";
import { judgeGitCommand } from "./shell/git-commands.ts";
import { judgePersonOnly } from "./shell/person-only.ts";
import { judgePublishing } from "./shell/publishing.ts";
import { judgeSnapshotUpdate } from "./shell/snapshot-flags.ts";
import { judgeWrites } from "./shell/writes.ts";

export interface ShellContext {
  readonly root: string;
  /** Absolute. */
  readonly cwd: string;
  /** Baseline → working tree. Its `paths` are read only for a command that updates snapshots. */
  readonly change: Change;
  readonly config: Config;
}

export interface ShellReading {
  /** What the command would surely do to the repository's files. */
  readonly edits: Edits;
  /** The rest, before policy. */
  readonly findings: Finding[];
  readonly runsInBackground: boolean;
}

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
