import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { Verifier } from "../../core/config/verifiers.ts";
import { type LastCommand, lastCommandOf, quoteForShell } from "../../shell/last-command.ts";
import type { ShellCommand } from "../../shell/model.ts";
import { packageScripts, type ScriptCall, scriptCallOf } from "../../shell/package-scripts.ts";
import { asPrefix } from "../../shell/scripts/entry-point.ts";
import { unwrap } from "../../shell/wrappers.ts";
import { filesOnDisk, folderOf, invocationsIn, runnersIn, wrappedWords } from "../invocations.ts";
import { type Match, runnersOf } from "../match.ts";
import { runnerNamed } from "../registry.ts";
import { isAnyOf, parseFlags } from "./flags.ts";
import { commandSettings } from "./reach.ts";
import type { SelectedTest } from "./selector.ts";

/** The tests to run. More may run, where a runner cannot pick so exactly. */
export interface Selection {
  /** From the root. */
  readonly files: readonly string[];
  /** Only these tests of those files. */
  readonly tests?: readonly SelectedTest[];
}

interface Request extends Selection {
  readonly root: string;
  readonly env: Readonly<Record<string, string | undefined>>;
}

interface Narrowed {
  readonly line: string;
  /** The words that were added, where adding was all that it took. */
  readonly appended?: readonly string[];
}

const MAX_COMMAND_LENGTH = 7000;
const MAX_SCRIPT_DEPTH = 5;
const HARMLESS_FLAG = /^(?:-s|--silent|--if-present)$/;
/** With these a wrapper starts the runner in another folder. */
const MOVING_FLAG = /^(?:-C|--chdir|--directory|-w|--workspaces?)(?:=|$)/;

/** The verifier's command for just the selection. Undefined unless every word of the command is understood. */
export async function narrowCommand(
  verifier: Verifier,
  root: string,
  selection: Selection,
): Promise<string | undefined> {
  const folder = asPrefix(folderOf(verifier));
  const files = selection.files.filter((file) => existsSync(join(root, file)));
  if (files.length === 0 || /^(?:\.\.|\/|\w:)/.test(folder)) return undefined;
  if (verifier.runFiles) {
    const words = files.map((file) => quoteForShell(pathFrom(folder, file))).join(" ");
    return shortEnough(verifier.runFiles.replaceAll("{files}", () => words));
  }
  const request = { root, files, env: { ...process.env, ...verifier.env } };
  const narrow = async (tests: Selection["tests"]): Promise<string | undefined> =>
    shortEnough((await narrowLine(verifier.run, folder, { ...request, tests }, 0))?.line);
  return (selection.tests?.length ? await narrow(selection.tests) : undefined) ?? narrow(undefined);
}

/** A path that no program takes for a flag, or for a file of arguments. */
export function pathFrom(folder: string, file: string): string {
  return posix.relative(`/${folder}`, `/${file}`).replace(/^[-@]/, "./$&");
}

async function narrowLine(line: string, start: string, request: Request, depth: number): Promise<Narrowed | undefined> {
  const typed = lastCommandOf(line);
  if (!typed || depth > MAX_SCRIPT_DEPTH) return undefined;
  const last = { ...typed, command: unwrapped(typed.command) };
  const { command, before } = last;
  const folder = asPrefix(start || ".", command.cwd ?? ".");
  if (/^\.\./.test(folder) || posix.isAbsolute(command.cwd ?? "") || !passesArgumentsOn(command)) return undefined;
  if (runsTests(`${before} :`, start, request)) {
    // A linter or a type check after the tests does not depend on them. Any other step may.
    const own = line.trim().slice(before.length);
    const later = invocationsIn(own, folder, filesOnDisk(request.root));
    const isChecker = ({ runner }: Match): boolean => /^(?:lint|types|format)$/.test(runner.role);
    if (later.length === 0 || !later.every(({ matches }) => matches.some(isChecker))) return undefined;
    const earlier = await narrowLine(before.replace(/\s*&&\s*$/, ""), start, request, depth + 1);
    return earlier && { line: `${earlier.line} && ${own}` };
  }
  const inner = { ...request, env: { ...request.env, ...command.env } };
  const call = scriptCallOf(command);
  if (!call) return narrowRunner(last, folder, inner);
  if (call.isElsewhere || !call.otherFlags.every((flag) => HARMLESS_FLAG.test(flag))) return undefined;
  const home = asPrefix(folder || ".", call.folder ?? "");
  const scripts = packageScripts(filesOnDisk(request.root).read(`${home}package.json`));
  return scripts.has(call.name)
    ? narrowScript(last, call, scripts, home, inner, depth)
    : narrowRunner(last, folder, inner);
}

