import { commandsIn } from "./commands.ts";
import { type ShellCommand, textsOf } from "./model.ts";

const SERVER_PROGRAM = /^(?:vite|uvicorn|gunicorn|nodemon|serve|http-server|http\.server|live-server|puma|watchexec)$/;
/** A subcommand or a package script. */
const SERVER_TASK = /^(?:dev|serve|server|start|watch|runserver|storybook|preview)(?::[\w-]+)?$/;
const SERVER_SCRIPT = /^(?:node|tsx|deno|python3?|ruby) (?:\S*\/)?server\.\w+$/;
const PASSES_OUTPUT_ON = /^(?:cd|tee|tail|head|grep|cat)$/;

/** Whether all that a command line leaves running is a server or a watcher, which runs all day. */
export function startsServer(commandLine: string): boolean {
  const commands = commandsIn(commandLine).filter(({ program }) => !PASSES_OUTPUT_ON.test(program));
  const detached = commands.filter(({ isBackground }) => isBackground);
  const lasting = detached.length > 0 ? detached : commands;
  return lasting.length > 0 && lasting.every(isServer);
}

function isServer({ program, args, words }: ShellCommand): boolean {
  const [task = ""] = textsOf(args).filter((word) => !/^(?:-|run$|manage\.py$)/.test(word));
  if (SERVER_PROGRAM.test(program)) return task !== "build";
  if (SERVER_SCRIPT.test(`${program} ${task}`) || /\bcompose\b.* up\b/.test(words.join(" "))) return true;
  // What a script of the project does is anyone's guess, whatever its arguments are called.
  const isScript = [program, task].some((word) => /\.\w+$/.test(word) && word !== "manage.py");
  return !isScript && (SERVER_TASK.test(task) || words.includes("--watch"));
}
