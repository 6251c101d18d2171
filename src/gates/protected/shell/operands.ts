import { basename, dirname, isAbsolute, join, parse, relative, resolve } from "node:path";
import { splitArguments } from "../../../shell/arguments.ts";
import { type ShellCommand, type ShellWord, textsOf } from "../../../shell/model.ts";
import { withSlashes } from "../paths.ts";
import type { Disk } from "./disk.ts";

const FIND_ACTION = /^-(?:delete|exec|execdir|print0?)$/;

/** The absolute paths that a word names, with globs and `$(find …)` expanded. None when that cannot be told. */
export function pathsOf(word: ShellWord | undefined, cwd: string | undefined, disk: Disk): string[] {
  if (word?.outputOf) return pathsPrintedBy(word.outputOf, disk);
  if (!word?.isKnown || word.text === "" || (cwd === undefined && !isAbsolute(word.text))) return [];
  if (!word.glob) return [resolve(cwd ?? "", word.text)];
  const start = isAbsolute(word.text) ? parse(word.text).root : (cwd ?? "");
  return word.glob
    .split("/")
    .reduce((folders, segment) => folders.flatMap((folder) => step(folder, segment, disk)), [start])
    .filter(disk.exists);
}

/** The paths that `find`, `ls`, `echo` or `git ls-files` would print. */
export function pathsPrintedBy(command: ShellCommand, disk: Disk): string[] {
  const { program, args, cwd } = command;
  const { operands } = splitArguments(args);
  if (program === "find") return pathsFoundBy(command, disk);
  if (program === "git" && args[0]?.text === "ls-files" && operands.length === args.length) {
    return operands.slice(1).flatMap((pathspec) => pathspecFiles(pathspec, cwd, disk));
  }
  if (program !== "ls" && program !== "echo") return [];
  return operands
    .flatMap((word) => pathsOf(word, cwd, disk))
    .filter((path) => program === "echo" || !disk.isFolder(path));
}

/** Git matches a glob itself, and its `*` crosses folders. */
export function pathspecFiles(word: ShellWord, cwd: string | undefined, disk: Disk): string[] {
  if (word.glob || !word.isKnown || cwd === undefined || !/[*?]/.test(word.text)) return pathsOf(word, cwd, disk);
  const isMatch = matcherOf(word.text, { bash: true });
  return disk.filesUnder(resolve(cwd)).filter((path) => isMatch(withSlashes(relative(cwd, path))));
}

/** Follows tests of name, path, type and depth, with `-o` and `-prune`. Any other test makes the result unknown, and so empty. */
export function pathsFoundBy({ args, cwd }: ShellCommand, disk: Disk): string[] {
  const words = textsOf(args);
  const first = words.findIndex((word) => /^[-!(]/.test(word));
  const action = words.findIndex((word) => FIND_ACTION.test(word));
  const tests = first === -1 ? [] : words.slice(first, action === -1 ? undefined : action);
  const starts = first === 0 ? [{ text: ".", isKnown: true }] : args.slice(0, first === -1 ? undefined : first);
  return starts.flatMap((word) =>
    pathsOf(word, cwd, disk).flatMap((start) => {
      const isMatch = findMatcher(tests, action !== -1, disk);
      if (!isMatch) return [];
      const files = disk.isFolder(start) ? disk.filesUnder(start) : [start];
      const folders = [...new Set(files.map((file) => dirname(file)))].filter((folder) => folder.length > start.length);
      return [...folders, ...files].filter((path) => isMatch(path, withSlashes(relative(start, path)), word.text));
    }),
  );
}

type FindTest = (path: string, below: string, start: string) => boolean;

/** With an action, only the last alternative leads to it; what an earlier one matches or prunes does not. */
function findMatcher(words: readonly string[], hasAction: boolean, disk: Disk): FindTest | undefined {
  const alternatives = alternativesOf([...words], disk);
  const last = alternatives?.at(-1);
  if (!alternatives || !last) return undefined;
  const pruning = alternatives.filter((alternative) => alternative.prunes && (alternative !== last || !hasAction));
  const isPruned: FindTest = (path, below, start): boolean => {
    if (pruning.length === 0 || !below.includes("/")) return false;
    const parent = [dirname(path), dirname(below), start] as const;
    return pruning.some(({ test }) => test(...parent)) || isPruned(...parent);
  };
  return (...place): boolean => {
    const matched = alternatives.find(({ test }) => test(...place));
    return matched !== undefined && (matched === last || !hasAction) && !isPruned(...place);
  };
}

/** Takes words off the front, up to the end or a closing parenthesis. */
function alternativesOf(words: string[], disk: Disk): { test: FindTest; prunes: boolean }[] | undefined {
  const tests: FindTest[] = [];
  const own = { test: ((...place) => tests.every((test) => test(...place))) as FindTest, prunes: false };
  for (let word = words.shift(); word !== undefined && word !== ")"; word = words.shift()) {
    if (word === "-o" || word === "-or") {
      const others = alternativesOf(words, disk);
      return others && [own, ...others];
    }
    own.prunes ||= word === "-prune";
    if (/^-(?:prune|a|and)$/.test(word)) continue;
    const isNegated = word === "!" || word === "-not";
    const name = isNegated ? (words.shift() ?? "") : word;
    const test = name === "(" ? anyOf(alternativesOf(words, disk)) : findTest(name, words.shift() || "?", disk);
    if (!test) return undefined;
    tests.push((...place) => test(...place) !== isNegated);
  }
  return [own];
}

function anyOf(alternatives: ReturnType<typeof alternativesOf>): FindTest | undefined {
  if (!alternatives || alternatives.some(({ prunes }) => prunes)) return undefined;
  return (...place): boolean => alternatives.some(({ test }) => test(...place));
}

function findTest(name: string, value: string, disk: Disk): FindTest | undefined {
  if (name === "-type") return (path): boolean => (disk.isFolder(path) ? "d" : "f") === value;
  if (name === "-maxdepth") return (_, below): boolean => below.split("/").length <= Number(value);
  if (name === "-mindepth") return (_, below): boolean => below.split("/").length >= Number(value);
  if (!/^-i?(?:name|path)$/.test(name)) return undefined;
  const isMatch = matcherOf(value.replace(/^\.\//, ""), { dot: true, bash: true, nocase: name.startsWith("-i") });
  if (name.endsWith("name")) return (path): boolean => isMatch(basename(path));
  return (_, below, start): boolean => [join(start, below), `x/${below}`].some((path) => isMatch(withSlashes(path)));
}

function step(folder: string, segment: string, disk: Disk): string[] {
  if (!/(?<!\\)[*?[]/.test(segment)) return [join(folder, segment.replace(/\\(.)/g, "$1"))];
  const isMatch = matcherOf(segment, {});
  return disk.namesIn(folder).flatMap((name) => (isMatch(name) ? [join(folder, name)] : []));
}

function matcherOf(glob: string, options: import("picomatch").PicomatchOptions): (text: string) => boolean {
  return (require("picomatch") as typeof import("picomatch"))(glob, { ...options, nonegate: true });
}
