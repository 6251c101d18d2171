import { existsSync } from "node:fs";
import { posix, resolve } from "node:path";
import type { Verifier } from "../core/config/verifiers.ts";
import { shellQuote } from "../core/text.ts";
import { languageOf } from "../languages/registry.ts";
import { packageScripts, RUNNERS, runnersIn } from "./script.ts";

const PACKAGE_SCRIPT = /^(npm|pnpm|yarn|bun) (?:run |(?<!bun ))([\w:.-]+)$/;
const TAKES_FILES = ["vitest", "jest", "mocha", "node:test", "pytest", "rspec", "go"];
/** Options whose value is a file, which must not be taken for a test path. */
const TAKES_VALUE =
  /^(?:-[cr]|--(?:config|require|import|loader|root|rootdir|rootDir|dir|ignore|exclude|file|cov|project))$/;
const MAX_COMMAND_LENGTH = 7000;

/** The verifier's command for just `files` (from the root), or undefined where that cannot be done safely. */
export function narrowCommand(verifier: Verifier, root: string, files: readonly string[]): string | undefined {
  const folder = resolve(root, verifier.cwd);
  const local = files.map((file) => posix.relative(posix.resolve("/", verifier.cwd.replaceAll("\\", "/")), `/${file}`));
  const command =
    verifier.runFiles?.replaceAll("{files}", () => quoted(local)) ?? withFiles(verifier.run, folder, local);
  return command && local.length > 0 && command.length < MAX_COMMAND_LENGTH ? command : undefined;
}

/** The one plain command that `run` is or that its package script holds, with the package manager in that case. */
export function simpleScript(run: string, folder: string): { script: string; manager?: string } | undefined {
  const [, manager, name = ""] = PACKAGE_SCRIPT.exec(run) ?? [];
  const script = manager ? packageScripts(folder)[name] : run;
  return typeof script === "string" && !/[;&|<>`$(\n]/.test(script) ? { script, manager } : undefined;
}

export function quoteForShell(word: string): string {
  if (process.platform !== "win32") return shellQuote(word);
  return /^[\w./=-]+$/.test(word) ? word : `"${word}"`;
}

function withFiles(run: string, folder: string, files: readonly string[]): string | undefined {
  const { script, manager } = simpleScript(run, folder) ?? {};
  if (!script) return undefined;
  const runner = /\brails test\b/.test(script)
    ? "minitest"
    : runnersIn(script).find((one) => TAKES_FILES.includes(one));
  const own = files.filter(
    (file) => runner && languageOf(file) === RUNNERS[runner]?.language && !file.startsWith("../"),
  );
  if (!runner || own.length === 0) return undefined;

  const targets = runner === "go" ? [...new Set(own.map((file) => `./${posix.dirname(file)}`))] : own;
  const words: string[] = script.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  const start = words.findIndex((_, at) => RUNNERS[runner]?.command.test(words.slice(0, at + 1).join(" ")));
  const isPath = (word: string, at: number): boolean =>
    at > start &&
    !word.startsWith("-") &&
    !TAKES_VALUE.test(words[at - 1] ?? "") &&
    (/[*/]/.test(word) || existsSync(resolve(folder, word)));
  const paths = words
    .filter(isPath)
    .map((word) => posix.normalize(word.replace(/["']/g, "")).replace(/(?:\*|\.\.\.).*|^\.$/, ""));
  // A file that the command leaves out stays left out.
  if (paths.length > 0 && !own.every((file) => paths.some((path) => file.startsWith(path)))) return undefined;
  if (!manager) return `${words.filter((word, at) => !isPath(word, at)).join(" ")} ${quoted(targets)}`;
  return paths.length > 0 ? undefined : `${run}${manager === "npm" ? " --" : ""} ${quoted(targets)}`;
}

function quoted(paths: readonly string[]): string {
  return paths.map((path) => quoteForShell(path.startsWith("-") ? `./${path}` : path)).join(" ");
}
