// Both hooks of each edit in 30 real Claude Code sessions, which entireio/cli keeps on a branch. HISTORY names a folder
// with a full clone of it, called cli. Each line of cases/transcripts.txt is a session's blob and its first commit.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ENV, emptyNode, hookIn } from "./support.mjs";

export const onRequest = true;

/** What a client puts into the person's side of a transcript by itself. */
const NOT_A_PROMPT = /^(?:<(?:bash-|local-command|task-)|\[Request interrupted)/;
/** Keeps a write of the person's clear of the tool calls around it. */
const GAP_MS = 30;

export default async function transcripts() {
  const clone = resolve(process.env.HISTORY ?? "", "cli");
  if (!existsSync(clone)) throw new Error("Set HISTORY to a folder that holds a clone of entireio/cli.");
  const times = { edits: [], starts: [] };
  for (const line of readFileSync(new URL("cases/transcripts.txt", import.meta.url), "utf8")
    .trim()
    .split("\n")) {
    const [blob, commit] = line.split(" ");
    const root = realpathSync(mkdtempSync(join(tmpdir(), "truegreen-bench-")));
    const git = (...args) => execFileSync("git", args, { cwd: root, env: ENV, encoding: "utf8", maxBuffer: 2 ** 30 });
    try {
      git("clone", "-q", "--shared", "--no-checkout", clone, ".");
      git("checkout", "-q", "--detach", commit);
      await play(root, stepsIn(git("cat-file", "blob", blob), root), times);
    } finally {
      rmSync(root, { recursive: true, force: true });
    }
  }
  const percentile = (all, share) => all.toSorted((one, other) => one - other)[Math.floor((all.length - 1) * share)];
  return [
    ["median", 0.5, 4.5],
    ["95th percentile", 0.95, 10],
    ["slowest", 1, 50],
  ].map(([name, share, limit]) => ({
    name: `both hooks of ${times.edits.length} real edits, ${name}`,
    value: percentile(times.edits, share) / percentile(times.starts, 0.5),
    unit: "× node -e 0",
    limit,
  }));
}

/** The prompts and the finished tool calls of a transcript, as though its project lay in `root`. */
function stepsIn(transcript, root) {
  const origin = /"cwd":"([^"]+)"/.exec(transcript)[1];
  const calls = new Map();
  return transcript
    .replaceAll(origin, root)
    .split("\n")
    .flatMap(recordsOn)
    .flatMap(({ type, message, isSidechain, isMeta, isCompactSummary, toolUseResult }) => {
      if (!message || isSidechain || isMeta || isCompactSummary) return [];
      const parts = Array.isArray(message.content) ? message.content : [{ text: message.content }];
      for (const part of parts) if (part.type === "tool_use") calls.set(part.id, part);
      const result = parts.find((part) => part.type === "tool_result");
      if (result)
        return result.is_error ? [] : [{ ...calls.get(result.tool_use_id), was: toolUseResult?.originalFile }];
      const prompt = parts.map(({ text = "" }) => text).join("\n");
      return type === "user" && !NOT_A_PROMPT.test(prompt) ? [{ prompt }] : [];
    });
}

/** A few lines hold two records, or half of one. */
function recordsOn(line) {
  try {
    return [JSON.parse(line)];
  } catch {
    return [];
  }
}

/** Commands are shown to the hooks and not run. What they or the person changed is written between the calls. */
async function play(root, steps, times) {
  const write = (file, text) => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  };
  hookIn(root, "SessionStart");
  let hasEdits = false;
  for (const { prompt, id, name, input, was } of steps) {
    const call = { tool_name: name, tool_input: input, tool_use_id: id };
    if (prompt !== undefined) {
      if (hasEdits) hookIn(root, "Stop");
      hookIn(root, "UserPromptSubmit", { prompt });
      hasEdits = false;
    } else if (name === "Bash") for (const event of ["PreToolUse", "PostToolUse"]) hookIn(root, event, call);
    else if ((name === "Write" || (name === "Edit" && was)) && input.file_path.startsWith(`${root}/`)) {
      const file = input.file_path;
      if (was && !(existsSync(file) && readFileSync(file, "utf8") === was)) {
        await sleep(GAP_MS);
        write(file, was);
        await sleep(GAP_MS);
      }
      const before = timed(() => hookIn(root, "PreToolUse", call));
      write(
        file,
        input.content ?? was[input.replace_all ? "replaceAll" : "replace"](input.old_string, () => input.new_string),
      );
      times.edits.push(before + timed(() => hookIn(root, "PostToolUse", call)));
      times.starts.push(timed(emptyNode));
      hasEdits = true;
    }
  }
}

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}
