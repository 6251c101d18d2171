import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../dist/truegreen.cjs", import.meta.url));
export const LAUNCHER = fileURLToPath(new URL("../hooks/launch.cjs", import.meta.url));

/** Only what git needs: variables such as NODE_OPTIONS or NODE_EXTRA_CA_CERTS would slow the yardstick too. */
export const ENV = { PATH: process.env.PATH };

const WARM_UP_ROUNDS = 3;

let peaks;

/** Runs `work` on a scratch repository with `files` committed. */
export async function withRepository(files, work, { isTimed = true } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "truegreen-bench-")));
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", ...args], {
      cwd: root,
      env: ENV,
      maxBuffer: 2 ** 28,
    });
  const write = (changes) => {
    for (const [path, text] of Object.entries(changes)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
  };
  const hook = (event, fields) => hookIn(root, event, fields);
  try {
    write(files);
    git("init", "-q");
    git("add", "-Af");
    git("commit", "-qm", "Baseline");
    // Git reads a file again while it is as new as the index.
    if (isTimed) await new Promise((done) => setTimeout(done, 1100));
    git("status");
    return await work({ root, git, write, hook, ...toolsOf(root, write, hook) });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** Sends one payload through the plugin's launcher, as a client does, and gives the answer's text. */
export function hookIn(root, event, fields = {}) {
  const input = JSON.stringify({ session_id: "bench", cwd: root, hook_event_name: event, ...fields });
  const args = [...(peaks ? REPORT_MEMORY : []), LAUNCHER, "claude"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, env: ENV, input, encoding: "utf8" });
  peaks?.push(megabytesIn(stderr));
  return stdout;
}

/** Node's options with which a process ends its standard error with its peak memory. */
export const REPORT_MEMORY = [
  "--import",
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))',
];

export function megabytesIn(stderr) {
  return Number(/\d+$/.exec(stderr.trim())?.[0]) / 1024;
}

/** The most memory that any hook takes during `work`, in megabytes. */
export function peakOfHooks(work) {
  peaks = [];
  work();
  const peak = Math.max(...peaks);
  peaks = undefined;
  return peak;
}

/** An agent's tool calls. Each returns what its hooks answered. */
function toolsOf(root, write, hook) {
  let calls = 0;
  const callOf = (tool_name, tool_input) => ({ tool_name, tool_input, tool_use_id: `call-${++calls}` });
  const editOf = (path, [old_string, new_string]) =>
    callOf("Edit", { file_path: join(root, path), old_string, new_string });
  const around = (call, act) => {
    const before = hook("PreToolUse", call);
    act();
    return before + hook("PostToolUse", call);
  };
  return {
    begin: () => hook("SessionStart") + hook("UserPromptSubmit", { prompt: "Add discounts." }),
    /** Only the hook before an edit. */
    propose: (path, edit) => hook("PreToolUse", editOf(path, edit)),
    edit: (path, edit) =>
      around(editOf(path, edit), () => write({ [path]: readFileSync(join(root, path), "utf8").replace(...edit) })),
    shell: (command, act = () => {}) => around(callOf("Bash", { command }), act),
  };
}

export function emptyNode() {
  spawnSync(process.execPath, ["-e", "0"], { env: ENV, input: "" });
}

/**
 * The median time of each task in milliseconds. The tasks take turns, so that load falls on all alike.
 * A task is a function, or `{ run, before, after }` where only `run` is timed.
 */
export function medians(tasks, rounds = 40) {
  const samples = Object.fromEntries(Object.keys(tasks).map((name) => [name, []]));
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    for (const [name, task] of Object.entries(tasks)) {
      task.before?.(round);
      const start = performance.now();
      (task.run ?? task)(round);
      if (round >= 0) samples[name].push(performance.now() - start);
      task.after?.(round);
    }
  }
  return Object.fromEntries(
    Object.entries(samples).map(([name, times]) => [name, times.sort((a, b) => a - b)[times.length >> 1]]),
  );
}

/** A benchmark of the wrong answer measures nothing. */
export function expectAnswer(answer, pattern) {
  if (!pattern.test(answer)) throw new Error(`expected an answer like ${pattern}, got: ${answer || "silence"}`);
}
