import type { Command } from "commander";
import { isAgentCaller } from "../../core/caller.ts";
import { requireRepo } from "../../repo/locate.ts";
import { setPaused } from "../../state/pause.ts";
import { type Outcome, withAction } from "../outcome.ts";

export function addPause(program: Command): void {
  withAction(program.command("pause").description("stop running the verifiers at Stop; the edit gates stay on"), pause);
}

export function addResume(program: Command): void {
  withAction(program.command("resume").description("run the verifiers at Stop again"), resume);
}

function pause(): Outcome {
  const repo = requireRepo();
  if (isAgentCaller()) {
    const text = 'Only a person can pause the verifiers. Ask the user to run "truegreen pause" in their own terminal.';
    return { exitCode: 1, text, json: { refused: text } };
  }
  setPaused(repo, true);
  const text = 'Paused: Stop runs no verifier in this worktree until "truegreen resume". The edit gates stay on.';
  return { exitCode: 0, text, json: { paused: true } };
}

function resume(): Outcome {
  setPaused(requireRepo(), false);
  return { exitCode: 0, text: "Resumed: Stop runs the verifiers again.", json: { paused: false } };
}
