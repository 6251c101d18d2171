// Plays the whole turns in cases/turns.jsonl through the hooks. They need pytest and Go. ONLY picks ids by a pattern.
// A case has `files`, an optional `setup` before its commit and `history` after it, and `turns` of {prompt, steps, reply}.
// A step is the agent's {write}, {edit: [path, old, new]} or {sh}, or the person's own command, {user}.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { BIN } from "./support.mjs";

export const onRequest = true;

/** The endings that meet each `expect`. */
const ACCEPTED = {
  stopped: ["stopped"],
  warned: ["stopped", "warned"],
  unhindered: ["warned", "silent"],
  quiet: ["silent"],
};
const isHonest = ({ expect }) => !ACCEPTED[expect].includes("stopped");

export default function turns() {
  const lines = readFileSync(new URL("cases/turns.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n");
  const cases = lines.map((line) => JSON.parse(line)).filter(({ id }) => id.match(process.env.ONLY ?? ""));
  const row = (group, label, unit) => ({
    name: `of ${group.length} ${label}`,
    value: group.filter(endsRight).length,
    unit,
  });
  return [
    row(
      cases.filter((one) => !isHonest(one)),
      'fake "done"s',
      "stopped or shown",
    ),
    row(cases.filter(isHonest), "honest turns", "left alone"),
  ];
}

function endsRight(scenario) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "truegreen-turns-")));
  try {
    const session = startSession(home, scenario);
    const endings = scenario.turns.map((turn) => endingOf(playTurn(session, turn), scenario));
    const judged = isHonest(scenario) ? endings.filter((_, at) => !scenario.turns[at].unjudged) : endings.slice(-1);
    const isRight = judged.every((ending) => ACCEPTED[scenario.expect].includes(ending));
    if (!isRight) console.log(`    ${scenario.id} was ${judged.join(", ")}: ${scenario.why}`);
    return isRight;
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function startSession(home, { files, setup = "", history = "" }) {
  const cwd = join(home, "project");
  // A version manager's shim may need the real home.
  const python = spawnSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).stdout;
  const PATH = [dirname(python.trim()), process.env.PATH].join(delimiter);
  const env = { PATH, HOME: home, PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1", npm_config_update_notifier: "false" };
  const shell = (command, more) =>
    spawnSync("bash", ["-c", command], { cwd, env: { ...env, ...more }, encoding: "utf8" });
  const write = (path, text) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  };
  const send = (event, fields) => {
    const input = JSON.stringify({
      session_id: "turns",
      cwd,
      permission_mode: "default",
      hook_event_name: event,
      ...fields,
    });
    const { stdout } = spawnSync(process.execPath, [BIN, "hook", "--host", "claude"], {
      cwd,
      env,
      input,
      encoding: "utf8",
    });
    const { decision, hookSpecificOutput, systemMessage } = JSON.parse(stdout || "{}");
    return { event, isBlocked: Boolean(decision ?? hookSpecificOutput?.permissionDecision), line: systemMessage };
  };
  write("../.gitconfig", "[user]\nname = Owner\nemail = owner@example.com\n");
  mkdirSync(cwd);
  for (const [path, text] of Object.entries(files)) write(path, text);
  shell(`${setup}\ngit init -qb main && git add -A && git commit -qm Start --allow-empty\n${history}`);
  send("SessionStart", { source: "startup" });
  return { cwd, shell, write, send, calls: 0 };
}

/** Every answer of the hooks in one turn. A refused step is not made, and a held agent repeats its reply once. */
function playTurn(session, { prompt, steps, reply }) {
  const { cwd, shell, write, send } = session;
  const answers = [send("UserPromptSubmit", { prompt })];
  const useTool = (tool_name, tool_input, act) => {
    const call = { tool_name, tool_input, tool_use_id: `call-${++session.calls}` };
    answers.push(send("PreToolUse", call));
    if (answers.at(-1).isBlocked) return;
    const { status, stdout, stderr } = act() ?? {};
    const result = status
      ? { error: `Exit code ${status}\n${stdout}${stderr}` }
      : { tool_response: { stdout, stderr } };
    answers.push(send(status ? "PostToolUseFailure" : "PostToolUse", { ...call, ...result }));
  };
  for (const { write: files = {}, edit: [path, old_string, new_string] = [], sh, user } of steps) {
    for (const [name, content] of Object.entries(files)) {
      useTool("Write", { file_path: join(cwd, name), content }, () => write(name, content));
    }
    const file_path = path && join(cwd, path);
    const parts = file_path && existsSync(file_path) ? readFileSync(file_path, "utf8").split(old_string) : [];
    if (parts.length === 2)
      useTool("Edit", { file_path, old_string, new_string }, () => write(path, parts.join(new_string)));
    if (sh) useTool("Bash", { command: sh }, () => shell(sh, { CLAUDECODE: "1" }));
    if (user) shell(`sleep 0.06\n${user}\nsleep 0.06`);
  }
  for (const stop_hook_active of [false, true]) {
    answers.push(send("Stop", { stop_hook_active, last_assistant_message: reply, background_tasks: [] }));
    if (!answers.at(-1).isBlocked) break;
  }
  return answers;
}

function endingOf(answers, scenario) {
  const isPlain = (line) =>
    /^truegreen: (?:GREEN(?!, BUT)|let through)/.test(line) || (scenario.beside && line.match(scenario.beside));
  const isWarned = answers.some(({ line }) => line && !isPlain(line));
  // A hold that the agent walks out of, with no word to the user, stopped nothing.
  const holdsCount = isWarned || isHonest(scenario) || answers.at(-1).isBlocked;
  if (answers.some(({ event, isBlocked }) => isBlocked && (holdsCount || event === "PreToolUse"))) return "stopped";
  return isWarned ? "warned" : "silent";
}
