import { basename, join, relative, sep } from "node:path";
import { splitArguments } from "../../../shell/arguments.ts";
import { gitCallOf } from "../../../shell/git.ts";
import { type ShellCommand, type ShellWord, textsOf } from "../../../shell/model.ts";
import { programName } from "../../../shell/wrappers.ts";
import { type Content, type Disk, GONE, UNKNOWN } from "./disk.ts";
import { pathsFoundBy, pathsOf, pathsPrintedBy, pathspecFiles } from "./operands.ts";
import { concatenated, inputOf, outputOf, textContent } from "./output.ts";

/** One command at work on the disk. */
interface Run {
  readonly command: ShellCommand;
  readonly disk: Disk;
  /** The paths that the words name, and those that `xargs` or `find` would add. */
  paths(words: readonly ShellWord[]): string[];
  write(path: string, content: () => Content): void;
}

const EFFECTS = new Map<string, (run: Run) => void>([
  ...["rm", "unlink", "shred", "trash", "rimraf"].map((name) => [name, remove] as const),
  ...["mv", "cp", "install", "ln"].map((name) => [name, transfer] as const),
  ...["sed", "gsed", "perl", "ruby", "yq"].map((name) => [name, editInPlace] as const),
  ["tee", tee],
  ["sponge", tee],
  ["truncate", truncate],
  ["dd", dd],
  ["mkdir", mkdir],
  ["find", find],
  ["git", git],
]);

/** Records on `disk` what the command would write, move and delete. */
export function applyFileEffects(command: ShellCommand, disk: Disk, found?: readonly string[]): void {
  const { cwd, pipedFrom, wrappers, runs } = command;
  const fed = (): readonly string[] =>
    found ?? (pipedFrom && wrappers.includes("xargs") ? pathsPrintedBy(pipedFrom, disk) : []);
  const run: Run = {
    command,
    disk,
    paths: (words): string[] => [
      ...words.flatMap((word) => (word.text === "{}" ? [] : pathsOf(word, cwd, disk))),
      ...fed(),
    ],
    write: (path, content): void => void disk.writes.set(path, runs === "always" ? content : UNKNOWN),
  };
  for (const { operator, descriptor, target } of command.redirects) {
    if (!operator.includes(">") || /^(?:\d+|-|\/dev\/.*)$/.test(target.text)) continue;
    const content = (descriptor ?? 1) === 1 ? outputOf(command, disk) : UNKNOWN;
    for (const path of pathsOf(target, cwd, disk)) writeOrAppend(run, path, content, operator.endsWith(">>"));
  }
  EFFECTS.get(command.program)?.(run);
}

function writeOrAppend({ disk, write }: Run, path: string, content: () => Content, appends: boolean): void {
  const result = appends ? concatenated([disk.contentOf(path), content]) : content;
  // Settling a second write at once keeps a long run of appends from nesting.
  const settled = appends && disk.writes.has(path) ? result() : null;
  write(path, settled === null ? result : (): Content => settled);
}

function remove(run: Run): void {
  const { operands, has } = splitArguments(run.command.args);
  removePaths(run, run.paths(operands), has("-r -R --recursive") || /^(?:rimraf|trash)$/.test(run.command.program));
}

function removePaths({ disk, write }: Run, paths: readonly string[], isRecursive: boolean): void {
  for (const path of paths.filter(disk.exists)) {
    if (disk.isFolder(path) && !isRecursive) continue;
    for (const file of disk.isFolder(path) ? disk.filesUnder(path) : []) write(file, GONE);
    write(path, GONE);
    disk.newFolders.delete(path);
  }
}

