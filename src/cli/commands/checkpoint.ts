import type { Command } from "commander";
import { UserError } from "../../core/errors.ts";
import { oneLine, plural } from "../../core/text.ts";
import { repoPath, requireRepo } from "../../repo/locate.ts";
import { createCheckpoint, listCheckpoints } from "../../workflow/ledger/checkpoint.ts";
import { restoreCheckpoint } from "../../workflow/ledger/checkpoint-restore.ts";
import { type Outcome, withAction } from "../outcome.ts";

export function addCheckpoint(program: Command): void {
  const checkpoint = program
    .command("checkpoint")
    .description("save and restore the working tree, under a private ref");
  withAction(checkpoint.command("list").description("list this worktree's checkpoints, newest first"), list);
  const saving = checkpoint.command("save").description("make a checkpoint now");
  withAction(saving.argument("[label]", "a name to restore it by", "saved"), save);
  const restoring = checkpoint
    .command("restore")
    .description("put files back as they were at a checkpoint, after making one of them as they are")
    .argument("<checkpoint>", 'its id, or a label such as "start" or "green" for the newest with it')
    .argument("[path...]", "only these files or folders");
  withAction(restoring, restore);
}

async function list(): Promise<Outcome> {
  const checkpoints = await listCheckpoints(requireRepo());
  const lines = checkpoints.map(({ id, time, label }) => `${id}  ${time.slice(0, 19)}Z  ${oneLine(label)}`);
  return { exitCode: 0, text: lines.join("\n") || "There is no checkpoint yet.", json: { checkpoints } };
}

async function save(_: object, label: string): Promise<Outcome> {
  const checkpoint = await createCheckpoint(requireRepo(), oneLine(label) || "saved");
  return { exitCode: 0, text: `Saved as checkpoint ${checkpoint.id}.`, json: { checkpoint } };
}

async function restore(_: object, name: string, typedPaths: string[]): Promise<Outcome> {
  const repo = requireRepo();
  const paths = typedPaths.map((typed) => {
    const path = repoPath(repo, typed);
    if (path === undefined) throw new UserError(`${typed} is outside the repository.`);
    return path || ".";
  });
  const restoration = await restoreCheckpoint(repo, name, paths);
  const { restored, saved, changed, skipped } = restoration;
  const lines = [
    changed.length > 0 &&
      `Restored ${plural(changed.length, "file")} from ${restored.id}. To undo: truegreen checkpoint restore ${saved.id}`,
    ...skipped.map(
      (path) => `Not restored: ${oneLine(path)}. What is there now is in no checkpoint, so move it away first.`,
    ),
  ].filter(Boolean);
  return {
    exitCode: 0,
    text: lines.join("\n") || `Nothing differs from checkpoint ${restored.id}.`,
    json: restoration,
  };
}
