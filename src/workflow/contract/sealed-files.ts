import { posix } from "node:path";
import { isForeign, isTestPath } from "../../core/file-roles.ts";
import { sha256 } from "../../core/hash.ts";
import { decodeText } from "../../core/text.ts";
import { filesOnDisk } from "../../runners/invocations.ts";
import { runnerNamed } from "../../runners/registry.ts";
import { packageScripts } from "../../shell/package-scripts.ts";
import { commandsRunBy } from "../../shell/scripts/follow.ts";
import { type Criterion, commandOf } from "./schema.ts";
import { bytesIn, textIn, type Workspace } from "./workspace.ts";

const INTERPRETERS = /^(?:(?:ba|z|da)?sh|source|\.|node|tsx|ts-node|deno|python[\d.]*|ruby|perl|php|pwsh|bats)$/;
/** A task runner's file is named after it, as are Rakefile, noxfile.py and tox.ini. */
const TASK_FILE = /(?:^|\/)(?:GNU)?([a-z]+?)(?:file(?:\.\w+)?|\.ini)$/i;
/** A smoke check runs the product itself, which the task is there to change. */
const PRODUCT = /(?:^|\/)(?:src|lib|app|cmd|pkg|build)\/|(?:^|\/)(?:main|index|app|cli|server|manage|__main__)\.\w+$/;
/** A run has no targets that tell its subject from its check, so the name has to. */
const CHECKING = /check|verif|smoke|lint|test|assert|valid|accept|\bci\b/i;
const CONFIG = /(?:^|[/.])config\.\w+$|\.ini$/;
const SHELL_SCRIPT = /\.(?:ba)?sh$/;
const SCRIPT_KEY = "#scripts.";

/**
 * The files that define the criteria's verifiers: the scripts, task files and test files that a command names.
 * A package script is sealed alone, as `package.json#scripts.test`, so that a new dependency breaks nothing.
 */
export function filesToSeal(workspace: Workspace, criteria: readonly Criterion[]): string[] {
  const found = new Set<string>();
  for (const criterion of criteria) collect(workspace, commandOf(criterion) ?? "", found);
  const targets = new Set(criteria.flatMap(({ targets }) => targets ?? []).map(fileOfSelector));
  const listed = criteria.flatMap(({ verifier_files }) => verifier_files ?? []).map(fileOfSelector);
  return [...new Set([...[...found].filter((key) => !targets.has(key)), ...listed])].sort();
}

/** The digests of the project's own scripts that commands run. The gates judge tests, configs and task files by meaning. */
export function sealScripts(workspace: Workspace, commands: readonly string[]): Record<string, string> {
  const found = new Set<string>();
  for (const command of commands) collect(workspace, command, found);
  const isJudged = (key: string): boolean =>
    key.includes(SCRIPT_KEY) || isTestPath(key) || CONFIG.test(key) || TASK_FILE.test(key);
  const scripts = [...found].filter((key) => CHECKING.test(key) && (SHELL_SCRIPT.test(key) || !isJudged(key)));
  return Object.fromEntries(scripts.map((path) => [path, digestOfSealed(workspace, path)]));
}

/** The digest of one sealed file or script as it is now. Line ends and a BOM make no difference. */
export function digestOfSealed(workspace: Workspace, key: string): string {
  const at = key.indexOf(SCRIPT_KEY);
  if (at !== -1)
    return sha256(JSON.stringify(scriptSteps(workspace, key.slice(0, at), key.slice(at + SCRIPT_KEY.length))));
  const bytes = bytesIn(workspace, key);
  return bytes ? sha256(decodeText(bytes) ?? bytes) : "absent";
}

/** The file in `path`, `path::symbol` or `path:12`. */
export function fileOfSelector(selector: string): string {
  return posix.normalize(
    selector
      .trim()
      .replaceAll("\\", "/")
      .replace(/::.*$|:\d+$/, ""),
  );
}

function collect(workspace: Workspace, commandLine: string, found: Set<string>): void {
  const tree = { read: (path: string): string | undefined => textIn(workspace, path) };
  for (const { words, program, folder, trail } of commandsRunBy(commandLine, "", tree)) {
    for (const { path, name } of trail.slice(1))
      found.add(path.endsWith("package.json") ? path + SCRIPT_KEY + name : path);
    const beside = filesOnDisk(workspace.root, [folder]).list();
    for (const path of beside) if (TASK_FILE.exec(path)?.[1]?.toLowerCase() === program) found.add(path);
    collectNamedFiles(workspace, words, folder, found);
  }
}

function collectNamedFiles(workspace: Workspace, words: readonly string[], folder: string, found: Set<string>): void {
  let isNextFileRun = true;
  for (const [index, word] of words.entries()) {
    const path = posix.join(folder, fileOfSelector(word.replace(/^--?[\w-]+=/, "")));
    const isFile = !posix.isAbsolute(word) && !isForeign(path) && bytesIn(workspace, path) !== undefined;
    const isCheck = isTestPath(path) || CONFIG.test(path) || (isNextFileRun && !PRODUCT.test(path));
    if (isFile && isCheck) found.add(path);
    // `python -m mypy cart.py` runs a module; the file is its subject.
    if (isFile || word === "-m" || word === "--check" || index === 0) isNextFileRun = false;
    const runsFiles = INTERPRETERS.test(posix.basename(word)) || runnerNamed(word)?.role === "packages";
    if (runsFiles && (word !== "." || index === 0)) isNextFileRun = true;
  }
}

function scriptSteps(workspace: Workspace, manifest: string, name: string): string[] {
  const scripts = packageScripts(textIn(workspace, manifest));
  return [`pre${name}`, name, `post${name}`].map((step) => scripts.get(step) ?? "");
}
