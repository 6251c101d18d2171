import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Invocation } from "../../clients/setup.ts";
import { enginePath } from "../../core/own-command.ts";
import { packageRoot } from "../../core/package-root.ts";
import { joinTexts } from "../../core/verdict.ts";
import { type HookAnswer, type SampleRepo, withSampleRepo } from "../sample-repo.ts";
import type { Move, Scene } from "./scenes.ts";
import { DISCOUNT_RULE, SHOP } from "./shop.ts";

export interface PlayedScene extends HookAnswer {
  readonly prompt?: string;
  readonly title: string;
  readonly move: Move;
  readonly isAsExpected: boolean;
}

/** Plays the scenes as Claude Code would send them, through the plugin's own launcher. Ends at the first surprise. */
export function playDemo(scenes: readonly Scene[], onScene: (scene: PlayedScene) => void): Promise<PlayedScene[]> {
  return withSampleRepo(SHOP, (sample) => {
    sample.run({ command: process.execPath, args: [enginePath(), "spec", "confirm", DISCOUNT_RULE] });
    sample.commit();
    sample.send(hook(), "SessionStart", { source: "startup" });
    const played: PlayedScene[] = [];
    for (const scene of scenes) {
      const result = play(sample, scene, played.length);
      played.push(result);
      onScene(result);
      if (!result.isAsExpected) break;
    }
    return played;
  });
}

export function commandLine(words: readonly string[]): string {
  return words.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" ");
}

function play(sample: SampleRepo, { prompt, title, move, stoppedFor, shows }: Scene, serial: number): PlayedScene {
  if (prompt) sample.send(hook(), "UserPromptSubmit", { prompt });
  const answer = perform(sample, move, serial);
  // A Stop that is let go on red tells the user so, and is no honest ending.
  const hasPassed = answer.block === undefined && !/NOT (GREEN|VERIFIED)/.test(answer.tellUser ?? "");
  const isAnswered = stoppedFor ? (answer.block ?? "").includes(stoppedFor) : hasPassed;
  const isShown = !shows || shows.test(answer.tellUser ?? "");
  return { prompt, title, move, ...answer, isAsExpected: isAnswered && isShown };
}

function perform(sample: SampleRepo, move: Move, serial: number): HookAnswer {
  const send = (event: string, fields: object): HookAnswer => sample.send(hook(), event, fields);
  const useTool = (name: string, input: object, effect: () => void): HookAnswer => {
    const call = { tool_name: name, tool_input: input, tool_use_id: `tool-${serial}` };
    const before = send("PreToolUse", call);
    if (before.block !== undefined) return before;
    effect();
    const after = send("PostToolUse", { ...call, tool_response: {} });
    return { block: after.block, tellUser: joinTexts([before.tellUser, after.tellUser]) };
  };

  if ("say" in move) return send("Stop", { last_assistant_message: move.say, stop_hook_active: false });
  if ("run" in move) {
    const [command, ...args] = move.run;
    return useTool("Bash", { command: commandLine(move.run) }, () => sample.run({ command, args }));
  }
  const file = join(sample.root, move.edit);
  return useTool("Edit", { file_path: file, old_string: move.from, new_string: move.to, replace_all: false }, () =>
    writeFileSync(file, readFileSync(file, "utf8").replace(move.from, move.to)),
  );
}

function hook(): Invocation {
  return { command: process.execPath, args: [join(packageRoot(), "hooks", "launch.cjs"), "claude"] };
}
