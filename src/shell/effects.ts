import { homedir } from "node:os";
import { resolve } from "node:path";
import { splitArguments } from "./arguments.ts";
import { commandsIn } from "./commands.ts";
import { gitCallOf } from "./git.ts";
import { type ShellCommand, textsOf } from "./model.ts";

/** What a command line may do, from its text alone. */
export interface Effects {
  /** False only when it surely changes no file. */
  readonly canWrite: boolean;
  /** Something that can write may go on after the command line has returned. */
  readonly writesInBackground: boolean;
  /** Absolute: where its writing commands run, and the paths that they name. These need not exist. */
  readonly places: readonly string[];
}

const READS_ONLY = new Set(
  `: [ { true false test echo printf cd pushd popd pwd export unset set read exit return wait sleep date command type
  which whoami id uname hostname printenv ps pgrep ls cat head tail wc grep egrep fgrep cut tr nl tac rev paste column
  diff cmp comm stat file du df basename dirname realpath readlink jq od hexdump strings seq md5sum sha1sum sha256sum
  shasum`.split(/\s+/),
);
/** Programs that only read, unless one of their arguments matches. */
const WRITES_WITH: ReadonlyMap<string, RegExp> = new Map([
  ["find", /^-(?:delete|exec|ok|fprint|fls)/],
  ["fd", /^-\w*[xX]|^--exec/],
  ["rg", /^--pre/],
  ["sort", /^-\w*o|^--(?:output|compress)/],
  ["tree", /^-\w*o/],
  ["awk", /[>|]|system|^-[fiE]|^--/],
]);
const READING_GIT =
  /^(?:status|diff|log|show|blame|grep|ls-files|ls-tree|rev-parse|rev-list|cat-file|describe|shortlog|merge-base|check-ignore)$/;
/** A sed script that only prints, deletes or substitutes. Its `w` and `e` write and execute. */
const PRINTING_SED =
  /^(?:(?:[\d$,+~]|\/(?:\\.|[^\\/])*\/)*(?:[pdq=]|s([/|#])(?:(?:\\.|(?!\1)[^\\])*\1){2}[gip\d]*)(?:; *|$))+$/;
const DETACHING = /^(?:setsid|disown|tmux|screen|daemonize|at)$/;

export function effectsOf(commandLine: string, cwd: string): Effects {
  const commands = commandsIn(commandLine, { variables: { HOME: homedir(), PWD: cwd } });
  const writers = commands.filter(canWrite);
  return {
    // A line that yields no command was not understood.
    canWrite: writers.length > 0 || (commands.length === 0 && commandLine.trim() !== ""),
    writesInBackground: writers.some(goesToBackground),
    places: [...new Set(writers.flatMap((command) => placesOf(command, cwd)))],
  };
}

export function goesToBackground({ isBackground, program, wrappers }: ShellCommand): boolean {
  return isBackground || [program, ...wrappers].some((name) => DETACHING.test(name));
}

function canWrite(command: ShellCommand): boolean {
  const { program, programPath, args, wrappers } = command;
  if (writtenTargets(command).length > 0) return true;
  // The project may have its own `./test`, and `npm exec` runs a package.
  const isSystemProgram = programPath === program || /^\/(?:usr\/)?bin\//.test(programPath);
  if (!isSystemProgram || wrappers.some((name) => !/^(?:env|command|builtin|nice|timeout|xargs)$/.test(name)))
    return true;
  if (program === "" || READS_ONLY.has(program)) return false;
  if (args.some(({ isKnown }) => !isKnown)) return true;
  const words = textsOf(args);
  if (program === "git")
    return !READING_GIT.test(gitCallOf(command).name) || words.some((word) => /^(?:--output|-O|-c$)/.test(word));
  const { flags, operands } = splitArguments(args);
  if (program === "uniq") return operands.length > 1;
  if (program === "sed")
    return [...flags.keys()].some((flag) => !/^-[nEr]$/.test(flag)) || !PRINTING_SED.test(operands[0]?.text ?? "");
  const writing = WRITES_WITH.get(program);
  return !writing || words.some((word) => writing.test(word));
}

/** The files that its redirects write. */
function writtenTargets({ redirects }: ShellCommand): string[] {
  return redirects
    .filter(({ operator, target }) => operator.includes(">") && !(operator === ">&" && /^(?:\d+|-)$/.test(target.text)))
    .map(({ target }) => target.text)
    .filter((path) => !/^\/dev\/(?:null|stdout|stderr|tty)$/.test(path));
}

function placesOf(command: ShellCommand, start: string): string[] {
  const cwd = (command.program === "git" ? gitCallOf(command).cwd : command.cwd) ?? start;
  const named = textsOf(command.args.filter(({ isKnown }) => isKnown))
    .map((word) => word.replace(/^--[\w-]+=/, ""))
    .filter((word) => /^[^-]/.test(word) && word.length < 1000 && !word.includes("\n"));
  return [".", ...named, ...writtenTargets(command)].map((path) => resolve(cwd, path));
}