async function narrowScript(
  last: LastCommand,
  { name, args, syntax, folder }: ScriptCall,
  scripts: ReadonlyMap<string, string>,
  home: string,
  request: Request,
  depth: number,
): Promise<Narrowed | undefined> {
  const { command } = last;
  const hasDashes = command.args.some(({ text }) => text === "--");
  const prepare = scripts.get(`pre${name}`);
  // A later script may need the whole run. Package managers disagree on whether a script gets the `--`.
  if (scripts.has(`post${name}`) || runsTests(prepare ?? "", home, request) || (hasDashes && !syntax.keepsFlags))
    return undefined;
  if (args.some(({ isKnown, glob }) => !isKnown || glob)) return undefined;
  const script = [scripts.get(name), ...args.map(({ text }) => quoteForShell(text))].join(" ");
  const { line, appended } = (await narrowLine(script, home, request, depth + 1)) ?? {};
  if (appended && syntax.keepsFlags) return append(last, hasDashes ? appended : ["--", ...appended]);
  if (appended && !appended.includes("--")) return append(last, appended);
  // The script's own paths have to go, so its text is run in its place.
  const canInline = syntax.inline && prepare === undefined && folder === undefined && process.platform !== "win32";
  if (!line || !canInline) return undefined;
  return { line: `${last.without(command.args.length + 1)} ${syntax.inline} ${quoteForShell(line)}`.trim() };
}

async function narrowRunner(last: LastCommand, folder: string, request: Request): Promise<Narrowed | undefined> {
  const match = runnersOf(last.command).find(({ runner }) => runner.role === "test" && runner.select);
  const { selector } = (await match?.runner.select?.()) ?? {};
  const parsed = match && selector?.commands.test(match.line) ? parseFlags(match.args, match.runner) : undefined;
  if (!match || !selector || !parsed) return undefined;
  const firstOperand = parsed.operands[0]?.at ?? Number.POSITIVE_INFINITY;
  if (selector.hasFlagsFirst && parsed.flags.some(({ places }) => places.some((at) => at > firstOperand)))
    return undefined;

  const { root, env } = request;
  const files = request.files
    .filter((file) => file.startsWith(folder) && selector.takes.test(file))
    .map((file) => pathFrom(folder, file));
  const { entries, reaches } = await commandSettings(match.runner, parsed, {
    root,
    folder,
    env,
    readsConfig: !selector.isFilter,
  });
  // Named outright, a file that the command leaves out would run.
  if (files.length === 0 || !files.every((file) => reaches(posix.normalize(file)))) return undefined;
  const picksByName = parsed.flags.some((flag) => isAnyOf(flag, selector.nameFlags));
  const disk = filesOnDisk(root);
  const read = (path: string): string | undefined => disk.read(posix.join(folder, path));
  const selected = selector.select({ files, tests: picksByName ? [] : (request.tests ?? []), entries, read });
  if (!selected) return undefined;

  const added = [...selected.flags, ...(selected.operands ?? [])];
  const isSwallowed = parsed.flags.at(-1)?.isOpen && !added[0]?.startsWith("-");
  const isUnquotable = process.platform === "win32" && added.some((word) => /["%]/.test(word));
  if (added.length === 0 || isSwallowed || isUnquotable) return undefined;
  const replaced = parsed.flags.filter((flag) => isAnyOf(flag, selector.replacedFlags)).flatMap(({ places }) => places);
  const dropped = [...replaced, ...(selected.operands ? parsed.operands.map(({ at }) => at) : [])];
  if (dropped.length === 0) return append(last, added);
  const kept = last.typedWords(match.args.length).filter((_, at) => !dropped.includes(at));
  return { line: [last.without(match.args.length), ...kept, ...added.map(quoteForShell)].join(" ") };
}

/** The command behind a coverage tool such as c8. */
function unwrapped(command: ShellCommand): ShellCommand {
  const wrapped = runnersOf(command).flatMap(wrappedWords);
  if (wrapped.length === 0) return command;
  const { program, args, wrappers } = unwrap(wrapped);
  return { ...command, program, args, wrappers: [...command.wrappers, ...wrappers] };
}

/** Whether the wrappers before a program leave its folder and its arguments as they are. */
export function passesArgumentsOn({ words, args, wrappers }: ShellCommand): boolean {
  const own = words.slice(0, words.length - args.length);
  const takesFlags = wrappers.some((name) => runnerNamed(name.split(" ")[0] ?? "")?.scripts?.keepsFlags);
  return !own.some((word) => MOVING_FLAG.test(word)) && (!takesFlags || own.includes("--"));
}

function runsTests(line: string, folder: string, { root }: Request): boolean {
  return runnersIn(invocationsIn(line, folder, filesOnDisk(root))).some(({ role }) => role === "test");
}

function append(last: LastCommand, appended: readonly string[]): Narrowed {
  return { line: [last.without(0), ...appended.map(quoteForShell)].join(" "), appended };
}

function shortEnough(command: string | undefined): string | undefined {
  return command && command.length < MAX_COMMAND_LENGTH ? command : undefined;
}
