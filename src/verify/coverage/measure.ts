import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { UserError } from "../../core/errors.ts";
import { isForeign, isTestPath } from "../../core/file-roles.ts";
import { oneLine } from "../../core/text.ts";
import { EMPTY_TREE } from "../../core/tree.ts";
import { requireRepo } from "../../repo/locate.ts";
import { workingTree } from "../../repo/trees.ts";
import { runVerifier } from "../run/run-verifier.ts";
import { essenceOf } from "../triage/error-text.ts";
import type { Profile } from "./formats.ts";
import { projectReport } from "./project-report.ts";

export interface FileCoverage {
  readonly path: string;
  readonly covered: number;
  readonly total: number;
  readonly missedLines: readonly number[];
}

/** The coverage of all the source that a verifier loads: from a report that it wrote since `startedAt`, or from a new run. */
export async function measureCoverage(
  verifier: Verifier,
  { root, config, startedAt }: { root: string; config: Config; startedAt: number },
): Promise<FileCoverage[]> {
  const { runCoverage } = verifier;
  const own = runCoverage ? await runVerifier({ ...verifier, run: runCoverage }, { root, config }) : undefined;
  const report = projectReport(verifier, root, startedAt);
  if (report) return summarise(report);

  // As a change from nothing, every line gets a probe.
  const after = workingTree(requireRepo(root));
  const run =
    own ??
    (await runVerifier(verifier, { root, config, coverage: { before: EMPTY_TREE, after, paths: after.list() } }));
  const loaded = run.coverage?.files.filter(({ isLoaded }) => isLoaded) ?? [];
  if (loaded.length > 0) {
    return loaded.map(({ path, runnable, ran }) => {
      const missedLines = runnable.filter((line) => !ran.includes(line));
      return { path, covered: ran.length, total: runnable.length, missedLines };
    });
  }
  const why = run.isGreen ? "" : ` (${oneLine(essenceOf(run.output, true).join(" "), 200)})`;
  throw new UserError(
    `"${oneLine(verifier.name)}" wrote no coverage report in this run${why}. Have it write lcov, Cobertura, JaCoCo or a Go profile; in truegreen.json, "runCoverage" names the command and "coverageReport" the file.`,
  );
}

function summarise(report: Profile): FileCoverage[] {
  return [...report].flatMap(([path, byKey]): FileCoverage[] => {
    if (isTestPath(path) || isForeign(path)) return [];
    const units = [...byKey.values()];
    const missed = units.filter(({ isCovered }) => !isCovered);
    const weigh = (some: typeof units): number => some.reduce((sum, { weight }) => sum + weight, 0);
    const missedLines = [...new Set(missed.map(({ line }) => line))].sort((one, other) => one - other);
    return [{ path, covered: weigh(units) - weigh(missed), total: weigh(units), missedLines }];
  });
}
