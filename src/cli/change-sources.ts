import { readFileSync } from "node:fs";
import { codeOf, messageOf, UserError } from "../core/errors.ts";
import type { Finding } from "../core/finding.ts";
import { decodeExact, oneLine, plural } from "../core/text.ts";
import { type Change, createTree, type Tree } from "../core/tree.ts";
import { changeOfDiff } from "../gates/diff/change.ts";
import { parseDiff } from "../gates/diff/parse.ts";
import { resolveNames } from "../gates/diff/paths.ts";
import { withoutOtherSide } from "../repo/baseline/merging.ts";
import type { Merge } from "../repo/baseline/record.ts";
import { commitChange, stagedChange, workingChange } from "../repo/changes.ts";
import { forkPoint, requireCommit, resolveCommit } from "../repo/git.ts";
import { findRepo, type Repo, repoPath, requireRepo } from "../repo/locate.ts";
import { commitTree, workingTree } from "../repo/trees.ts";

export interface SourceOptions {
  readonly base?: string;
  readonly head?: string;
  readonly staged?: boolean;
  readonly diffFile?: string;
}

/** A change for `check` to judge. */
export interface ChangeSource {
  /** Undefined for a diff outside any repository. */
  readonly repo: Repo | undefined;
  readonly change: Change;
  /** Of a merge under way: the files that both sides changed. */
  readonly merges?: readonly Merge[];
  /** What the user should know about how it was read. */
  readonly notices: readonly string[];
  /** False for a finding that rests on files which were not at hand. */
  readonly canTell?: (finding: Finding) => boolean;
}

const NO_REPOSITORY = "This is no git repository, so the files that the diff leaves alone were not searched.";

export async function readChangeSource(options: SourceOptions): Promise<ChangeSource> {
  if (options.diffFile !== undefined) return diffSource(options.diffFile);
  if (options.head !== undefined && options.base === undefined) {
    throw new UserError(`--head needs --base. For one commit, give --base ${options.head}^ --head ${options.head}.`);
  }
  const repo = requireRepo();
  if (options.base !== undefined) return rangeSource(repo, options.base, options.head);
  const notices = resolveCommit(repo, "HEAD")
    ? []
    : ["This repository has no commit yet, so every file counts as new."];
  return { repo, ...withoutOtherSide(repo, options.staged ? stagedChange(repo) : workingChange(repo)), notices };
}

function rangeSource(repo: Repo, baseName: string, headName: string | undefined): ChangeSource {
  const base = requireCommit(repo, baseName);
  const head = headName === undefined ? resolveCommit(repo, "HEAD") : requireCommit(repo, headName);
  const fork = forkPoint(repo, base, head);
  // A range that runs backwards is meant as given: it shows what a revert would do.
  const from = headName !== undefined && fork === head ? base : fork;
  const notices = from === base ? [] : [`Judged from ${from.slice(0, 12)}, where this history left ${baseName}.`];
  const change = head && headName !== undefined ? commitChange(repo, from, head) : workingChange(repo, from);
  return { repo, change, notices };
}

async function diffSource(file: string): Promise<ChangeSource> {
  const name = file === "-" ? "standard input" : file;
  const bytes = await readInput(file);
  const patches = parseDiff(name, decodeExact(bytes) ?? bytes.toString());
  const repo = findRepo(process.cwd());
  const tree = repo ? workingTree(repo) : plainFolder(process.cwd());
  const place = { root: repo?.root ?? process.cwd(), folder: (repo && repoPath(repo, ".")) ?? "" };
  const earlier = repo ? [commitTree(repo, resolveCommit(repo, "HEAD"))] : [];
  const { change, excerpts } = changeOfDiff(resolveNames(patches, tree, place), [tree, ...earlier]);
  const names =
    excerpts
      .slice(0, 5)
      .map((path) => oneLine(path))
      .join(", ") + (excerpts.length > 5 ? ", …" : "");
  const notice = `Only the diff's own lines were judged for ${plural(excerpts.length, "file")} that it does not fit here: ${names}. Run this in a checkout of either side for the full check.`;
  const isWhole = repo !== undefined && excerpts.length === 0;
  return {
    repo,
    change,
    notices: excerpts.length > 0 ? [notice] : repo ? [] : [NO_REPOSITORY],
    // The spec's gates follow a sid to other files.
    canTell: ({ gate, kind }: Finding): boolean =>
      isWhole ||
      (gate !== "rule-test" && gate !== "confirmation") ||
      (kind === "confirmations-edited" && excerpts.length === 0),
  };
}

async function readInput(file: string): Promise<Buffer> {
  if (file === "-") {
    if (process.stdin.isTTY) throw new UserError('Pipe a diff in, as in "git diff | truegreen check --diff-file -".');
    return Buffer.concat(await process.stdin.toArray());
  }
  try {
    return readFileSync(file);
  } catch (error) {
    const causes: Record<string, string> = { ENOENT: "there is no such file", EISDIR: "it is a folder" };
    throw new UserError(`Cannot read the diff "${file}": ${causes[codeOf(error) ?? ""] ?? messageOf(error)}.`);
  }
}

/** Files can be read by name, but without git nothing says which ones belong to the project. */
function plainFolder(root: string): Tree {
  const { bytes, has } = workingTree({ root, gitDir: root });
  return createTree({ bytes, has, list: (): string[] => [], search: (): string[] => [] });
}
