import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import type { Verifier, VerifierKind } from "../core/config/verifiers.ts";
import { orNothing } from "../core/or-nothing.ts";
import { shellQuote } from "../core/text.ts";
import { createTree, EMPTY_TREE, type Tree } from "../core/tree.ts";
import { isInert } from "../shell/inert.ts";
import { type ShellWord, textsOf } from "../shell/model.ts";
import { scriptCallOf } from "../shell/package-scripts.ts";
import { commandsRunBy, type FollowedCommand } from "../shell/scripts/follow.ts";
import type { Runner } from "./manifest.ts";
import { type Match, runnersOf } from "./match.ts";
import { roleNamedBy } from "./names.ts";
import { parseFlags } from "./narrowing/flags.ts";

/** One program that a verifier starts, and the runners that it is. */
export interface Invocation {
  readonly command: FollowedCommand;
  readonly matches: readonly Match[];
}

const KINDS: Partial<Record<Runner["role"], VerifierKind>> = {
  test: "test",
  types: "types",
  lint: "lint",
  format: "lint",
  build: "build",
};
const KINDS_BY_NAME: readonly (readonly [VerifierKind, RegExp])[] = [
  ["smoke", /smoke/i],
  ["types", /type|\b(?:tsc|mypy|pyright)\b/i],
  ["lint", /lint|format|style|\b(?:rubocop|ruff|vet|clippy|prettier|biome|flake8)\b/i],
  ["test", /test|spec/i],
  ["build", /build|compile/i],
];
const INTERPRETER = /^(?:node|tsx|python|ruby|(?:ba)?sh)$/;
const MAX_FILE_BYTES = 2 ** 20;

/** The programs that a verifier starts, in order, through its scripts and recipes. Those such as `echo` are left out. */
export function invocationsOf(verifier: Pick<Verifier, "run" | "cwd">, root: string): Invocation[] {
  return invocationsIn(verifier.run, folderOf(verifier), filesOnDisk(root));
}

export function invocationsIn(commandLine: string, folder: string, tree: Pick<Tree, "read">): Invocation[] {
  return commandsRunBy(commandLine, folder, tree)
    .filter((command) => command.runs !== "never" && !isInert(command))
    .flatMap((command) => {
      const matches = runnersOf(command);
      const wrapped = textsOf(matches.flatMap(wrappedWords)).map(shellQuote).join(" ");
      const inner = invocationsIn(wrapped, command.folder, tree).map((each) => ({
        ...each,
        command: { ...each.command, trail: [...command.trail, ...each.command.trail.slice(1)] },
      }));
      return [{ command, matches }, ...inner];
    });
}

/** The command that a runner such as c8 starts in turn. */
export function wrappedWords({ runner, args }: Match): readonly ShellWord[] {
  if (!runner.wraps) return [];
  const parsed = parseFlags(args, runner, { stopsAtOperand: true });
  return args.slice(parsed?.operands[0]?.at ?? args.length);
}

/** The test runners that a verifier starts. */
export function testRunnersOf(verifier: Pick<Verifier, "run" | "cwd">, root: string): Runner[] {
  return [...new Set(runnersIn(invocationsOf(verifier, root)).filter(({ role }) => role === "test"))];
}

export function runnersIn(invocations: readonly Invocation[]): Runner[] {
  return invocations.flatMap(({ matches }) => matches.map(({ runner }) => runner));
}

/** The kinds of check that a command line runs from `folder`. */
export function kindsRunBy(commandLine: string, folder: string, tree: Pick<Tree, "read">): VerifierKind[] {
  return [...new Set(invocationsIn(commandLine, folder, tree).flatMap(kindsOfInvocation))];
}

/** By its runners, or else by the innermost name that says: its own, or that of a script which calls it. */
export function kindsOfInvocation({ command, matches }: Invocation): VerifierKind[] {
  const known = matches.flatMap(({ runner }) => KINDS[runner.role] ?? []);
  if (known.length > 0) return known;
  // The operands of `less` or `rg` name no task.
  const args = matches.length > 0 || INTERPRETER.test(command.program) ? textsOf(command.args) : [];
  const operands = args.filter((word) => !word.startsWith("-")).slice(0, 2);
  const own = scriptCallOf(command)?.name ?? [command.program, ...operands].join(" ");
  const kind = [...command.trail.map(({ name }) => name), own].map(kindNamedBy).findLast(Boolean);
  return kind ? [kind] : [];
}

/** `build:types` is a build, and `test:build` a test. */
function kindNamedBy(name: string): VerifierKind | undefined {
  const role = /^(?:build|compile)\b/.test(name) ? undefined : roleNamedBy(name);
  return role ? KINDS[role] : /\b(?:build|compile)\b/.test(name) ? "build" : undefined;
}

/** What the config says, else what its command and name suggest. A plain script counts as a test. */
export function kindOf(verifier: Verifier): VerifierKind {
  if (verifier.kind) return verifier.kind;
  if (/smoke/i.test(verifier.name)) return "smoke";
  const started = runnersIn(invocationsIn(verifier.run, "", EMPTY_TREE)).flatMap(({ role }) => KINDS[role] ?? []);
  if (started.includes("test")) return "test";
  // "test" is also the name of a verifier that was given none.
  const clues = verifier.name === "test" ? [verifier.run.split(/\s+/, 3).join(" ")] : [verifier.name, verifier.run];
  const named = clues.map((clue) => KINDS_BY_NAME.find(([, pattern]) => pattern.test(clue))?.[0]).find(Boolean);
  return named ?? (started.length === 1 ? started[0] : undefined) ?? "test";
}

/** A verifier's `cwd` as a path from the root. */
export function folderOf({ cwd }: Pick<Verifier, "cwd">): string {
  return posix.normalize(cwd.replaceAll("\\", "/"));
}

/** The files under `root`, ignored ones too, with no need of git. It lists only those directly in `folders`. */
export function filesOnDisk(root: string, folders: readonly string[] = []): Tree {
  return createTree({
    bytes: (path) =>
      orNothing(() => (statSync(join(root, path)).size > MAX_FILE_BYTES ? undefined : readFileSync(join(root, path)))),
    list: () =>
      folders.flatMap(
        (folder) => orNothing(() => readdirSync(join(root, folder)))?.map((name) => posix.join(folder, name)) ?? [],
      ),
    search: () => [],
  });
}
