import { join } from "node:path";
import { onTestFinished } from "vitest";
import { startClaude, startClaudeTerminal } from "./claude.ts";
import { startCodex, startCodexExec } from "./codex.ts";
import { startCopilot } from "./copilot.ts";
import { startGemini } from "./gemini.ts";
import { type Host, installedMachine, type Machine } from "./machine.ts";
import type { Stage } from "./model.ts";
import { createScript, type Step } from "./script.ts";

export { ALL_HOSTS, HOSTS } from "./machine.ts";
export { delegate, edit, read, say, schedule, shell, write } from "./script.ts";

const DRIVERS = {
  claude: startClaude,
  terminal: startClaudeTerminal,
  codex: startCodex,
  exec: startCodexExec,
  gemini: startGemini,
  copilot: startCopilot,
};

interface SessionOptions {
  /** By default a user who has run `truegreen install`. */
  machine?: Machine;
  /** The folder of the project in which the client starts. */
  folder?: string;
  /** More arguments for the client. */
  args?: string[];
  /** For Codex. */
  trustsProjectHooks?: boolean;
  /** Another way to start the client: a `terminal` for Claude Code, `exec` for Codex. */
  mode?: "terminal" | "exec";
}

/** Opens the real client in `project`, with a scripted model behind it. It closes when the test ends. */
export async function openSession(host: Host, { root }: { root: string }, options: SessionOptions = {}) {
  const { machine = installedMachine(host), folder = ".", args = [] } = options;
  let fail: Stage["fail"] = () => {};
  const failed = new Promise<never>((_, reject) => {
    fail = reject;
  });
  failed.catch(() => {});
  const blank = { script: createScript([]), toldUser: [], dialogs: [], answer: "no" as const, until: "" };
  const stage: Stage = { root, cwd: join(root, folder), machine, args, fail, ...blank };
  const start = DRIVERS[options.mode ?? host];
  const driver = await start(stage, options);
  onTestFinished(driver.close);

  return {
    /** Runs `truegreen` in the user's own terminal, in the project. */
    person: (...words: string[]) => machine.run(["truegreen", ...words], root),

    /** Types `prompt`, lets the model play `steps`, and answers each dialog with `answer`. */
    async turn(prompt: string, steps: Step[] = [], { answer = "no" as Stage["answer"], until = "Done." } = {}) {
      const script = createScript(steps);
      Object.assign(stage, { script, answer, until });
      await Promise.race([driver.prompt(prompt), failed]);
      return {
        /** What the model was given with the prompt. */
        opening: script.opening,
        /** What the model was told after each step: the tool's result, a refusal, or why Stop was held. */
        told: script.played.map(({ told }) => told),
        subagentTold: script.subagent?.played.map(({ told }) => told) ?? [],
        /** The reason of each held Stop. */
        holds: script.played.filter(({ action, told }) => action.kind === "say" && told).map(({ told }) => told),
        /** What the hooks showed the user. */
        toldUser: stage.toldUser.splice(0).join("\n"),
        dialogs: stage.dialogs.splice(0),
      };
    },
  };
}
