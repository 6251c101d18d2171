import { diffLines } from "diff";
import { UserError } from "../../../core/errors.ts";
import { isForeign } from "../../../core/file-roles.ts";
import { matchesAny } from "../../../core/globs.ts";
import type { Change, Tree } from "../../../core/tree.ts";
import { type Mutation, mutationsOf } from "../../../languages/mutations.ts";
import { isSource } from "../isolation.ts";
import { declarationsNamed, nameOf, readTarget, type Target } from "../targets.ts";

/** A target with its mutations, in the order in which to try them. */
export interface MutationPlan extends Target {
  readonly text: string;
  readonly mutations: readonly Mutation[];
}

export function planTarget(tree: Tree, target: Target): MutationPlan {
  const { path, symbol } = target;
  const text = readTarget(tree, path);
  const all = mutationsOf(path, text);
  if (!all) {
    const languages = "JavaScript, TypeScript, Python, Go, Rust, Ruby and Java";
    throw new UserError(`${path} cannot be mutated. Mutation reads ${languages}, up to 2 MB a file.`);
  }
  const spans = symbol ? declarationsNamed(path, text, symbol).map(({ node }) => node.range()) : undefined;
  const mutations = all.filter(
    (at) => spans?.some(({ start, end }) => start.index <= at.start && at.end <= end.index) ?? true,
  );
  if (mutations.length > 0) return { ...target, text, mutations: spreadOut(mutations) };
  throw new UserError(`${nameOf(target)} has nothing to mutate: no operator, constant, result or call.`);
}

/** One target for each changed source file, made of its new and changed lines. */
export function planChange(change: Change, ignore: readonly string[]): MutationPlan[] {
  return change.paths.flatMap((path) => {
    const text = isSource(path) && !matchesAny(path, ignore) ? change.after.read(path) : undefined;
    if (text === undefined || isForeign(path, text)) return [];
    const lines = addedLines(change.before.read(path) ?? "", text);
    const mutations = mutationsOf(path, text)?.filter(({ line, endLine }) => lines.has(line) || lines.has(endLine));
    return mutations?.length ? [{ path, text, mutations: spreadOut(mutations) }] : [];
  });
}

function addedLines(before: string, after: string): Set<number> {
  const lines = new Set<number>();
  let line = 1;
  for (const { added, removed, count } of diffLines(before, after, { ignoreWhitespace: true })) {
    if (added) for (let offset = 0; offset < count; offset++) lines.add(line + offset);
    if (!removed) line += count;
  }
  return lines;
}

/** Steps by the golden ratio, so that however early the budget ends, the mutants so far cover the whole target. */
function spreadOut(mutations: readonly Mutation[]): Mutation[] {
  return mutations
    .map((mutation, index) => ({ mutation, rank: (index * 0.618033988749895) % 1 }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ mutation }) => mutation);
}
