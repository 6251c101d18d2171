import type { Finding } from "../core/finding.ts";
import { sha256 } from "../core/hash.ts";
import { oneLine } from "../core/text.ts";
import type { Change } from "../core/tree.ts";
import type { Round } from "../state/stop-state.ts";
import { type Assessment, mustFix } from "./assessment.ts";

const MAX_FILES = 200;
const MAX_KEYS = 2000;

/** Sums up one measurement for the stall rule. `refusals` are the findings that count as reds. */
export function roundOf(
  assessment: Assessment,
  refusals: readonly Finding[],
  change: Change,
  last: Round | undefined,
): Round {
  const toFix = assessment.reds.filter(mustFix);
  const contents = Object.fromEntries(
    change.paths.slice(0, MAX_FILES).map((path) => [path, sha256(change.after.bytes(path) ?? "").slice(0, 8)]),
  );
  const paths = new Set([...Object.keys(contents), ...Object.keys(last?.contents ?? {})]);
  const failures = [...toFix.map(({ key, signature }) => `${key}\n${signature}`), ...refusals.map(({ id }) => id)];
  const [red] = toFix;
  const place = red?.place ? ` at ${red.place.path}:${red.place.line}` : "";
  return {
    redCount: failures.length,
    signature: sha256(failures.sort().join("\n")).slice(0, 16),
    tree: assessment.tree,
    regressions: toFix
      .flatMap(({ owner, key, source }) => (owner === "regression" && source === "test" ? [key] : []))
      .slice(0, MAX_KEYS),
    keys: toFix.slice(0, MAX_KEYS).map(({ key }) => key),
    changed: [...paths].filter((path) => contents[path] !== last?.contents[path]).slice(0, 10),
    contents,
    analysis: red ? `${oneLine(red.title)}: ${red.message} (${red.cause}${place})` : (refusals[0]?.message ?? "green"),
  };
}
