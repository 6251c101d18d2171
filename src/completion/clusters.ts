import { isTestPath } from "../core/file-roles.ts";
import { CAUSES } from "../verify/triage/causes.ts";
import { mustFix, type Red } from "./assessment.ts";

const SLOW_TEST = /(?:^|[/._-])(?:integration|e2e|system|smoke|acceptance)(?:[/._-]|$)/i;

/** Groups reds that one fix would probably mend. The order of `reds` is kept. */
export function clustersOf(reds: readonly Red[]): Red[][] {
  const clusters = new Map<string, Red[]>();
  for (const red of reds) {
    const key = `${mustFix(red) || red.owner} ${causeKey(red)}`;
    if (!clusters.get(key)?.push(red)) clusters.set(key, [red]);
  }
  return [...clusters.values()];
}

/** The agent's reds first; then what does not compile or load, unit before integration tests, and the largest cluster. */
export function inFixingOrder(reds: readonly Red[]): Red[] {
  const ranked = clustersOf(reds).map((cluster) => {
    const [red] = cluster as [Red];
    const stopsOthers =
      red.cause === "syntax" ||
      red.cause === "import" ||
      red.isWholeFile ||
      (red.source === "diagnostic" && red.cause === "type");
    const stage =
      red.source === "duty"
        ? 4
        : stopsOthers
          ? 0
          : red.source === "diagnostic"
            ? 3
            : SLOW_TEST.test(`${red.verifier}/${red.file}`)
              ? 2
              : 1;
    const cause = CAUSES.indexOf(red.cause);
    return {
      cluster,
      rank: [
        Number(!mustFix(red)),
        stage,
        stopsOthers ? cause : 0,
        -cluster.length,
        cause,
        Number(red.owner !== "regression"),
      ],
    };
  });
  ranked.sort((one, other) => one.rank.map((value, at) => value - (other.rank[at] ?? 0)).find(Boolean) ?? 0);
  return ranked.flatMap(({ cluster }) => cluster);
}

function causeKey({ source, key, place, errorType, cause, signature, file }: Red): string {
  if (source === "duty" || source === "run") return key;
  if (source === "diagnostic") return `${errorType ?? ""} ${signature}`;
  if (place && place.path !== file && !isTestPath(place.path)) return `${place.path}:${place.line} ${errorType}`;
  // Wrong values tell nothing of their cause, except that one file's tests share a subject.
  return cause === "logic" ? `${file} ${errorType}` : signature.replace(/ imported from .*| from '.*/, "");
}
