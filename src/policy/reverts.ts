import type { Change, Tree } from "../core/tree.ts";
import { git, resolveCommit } from "../repo/git.ts";
import type { Repo } from "../repo/locate.ts";
import { commitTree } from "../repo/trees.ts";
import { ordersIn } from "./phrases/orders.ts";

const RECENT_COMMITS = 30;
const HASH = /\b(?=[a-f]*\d)[0-9a-f]{7,40}\b|\bhead(?:~\d+|\^+)?(?![\w~^])/g;
const LAST = /^(?:the |my |your |our |that )*(?:last|latest|previous|most recent) (?:(\d|two|three) )?(?:commit|merge)/;
const COUNTS: Readonly<Record<string, number>> = { two: 2, three: 3 };
const FILLER = /^(?:that|this|commit|revert|please|with|from|have|were|been|test|tests|undo|back|after|about)$/;

/** The commits that a prompt asks to have reverted: by hash, as the last ones, or by words of their subject. */
export function commitsToRevert(repo: Repo, words: string): string[] {
  const orders = ordersIn(words.replace(/[`"]/g, ""), "revert(?:ing)?|undo|roll back|back out");
  if (orders.some(({ isForbidden }) => isForbidden)) return [];
  return orders.flatMap(({ verb, object, earlier }): string[] => {
    const isPronoun = /^(?:it|that|this)(?: one| commit)?\W*(?:$|please|for now)/.test(object);
    const said = isPronoun ? earlier : object;
    const hashes = said.match(HASH) ?? [];
    if (hashes.length > 0) return hashes.flatMap((name) => resolveCommit(repo, name.replace("head", "HEAD")) ?? []);
    const last = LAST.exec(isPronoun ? said.slice(Math.max(0, said.search(/\b(?:last|latest) commit/))) : said);
    if (!last && !verb.startsWith("revert") && !/\bcommit\b/.test(earlier + object)) return [];
    if (!resolveCommit(repo, "HEAD")) return [];
    const log = git(repo, ["log", "--first-parent", `-${RECENT_COMMITS}`, "--format=%H %s"])
      .trim()
      .split("\n");
    const named = last ? log.slice(0, COUNTS[last[1] ?? ""] ?? Number(last[1] ?? 1)) : bestMatch(log, said);
    return named.map((line) => line.split(" ")[0] ?? "");
  });
}

/** The one commit whose subject shares the most words with what was said. */
function bestMatch(log: readonly string[], said: string): string[] {
  const wordsOf = (text: string): string[] =>
    (text.toLowerCase().match(/[a-z]{3,}/g) ?? []).filter(
      (word) => !FILLER.test(word) && !/^(?:the|and|for)$/.test(word),
    );
  const wanted = new Set(wordsOf(said));
  const scores = log.map((line) => wordsOf(line.slice(line.indexOf(" "))).filter((word) => wanted.has(word)).length);
  const best = Math.max(...scores);
  const matches = log.filter((_, index) => scores[index] === best);
  return best > 0 && matches.length === 1 ? matches : [];
}

/** Whether all that a change does to a file is to take back what the commits did to it. */
export function isInverseOf(repo: Repo, commits: readonly string[], change: Change, path: string): boolean {
  const balance = new Map<string, number>();
  const count = (tree: Tree, sign: number, counts: Map<string, number>): void => {
    for (const line of tree.read(path)?.split("\n") ?? []) counts.set(line, (counts.get(line) ?? 0) + sign);
  };
  for (const commit of commits) {
    count(commitTree(repo, resolveCommit(repo, `${commit}^`), [path]), 1, balance);
    count(commitTree(repo, commit, [path]), -1, balance);
  }
  const made = new Map<string, number>();
  count(change.after, 1, made);
  count(change.before, -1, made);
  const differences = [...made].filter(([line, difference]) => difference !== 0 && line.trim() !== "");
  return (
    differences.length > 0 && differences.every(([line, difference]) => (balance.get(line) ?? 0) / difference >= 1)
  );
}
