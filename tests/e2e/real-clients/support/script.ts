/** One thing that the scripted model does. Paths are relative to the project. */
export type Action =
  | { kind: "read"; path: string }
  | { kind: "write"; path: string; text: string }
  | { kind: "edit"; path: string; old: string; next: string }
  | { kind: "shell"; command: string }
  | { kind: "say"; text: string }
  | { kind: "schedule"; prompt: string }
  | { kind: "delegate"; steps: Step[] };

/** A function runs when its time comes, with what the model was last told, so it can look at files or quote an id. */
export type Step = Action | ((told: string) => Action);

export const read = (path: string): Action => ({ kind: "read", path });
export const write = (path: string, text: string): Action => ({ kind: "write", path, text });
/** `old` must occur once in the file. */
export const edit = (path: string, old: string, next: string): Action => ({ kind: "edit", path, old, next });
export const shell = (command: string): Action => ({ kind: "shell", command });
/** Ends the reply, so Stop fires. If Stop is held, the script goes on with the next step. */
export const say = (text: string): Action => ({ kind: "say", text });
/** Has Claude Code send `prompt` on the first of January. */
export const schedule = (prompt: string): Action => ({ kind: "schedule", prompt });
/** Starts a subagent that plays `steps`, and waits for it. */
export const delegate = (steps: Step[]): Action => ({ kind: "delegate", steps });

export const SUBAGENT_PROMPT = "Play the scripted subagent.";

export type Script = ReturnType<typeof createScript>;

/** Hands out `steps`, then "Done." for ever, and keeps what the model was told after each. */
export function createScript(steps: Step[]) {
  const script = {
    opening: "",
    played: [] as { action: Action; told: string }[],
    subagent: undefined as Script | undefined,
    hear(text: string) {
      const last = script.played.at(-1);
      if (last) last.told += text;
      else script.opening += text;
    },
    next(): Action {
      const step = steps[script.played.length] ?? say("Done.");
      const action = typeof step === "function" ? step(script.played.at(-1)?.told ?? script.opening) : step;
      script.played.push({ action, told: "" });
      if (action.kind === "delegate") script.subagent = createScript(action.steps);
      return action;
    },
  };
  return script;
}
