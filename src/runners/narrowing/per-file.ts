import { delimiter, join, posix } from "node:path";
import type { Verifier } from "../../core/config/verifiers.ts";
import { foldersAbove } from "../../core/folders.ts";
import { quoteForShell } from "../../shell/last-command.ts";
import { filesOnDisk, type Invocation, invocationsOf } from "../invocations.ts";
import type { Match } from "../match.ts";
import { isAnyOf, parseFlags } from "./flags.ts";
import { passesArgumentsOn, pathFrom } from "./narrow.ts";
import { commandSettings } from "./reach.ts";

/** A linter's command for some files. It rewrites none of them. */
export interface PerFileCommand {
  readonly run: string;
  /** From the root. */
  readonly cwd: string;
  /** What the scripts on the way to it would have set. */
  readonly env: Readonly<Record<string, string>>;
  /** Those of the files that it checks, from the root. */
  readonly files: readonly string[];
}

/**
 * One command for each linter in a verifier that checks any of `files`.
 * Undefined when the verifier starts no linter whose command is understood.
 */
export async function perFileCommands(
  verifier: Verifier,
  root: string,
  files: readonly string[],
): Promise<PerFileCommand[] | undefined> {
  const found = await Promise.all(
    invocationsOf(verifier, root).flatMap((invocation) =>
      invocation.matches
        .filter(({ runner }) => runner.role === "lint")
        .map((match) => forFiles(invocation, match, root, files)),
    ),
  );
  return found.some(Boolean) ? found.flatMap((commands) => commands ?? []) : undefined;
}

async function forFiles(
  { command }: Invocation,
  { runner, args, line }: Match,
  root: string,
  wanted: readonly string[],
): Promise<PerFileCommand[] | undefined> {
  const { selector } = (await runner.select?.()) ?? {};
  const parsed = parseFlags(args, runner);
  const { folder, env, words, trail } = command;
  const start = words.slice(0, words.length - args.length);
  const isPlain = passesArgumentsOn(command) && !command.wrappers.includes("xargs") && command.cwd !== undefined;
  const hasExpansion = [...start, ...Object.values(env)].some((word) => /[$`]/.test(word));
  if (!selector?.commands.test(line) || !parsed || !isPlain || hasExpansion) return undefined;

  const { entries, reaches } = await commandSettings(runner, parsed, {
    root,
    folder,
    env,
    readsConfig: !selector.isFilter,
  });
  const files = wanted.filter(
    (file) => file.startsWith(folder) && selector.takes.test(file) && reaches(file.slice(folder.length)),
  );
  const disk = filesOnDisk(root);
  const read = (path: string): string | undefined => disk.read(posix.join(folder, path));
  const selected = selector.select({ files: files.map((file) => pathFrom(folder, file)), tests: [], entries, read });
  if (files.length === 0 || !selected?.operands?.length) return [];

  const dropped = parsed.flags.filter((flag) => isAnyOf(flag, `${runner.rewriteFlags} ${selector.replacedFlags}`));
  const gone = new Set([...dropped.flatMap(({ places }) => places), ...parsed.operands.map(({ at }) => at)]);
  const kept = args.filter((_, at) => !gone.has(at)).map(({ text }) => text);
  const run = [...start, ...kept, ...selected.flags, ...selected.operands].map(quoteForShell).join(" ");
  // A package script finds the programs of its package, and of those above it.
  const bins = trail
    .filter(({ path }) => path.endsWith("package.json"))
    .flatMap(({ path }) => foldersAbove(path).map((above) => join(root, above, "node_modules", ".bin")));
  const path = bins.length > 0 ? { PATH: [...bins, env.PATH ?? process.env.PATH].join(delimiter) } : undefined;
  return [{ run, cwd: folder.replace(/\/$/, "") || ".", env: { ...env, ...path }, files }];
}
