// Starts truegreen's engine for one hook, inside this process. Usage: node <this file> <client>
// The plugin holds this file as launch.cjs, and `truegreen init` copies it into a project as truegreen.hook.
// Every hook pays for it, so it loads nothing but the engine and starts no child.
const { existsSync, readFileSync, realpathSync } = require("node:fs");
const { basename, delimiter, dirname, join } = require("node:path");

const ENTRY = join("dist", "truegreen.cjs");
const INSTALLED = join("node_modules", "truegreen", ENTRY);
const EDITS = /^(Edit|Write|NotebookEdit|apply_patch|replace|write_file)$/;

const host = /^[a-z]+$/.exec(process.argv.at(-1))?.[0] ?? "claude";
const via = basename(__filename) === "launch.cjs" ? "plugin" : "project";
const home = dirname(__dirname);

try {
  const engine = findEngine();
  if (!engine) throw new Error("its engine is not installed");
  process.argv = [process.execPath, engine, "hook", "--host", host, "--via", via];
  // What `require` would do, without its search for the file and its package.
  new module.constructor(engine).load(realpathSync.native(engine));
} catch (error) {
  reportNoEngine(error.message.split("\n")[0]);
}

function findEngine() {
  const project = via === "plugin" ? process.env.CLAUDE_PROJECT_DIR || process.cwd() : dirname(home);
  return (
    existing(join(home, ENTRY)) ??
    inNodeModules(project) ??
    namedIn(join(__dirname, "engine-path")) ??
    onPath() ??
    namedIn(join(project, ".git", "truegreen", "engine-path"))
  );
}

function inNodeModules(folder) {
  const found = existing(join(folder, INSTALLED));
  return found ?? (folder === dirname(folder) ? undefined : inNodeModules(dirname(folder)));
}

function onPath() {
  for (const folder of [...(process.env.PATH ?? "").split(delimiter), dirname(process.execPath)]) {
    // npm links the command on POSIX. On Windows it writes a .cmd shim, with the package beside it.
    const link = folder && existing(join(folder, "truegreen"));
    if (link && realpathSync(link).endsWith(ENTRY)) return link;
    if (folder && existsSync(join(folder, INSTALLED))) return join(folder, INSTALLED);
  }
}

function namedIn(pointer) {
  return existsSync(pointer) ? existing(readFileSync(pointer, "utf8").trim()) : undefined;
}

function existing(file) {
  return existsSync(file) ? file : undefined;
}

function reportNoEngine(cause) {
  const cure = existsSync(join(home, "package-lock.json"))
    ? `Run: npm ci --prefix "${home}"`
    : "In a clone of truegreen, run: npm run setup";
  const message = `truegreen is checking nothing: ${cause}. ${cure}`;
  const { hook_event_name: event = "Stop", tool_name: tool } = readPayload();
  if (event === "SessionStart") {
    // A headless client prints only the agent's words.
    const context = { hookEventName: event, additionalContext: `Tell the user, and do not run it: ${message}` };
    console.log(JSON.stringify({ systemMessage: message, hookSpecificOutput: context }));
  } else if (/^(Stop|AfterAgent)$/.test(event) || (/^(Pre|Before)Tool/.test(event) && EDITS.test(tool))) {
    console.log(JSON.stringify({ systemMessage: message }));
  }
}

function readPayload() {
  try {
    return JSON.parse(readFileSync(0, "utf8")) ?? {};
  } catch {
    return {};
  }
}
