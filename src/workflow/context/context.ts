import { INSTRUCTION_FILES } from "../../clients/registry.ts";
import type { Config } from "../../core/config/schema.ts";
import { foldersAbove } from "../../core/folders.ts";
import type { Tree } from "../../core/tree.ts";
import { writeAtomic } from "../../repo/files.ts";
import { git } from "../../repo/git.ts";
import type { Repo } from "../../repo/locate.ts";
import { CorruptState, openStore, type Store, workPath } from "../../repo/state.ts";
import { readStatus } from "../../repo/status.ts";
import { workingTree } from "../../repo/trees.ts";
import { nodesMentioning } from "../../spec/nodes.ts";
import { mentionedSids } from "../../spec/sid.ts";
import { redactSecrets } from "../../verify/run/secrets.ts";
import { buildCodemap, tokensIn } from "./codemap.ts";
import { type Seed, type SelectedFile, selectFiles } from "./codemap-select.ts";
import { filesNamedIn } from "./codemap-terms.ts";
import { type Failure, findFailures } from "./context-failures.ts";
import { ASKED_FOR, type Shown, type TaskFacts, writePack } from "./context-markdown.ts";
import { verifiersForTask } from "./intake-verifiers.ts";

export interface ContextRequest {
  readonly task: string;
  readonly commands: readonly string[];
  /** Files to put in whatever their score. */
  readonly include: readonly string[];
  /** In tokens. The pack never exceeds it. */
  readonly budget: number;
  readonly limit: number;
  readonly runsVerifiers: boolean;
}

/** What an agent needs to start on a task. */
export interface ContextPack extends TaskFacts {
  readonly tokens: number;
  readonly files: readonly (SelectedFile & { readonly shown: Shown })[];
}

export const PACK_FILE = "context.md";
const GUIDES = [...INSTRUCTION_FILES, "CONTRIBUTING.md"];

/** Builds the pack and writes it under .truegreen/, as Markdown to read and as JSON for `scope`. */
export async function packContext(repo: Repo, config: Config, request: ContextRequest): Promise<ContextPack> {
  const [task, tree] = [redactSecrets(request.task), workingTree(repo)];
  const map = buildCodemap(repo, tree, config.ignore);
  const { verifiers } = await verifiersForTask(repo, config, request.commands);
  const { failures, unknowns } = await findFailures(repo, config, tree, request.runsVerifiers ? verifiers : []);
  const seeds: Seed[] = [
    ...request.include.map((path) => ({ path, reason: ASKED_FOR })),
    ...new Map(
      failures
        .slice(0, request.limit)
        .flatMap(seedsOf)
        .map((seed) => [seed.path, seed]),
    ).values(),
  ];
  const selected = selectFiles(map, tree, task, request.limit, seeds);
  const isMissing = (path: string): boolean =>
    !selected.some((file) => file.path === path) && tree.read(path) !== undefined;
  const unmapped = filesNamedIn(task, tree.list()).filter((path) => !map.files.some((file) => file.path === path));
  const extras = [...new Set([...request.include, ...unmapped.slice(0, 5)])].filter(isMissing);
  const files = [
    ...extras.map((path) => ({
      path,
      score: 100,
      tokens: tokensIn(tree.read(path) ?? ""),
      reasons: [ASKED_FOR],
      symbols: [],
    })),
    ...selected,
  ];
  const paths = files.map(({ path }) => path);
  const { head, dirty } = readStatus(repo);
  const facts = {
    task,
    budget: request.budget,
    verifiers: verifiers.map(({ run, cwd }) => (cwd === "." ? run : `${run} (in ${cwd})`)),
    failures,
    rules: rulesFor(tree, config, task, paths),
    commits: head ? recentCommits(repo, paths) : [],
    uncommitted: dirty,
    unknowns: [
      ...(verifiers.length === 0 ? ['No verifier was found. Give one with --verify, or run "truegreen init".'] : []),
      ...(verifiers.length > 0 && !request.runsVerifiers
        ? ["The verifiers were not run, so no failing test is known."]
        : []),
      ...unknowns,
      ...(files.length === 0 ? ["No file matches the task. Name a file or a symbol, or use --include."] : []),
    ],
  };
  const { markdown, shown } = writePack(facts, files, map, tree);
  const pack = {
    ...facts,
    tokens: tokensIn(markdown),
    files: files.map((file) => ({ ...file, shown: shown.get(file.path) ?? "name" })),
  };
  writeAtomic(workPath(repo, PACK_FILE), markdown);
  packStore(repo).write(pack);
  return pack;
}

export function lastPack(repo: Repo): ContextPack | undefined {
  try {
    return packStore(repo).read();
  } catch (error) {
    if (error instanceof CorruptState) return undefined;
    throw error;
  }
}

function packStore(repo: Repo): Store<ContextPack> {
  const isPack = ({ task, files }: ContextPack): boolean =>
    typeof task === "string" && Array.isArray(files) && files.every((file) => typeof file?.path === "string");
  return openStore(workPath(repo, "context.json"), 1, isPack);
}

function seedsOf({ file, places }: Failure): Seed[] {
  return [
    ...places.map(({ path }) => ({ path, reason: "named in a failure" })),
    ...(file ? [{ path: file, reason: "has a failure" }] : []),
  ];
}

/** The spec's rules that the task or its files carry, the project's constraints, and the instruction files above the files. */
function rulesFor(tree: Tree, config: Config, task: string, paths: readonly string[]): string[] {
  const sids = mentionedSids([task, ...paths.map((path) => tree.read(path))].join("\n"));
  const nodes = nodesMentioning(tree, config, sids).nodes.filter(({ sid }) => sids.includes(sid));
  const folders = new Set([".", ...paths.flatMap(foldersAbove)]);
  const instructions = [...folders]
    .flatMap((folder) => GUIDES.map((name) => (folder === "." ? name : `${folder}/${name}`)))
    .filter((path) => tree.has(path));
  return [
    ...nodes.map(({ sid, title, status, path }) => `${sid} (${status}): ${title} [${path}]`),
    ...(config.protected.length > 0 ? [`Changed only with a person's approval: ${config.protected.join(", ")}`] : []),
    ...config.constraints.map(({ name, reason, frozen, forbid, require: required }) => {
      const rule = frozen
        ? `do not change ${frozen.join(", ")}`
        : forbid
          ? `do not add /${forbid}/`
          : required && `keep /${required}/`;
      return `Constraint: ${[name, rule, reason].filter(Boolean).join("; ") || "an ast-grep rule in truegreen.json"}`;
    }),
    ...instructions.map((path) => `Instructions: ${path}`),
  ];
}

/** The last commits to the files, then the last ones of all. */
function recentCommits(repo: Repo, paths: readonly string[]): string[] {
  const log = (count: number, among: readonly string[]): string[] =>
    git(repo, ["log", `-${count}`, "--no-merges", "--no-show-signature", "--format=%h %as %s", "--", ...among]).split(
      "\n",
    );
  return [...new Set([...log(7, paths), ...log(3, [])])].filter(Boolean).map((commit) => redactSecrets(commit));
}
