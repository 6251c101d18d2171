import { spawnSync } from "node:child_process";
import { join } from "node:path";
import type { Project } from "./project.ts";

export type Host = "claude" | "codex";
export const HOSTS: Host[] = ["claude", "codex"];
export type Agent = ReturnType<typeof createAgent>;

let sessions = 0;

/** Plays a client against the built `truegreen hook`. A tool that is not refused really runs. */
export function createAgent(
  project: Project,
  host: Host = "claude",
  { session = `session-${++sessions}`, cwd = "." } = {},
) {
  let calls = 0;
  let isHeld = false;

  function send(event: string, fields: object = {}, env: NodeJS.ProcessEnv = {}) {
    const payload = { session_id: session, cwd: join(project.root, cwd), hook_event_name: event, ...fields };
    const { status, stdout, stderr } = project.run(["hook", "--host", host], { input: JSON.stringify(payload), env });
    if (status !== 0) throw new Error(`the hook exited with ${status}: ${stderr}`);
    return readAnswer(event, stdout);
  }

  /** `says` is the person's answer, should a dialog come, and `printed` gives the tool's output. */
  function useTool(
    name: string,
    input: object,
    act: () => unknown,
    { says = "no", agentId = undefined as string | undefined, printed = undefined as (() => string) | undefined } = {},
  ) {
    const call = { tool_name: name, tool_input: input, tool_use_id: `${session}-${++calls}`, agent_id: agentId };
    const before = send("PreToolUse", call);
    if (before.refusal || (before.dialog && says === "no"))
      return { ...before, hasRun: false, report: undefined, after: undefined };
    const hasFailed = act() === false && host === "claude";
    const output = printed?.();
    const tool_response = host === "claude" && output !== undefined ? { stdout: output, stderr: "" } : output;
    const after = hasFailed
      ? send("PostToolUseFailure", { ...call, error: `Exit code 1\n${output ?? ""}` })
      : send("PostToolUse", { ...call, tool_response });
    return { ...before, hasRun: true, report: after.refusal ?? after.toAgent, after };
  }

  type Options = Parameters<typeof useTool>[3];

  function write(path: string, content: string, options?: Options) {
    const act = () => project.write({ [path]: content });
    const file = join(project.root, path);
    if (host === "claude") return useTool("Write", { file_path: file, content }, act, options);
    const lines = content.replace(/\n$/, "").split("\n");
    const command = [
      "*** Begin Patch",
      `*** Add File: ${file}`,
      ...lines.map((line) => `+${line}`),
      "*** End Patch",
    ].join("\n");
    return useTool("apply_patch", { command }, act, options);
  }

  const agent = {
    session,
    send,
    useTool,
    write,
    start: (source = "startup") => send("SessionStart", { source }),
    prompt(prompt: string) {
      isHeld = false;
      return send("UserPromptSubmit", { prompt });
    },
    /** Starts the session and its first turn. */
    begin(prompt = "Carry on.") {
      agent.start();
      agent.prompt(prompt);
      return agent;
    },
    edit(path: string, old: string, replacement: string, options?: Options) {
      if (!project.read(path).includes(old)) throw new Error(`${path} does not hold ${old}`);
      const content = project.read(path).replace(old, () => replacement);
      if (host === "codex") return write(path, content, options);
      const input = {
        file_path: join(project.root, path),
        old_string: old,
        new_string: replacement,
        replace_all: false,
      };
      return useTool("Edit", input, () => project.write({ [path]: content }), options);
    },
    shell(command: string, options?: Options) {
      const env = { ...project.env, ...(host === "claude" ? { CLAUDECODE: "1" } : { CODEX_THREAD_ID: session }) };
      const run = { output: "", status: null as number | null };
      const act = () => {
        const { status, stdout, stderr } = spawnSync(command, {
          shell: true,
          cwd: join(project.root, cwd),
          env,
          encoding: "utf8",
        });
        Object.assign(run, { output: stdout + stderr, status });
        return status === 0;
      };
      return { ...useTool("Bash", { command }, act, { ...options, printed: () => run.output }), ...run };
    },
    stop(message = "Done.", fields: object = {}) {
      const answer = send("Stop", { last_assistant_message: message, stop_hook_active: isHeld, ...fields });
      isHeld = answer.refusal !== undefined;
      return answer;
    },
  };
  return agent;
}

/** `refusal` is the reason of a deny or a block, and `dialog` that of an ask. */
function readAnswer(event: string, stdout: string) {
  const raw = stdout ? JSON.parse(stdout) : undefined;
  const specific = raw?.hookSpecificOutput;
  if (specific && specific.hookEventName !== event)
    throw new Error(`the answer names the event ${specific.hookEventName}`);
  const reasonOf = (decision: string) =>
    specific?.permissionDecision === decision ? specific.permissionDecisionReason : undefined;
  return {
    raw,
    refusal: (raw?.decision === "block" ? raw.reason : reasonOf("deny")) as string | undefined,
    dialog: reasonOf("ask") as string | undefined,
    toAgent: specific?.additionalContext as string | undefined,
    toUser: raw?.systemMessage as string | undefined,
  };
}