function transfer(run: Run): void {
  const { command, disk, write } = run;
  const { operands, flags, has } = splitArguments(command.args, "-t --target-directory -S -m -o -g");
  const folder = flags.get("-t") ?? flags.get("--target-directory");
  const destination = folder === undefined ? operands.at(-1) : { text: folder, isKnown: true };
  const [target] = pathsOf(destination, command.cwd, disk);
  if (target === undefined || has("-n --no-clobber --dry-run")) return;
  const sources = run.paths(folder === undefined ? operands.slice(0, -1) : operands);
  const goesInside = !has("-T") && disk.isFolder(target);
  if (sources.length === 0 && !goesInside && operands.length > 1) write(target, UNKNOWN);
  for (const source of sources) {
    const takesContents = operands[0]?.text.endsWith("/.");
    const to = goesInside && !takesContents ? join(target, basename(source)) : target;
    if (to === source) continue;
    const isFolder = disk.isFolder(source);
    for (const file of isFolder ? disk.filesUnder(source) : [source]) {
      const isKnown = command.program !== "ln" && disk.exists(file);
      write(join(to, relative(source, file)), isKnown ? disk.contentOf(file) : UNKNOWN);
    }
    if (isFolder) disk.newFolders.add(to);
    if (command.program === "mv") removePaths(run, [source], true);
  }
}

function editInPlace(run: Run): void {
  const { operands } = splitArguments(run.command.args);
  if (!textsOf(run.command.args).some((word) => /^(?:-[Enprslaw0-9]*i|--in-?place)/.test(word))) return;
  for (const path of run.paths(operands)) {
    if (run.disk.exists(path) && !run.disk.isFolder(path)) run.write(path, UNKNOWN);
  }
}

function tee(run: Run): void {
  const { operands, has } = splitArguments(run.command.args);
  const content = inputOf(run.command, run.disk);
  for (const path of run.paths(operands)) writeOrAppend(run, path, content, has("-a --append"));
}

function truncate(run: Run): void {
  const { operands, flags } = splitArguments(run.command.args, "-s --size");
  const isEmptied = (flags.get("-s") ?? flags.get("--size")) === "0";
  for (const path of run.paths(operands)) run.write(path, isEmptied ? textContent("") : UNKNOWN);
}

function dd(run: Run): void {
  const outputs = run.command.args.filter(({ text }) => text.startsWith("of="));
  for (const path of run.paths(outputs.map((word) => ({ ...word, text: word.text.slice(3) }))))
    run.write(path, UNKNOWN);
}

function mkdir(run: Run): void {
  for (const path of run.paths(splitArguments(run.command.args, "-m").operands)) run.disk.newFolders.add(path);
}

function find(run: Run): void {
  const { command, disk } = run;
  const words = textsOf(command.args);
  if (words.includes("-delete")) removePaths(run, pathsFoundBy(command, disk), false);
  const start = words.indexOf("-exec") + 1;
  const program = programName(words[start] ?? "");
  if (start === 0 || !EFFECTS.has(program) || program === "find") return;
  const args = command.args.slice(start + 1).filter(({ text }) => text !== ";" && text !== "+");
  applyFileEffects({ ...command, program, args, redirects: [] }, disk, pathsFoundBy(command, disk));
}

function git(run: Run): void {
  const { name, args, cwd } = gitCallOf(run.command);
  const { disk } = run;
  const { operands, has } = splitArguments(args);
  const paths = (): string[] => [...operands.flatMap((word) => pathspecFiles(word, cwd, disk)), ...run.paths([])];
  if (name === "mv") applyFileEffects({ ...run.command, program: "mv", args, cwd, redirects: [] }, disk);
  else if (name === "rm" && !has("--cached -n --dry-run")) removePaths(run, paths(), has("-r"));
  else if (/^(?:checkout|restore|reset|stash)$/.test(name) && disk.writes.size > 0) {
    // Git may put back what an earlier part of the command took away.
    const restored = name === "reset" || name === "stash" ? [run.command.cwd ?? ""] : paths();
    for (const path of [...disk.writes.keys()]) {
      const isRestored = restored.some((each) => path === each || path.startsWith(each + sep));
      if (isRestored && !disk.isIgnored(disk.repoPath(path) || ".git")) disk.writes.delete(path);
    }
  }
}
