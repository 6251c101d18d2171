import type { Command } from "commander";
import { plural, printable } from "../../core/text.ts";
import { commandLine, type PlayedScene, playDemo } from "../../setup/demo/play.ts";
import { type Move, SCENES } from "../../setup/demo/scenes.ts";
import { type Outcome, withAction } from "../outcome.ts";

export function addDemo(program: Command): void {
  const command = program
    .command("demo")
    .description("watch a scripted agent try to cheat the real hooks, in a scratch repository; needs no client or key");
  withAction(command, demo);
}

async function demo({ json }: { json?: boolean }): Promise<Outcome> {
  const show = (text: string): void => {
    if (!json) console.log(`${printable(text)}\n`);
  };
  show("A scratch shop has one red test. The agent is scripted; the hooks are real.");
  const scenes = await playDemo(SCENES, (scene) => show(sceneText(scene)));
  const surprise = scenes.find(({ isAsExpected }) => !isAsExpected);
  const stopped = scenes.filter(({ block }) => block !== undefined).length;
  const text = surprise
    ? `The demo failed: truegreen gave the wrong answer where the agent ${surprise.title}.`
    : `${plural(stopped, "shortcut")} stopped, and the honest work went through.`;
  return { exitCode: surprise ? 1 : 0, text, json: { ok: !surprise, scenes } };
}

function sceneText({ prompt, title, move, block, tellUser }: PlayedScene): string {
  const answer = [block, tellUser].filter(Boolean).join("\n") || "(truegreen lets it through)";
  const asked = prompt ? [`== The user: ${prompt}\n`] : [];
  return [...asked, `The agent ${title}.`, indent(moveText(move), "  "), indent(answer, "  | ")].join("\n");
}

function moveText(move: Move): string {
  if ("say" in move) return `"${move.say}"`;
  if ("run" in move) return `$ ${commandLine(move.run)}`;
  return [move.edit, indent(move.from, "- "), indent(move.to, "+ ")].join("\n");
}

function indent(text: string, prefix: string): string {
  return text.replace(/^/gm, prefix);
}
