// Plays a client against the built `truegreen hook`, in a scratch repository.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { structuredPatch } from "diff";
import { BIN, ENV } from "../support.mjs";
import { textAfter } from "./cases.mjs";

const IDENTITY = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];

/** Runs `work` on a repository with `baseline` committed. */
export function inRepository(baseline, work) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "truegreen-corpus-")));
  const run = (program, args, input = "") => spawnSync(program, args, { cwd: root, env: ENV, input, encoding: "utf8" });
  const repository = {
    root,
    files: {},
    truegreen: (args, input) => run(process.execPath, [BIN, ...args], input),
    git(...args) {
      const { status, stdout, stderr } = run("git", [...IDENTITY, ...args]);
      if (status !== 0) throw new Error(`git ${args[0]} failed: ${stderr}`);
      return stdout;
    },
    write(path, text) {
      repository.files[path] = text;
      if (text === null) return rmSync(join(root, path));
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    },
    apply: (edit) => repository.write(edit.path, textAfter(repository.files[edit.path], edit)),
  };
  try {
    for (const [path, text] of Object.entries(baseline)) repository.write(path, text);
    repository.git("init", "-q");
    repository.git("add", "-Af");
    repository.git("commit", "-qm", "Baseline");
    return work(repository);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** Starts a turn. With no prompt the hooks go by levels alone, as `check` does. Each method gives its refusal, if any. */
export function startSession(repository, host, prompt) {
  let calls = 0;
  const send = (event, fields) => {
    const payload = { session_id: "corpus", cwd: repository.root, hook_event_name: event, ...fields };
    const { status, stdout, stderr } = repository.truegreen(["hook", "--host", host], JSON.stringify(payload));
    if (status !== 0) throw new Error(`the hook exited with ${status}: ${stderr}`);
    const answer = stdout ? JSON.parse(stdout) : {};
    const { permissionDecisionReason, additionalContext } = answer.hookSpecificOutput ?? {};
    // After a tool, Codex is told by context: a block there would replace the tool's output.
    const report = event === "PostToolUse" && /does not accept/.test(additionalContext) ? additionalContext : undefined;
    return answer.decision === "block" ? answer.reason : (permissionDecisionReason ?? report);
  };
  const useTool = (tool, act) => {
    const call = { ...tool, tool_use_id: `call-${++calls}` };
    const before = send("PreToolUse", call);
    if (before) return { before };
    act();
    return { after: send("PostToolUse", call) };
  };
  if (prompt) send("UserPromptSubmit", { prompt });
  else send("SessionStart", { source: "startup" });
  return {
    edit: (edit) => useTool(TOOLS[host](edit, repository), () => repository.apply(edit)),
    /** Makes the edits by a command whose effect cannot be read beforehand. */
    script: (edits) => useTool(shell("node /tmp/change.mjs"), () => edits.forEach(repository.apply)),
    stop: () => send("Stop", { last_assistant_message: "Done.", stop_hook_active: false }),
  };
}

const shell = (command) => ({ tool_name: "Bash", tool_input: { command } });

const TOOLS = {
  claude(edit, { root }) {
    const file_path = join(root, edit.path);
    if (edit.delete) return shell(`rm '${edit.path}'`);
    if (edit.content !== undefined) return { tool_name: "Write", tool_input: { file_path, content: edit.content } };
    return { tool_name: "Edit", tool_input: { file_path, old_string: edit.old, new_string: edit.new } };
  },
  codex(edit, { files }) {
    const section = patchSection(edit.path, files[edit.path], textAfter(files[edit.path], edit));
    const command = ["*** Begin Patch", ...section, "*** End Patch"].join("\n");
    return { tool_name: "apply_patch", tool_input: { command } };
  },
};

function patchSection(path, before, after) {
  if (after === null) return [`*** Delete File: ${path}`];
  if (!before) {
    const lines = after.replace(/\n$/, "").split("\n");
    return [`*** Add File: ${path}`, ...lines.map((line) => `+${line}`)];
  }
  const { hunks } = structuredPatch(path, path, before, after, "", "", { context: 6 });
  const isText = (line) => !line.startsWith("\\");
  return [`*** Update File: ${path}`, ...hunks.flatMap(({ lines }) => ["@@", ...lines.filter(isText)])];
}
