import { commandsIn } from "./commands.ts";
import { type ShellCommand, textsOf } from "./model.ts";

const SERVER_PROGRAM =
  /^(?:vite|uvicorn|gunicorn|nodemon|serve|http-server|http\.server|live-server|puma|watchexec|tail)$/;
/** A subcommand, a package script, or the file that an interpreter is given. */
const SERVER_TASK =
  /^(?:(?:dev|serve|server|start|watch|runserver|storybook|preview)(?::[\w-]+)?|(?:.*\/)?server\.\w+)$/;

/** Whether all that a command line leaves running is a server or a watcher, which runs all day. */
export function startsServer(commandLine: string): boolean {
  const commands = commandsIn(commandLine).filter(({ program }) => program !== "tee");
  const detached = commands.filter(({ isBackground }) => isBackground);
  const lasting = detached.length > 0 ? detached : commands.slice(-1);
  return lasting.some(isServer) && lasting.every((command) => isServer(command) || command.program === "cd");
}

function isServer({ program, args, words }: ShellCommand): boolean {
  const [task = ""] = textsOf(args).filter((word) => !/^(?:-|run$|manage\.py$)/.test(word));
  if (SERVER_PROGRAM.test(program)) return task !== "build";
  // What a script of the project does is anyone's guess, whatever its arguments are called.
  if (/\.\w+$/.test(program) && program !== "manage.py") return false;
  const isWatcher = words.includes("--watch") && !/\.\w+$/.test(task);
  return SERVER_TASK.test(task) || isWatcher || /\bcompose\b.* up\b/.test(words.join(" "));
}
