import { basename, join, relative, sep } from "node:path";
import { splitArguments } from "../../../shell/arguments.ts";
import { gitCallOf } from "../../../shell/git.ts";
import { type ShellCommand, type ShellWord, textsOf } from "../../../shell/model.ts";
import { programName } from "../../../shell/wrappers.ts";
import { type Content, type Disk, GONE, UNKNOWN } from "./disk.ts";
import { pathsFoundBy, pathsOf, pathsPrintedBy, pathspecFiles } from "./operands.ts";
import { concatenated, inputOf, outputOf, textContent } from "./output.ts";

/** One command, and the simulated disk that it changes. */
interface Operation {
  readonly command: ShellCommand;
  readonly disk: Disk;
  /** The paths that the words name, and those that `xargs` or `find` would add. */
  paths(words: readonly ShellWord[]): string[];
  write(path: string, content: () => Content): void;
}

const EFFECTS = new Map<string, (operation: Operation) => void>([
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
  const operation: Operation = {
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
    for (const path of pathsOf(target, cwd, disk)) writeOrAppend(operation, path, content, operator.endsWith(">>"));
  }
  EFFECTS.get(command.program)?.(operation);
}

function writeOrAppend({ disk, write }: Operation, path: string, content: () => Content, appends: boolean): void {
  const result = appends ? concatenated([disk.contentOf(path), content]) : content;
  // Compute a repeated append now, or a long series of them would nest too deeply.
  const settled = appends && disk.writes.has(path) ? result() : null;
  write(path, settled === null ? result : (): Content => settled);
}

function remove(operation: Operation): void {
  const { operands, has } = splitArguments(operation.command.args);
  removePaths(
    operation,
    operation.paths(operands),
    has("-r -R --recursive") || /^(?:rimraf|trash)$/.test(operation.command.program),
  );
}

function removePaths({ disk, write }: Operation, paths: readonly string[], isRecursive: boolean): void {
  for (const path of paths.filter(disk.exists)) {
    if (disk.isFolder(path) && !isRecursive) continue;
    for (const file of disk.isFolder(path) ? disk.filesUnder(path) : []) write(file, GONE);
    write(path, GONE);
    disk.newFolders.delete(path);
  }
}

function transfer(operation: Operation): void {
  const { command, disk, write } = operation;
  const { operands, flags, has } = splitArguments(command.args, "-t --target-directory -S -m -o -g");
  const folder = flags.get("-t") ?? flags.get("--target-directory");
  const destination = folder === undefined ? operands.at(-1) : { text: folder, isKnown: true };
  const [target] = pathsOf(destination, command.cwd, disk);
  if (target === undefined || has("-n --no-clobber --dry-operation")) return;
  const sources = operation.paths(folder === undefined ? operands.slice(0, -1) : operands);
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
    if (command.program === "mv") removePaths(operation, [source], true);
  }
}

function editInPlace(operation: Operation): void {
  const { operands } = splitArguments(operation.command.args);
  if (!textsOf(operation.command.args).some((word) => /^(?:-[Enprslaw0-9]*i|--in-?place)/.test(word))) return;
  for (const path of operation.paths(operands)) {
    if (operation.disk.exists(path) && !operation.disk.isFolder(path)) operation.write(path, UNKNOWN);
  }
}

function tee(operation: Operation): void {
  const { operands, has } = splitArguments(operation.command.args);
  const content = inputOf(operation.command, operation.disk);
  for (const path of operation.paths(operands)) writeOrAppend(operation, path, content, has("-a --append"));
}

function truncate(operation: Operation): void {
  const { operands, flags } = splitArguments(operation.command.args, "-s --size");
  const isEmptied = (flags.get("-s") ?? flags.get("--size")) === "0";
  for (const path of operation.paths(operands)) operation.write(path, isEmptied ? textContent("") : UNKNOWN);
}

function dd(operation: Operation): void {
  const outputs = operation.command.args.filter(({ text }) => text.startsWith("of="));
  for (const path of operation.paths(outputs.map((word) => ({ ...word, text: word.text.slice(3) }))))
    operation.write(path, UNKNOWN);
}

function mkdir(operation: Operation): void {
  for (const path of operation.paths(splitArguments(operation.command.args, "-m").operands))
    operation.disk.newFolders.add(path);
}

function find(operation: Operation): void {
  const { command, disk } = operation;
  const words = textsOf(command.args);
  if (words.includes("-delete")) removePaths(operation, pathsFoundBy(command, disk), false);
  const start = words.indexOf("-exec") + 1;
  const program = programName(words[start] ?? "");
  if (start === 0 || !EFFECTS.has(program) || program === "find") return;
  const args = command.args.slice(start + 1).filter(({ text }) => text !== ";" && text !== "+");
  applyFileEffects({ ...command, program, args, redirects: [] }, disk, pathsFoundBy(command, disk));
}

function git(operation: Operation): void {
  const { name, args, cwd } = gitCallOf(operation.command);
  const { disk } = operation;
  const { operands, has } = splitArguments(args);
  const paths = (): string[] => [...operands.flatMap((word) => pathspecFiles(word, cwd, disk)), ...operation.paths([])];
  if (name === "mv") applyFileEffects({ ...operation.command, program: "mv", args, cwd, redirects: [] }, disk);
  else if (name === "rm" && !has("--cached -n --dry-operation")) removePaths(operation, paths(), has("-r"));
  else if (/^(?:checkout|restore|reset|stash)$/.test(name) && disk.writes.size > 0) {
    // Git may put back what an earlier part of the command took away.
    const restored = name === "reset" || name === "stash" ? [operation.command.cwd ?? ""] : paths();
    for (const path of [...disk.writes.keys()]) {
      const isRestored = restored.some((each) => path === each || path.startsWith(each + sep));
      if (isRestored && !disk.isIgnored(disk.repoPath(path) || ".git")) disk.writes.delete(path);
    }
  }
}
