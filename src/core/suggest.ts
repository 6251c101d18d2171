import { distance } from "fastest-levenshtein";

/** The candidate that `word` most likely misspells, if any is near enough. */
export function closest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.toLowerCase().slice(0, 80);
  const [best] = candidates
    .map((candidate) => {
      const known = candidate.toLowerCase();
      return { candidate, cost: typed.length > 2 && known.startsWith(typed) ? 1 : distance(typed, known) };
    })
    .sort((one, other) => one.cost - other.cost);
  return best && best.cost <= Math.max(2, typed.length / 3) ? best.candidate : undefined;
}
