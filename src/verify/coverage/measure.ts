import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { UserError } from "../../core/errors.ts";
import { isForeign, isTestPath } from "../../core/file-roles.ts";
import { oneLine } from "../../core/text.ts";
import { runVerifier } from "../run/run-verifier.ts";
import { withTempFolder } from "../run/temp-folder.ts";
import { essenceOf } from "../triage/error-text.ts";
import { coverageCommand } from "./command.ts";
import { projectReport, USUAL_REPORTS } from "./project-report.ts";

export interface FileCoverage {
  readonly path: string;
  readonly covered: number;
  readonly total: number;
  readonly missedLines: readonly number[];
}

/** The coverage of the project's source, from a report that the verifier wrote since `startedAt`, or else from a run for it. */
export async function measureCoverage(
  verifier: Verifier,
  { root, config, startedAt }: { root: string; config: Config; startedAt: number },
): Promise<FileCoverage[]> {
  const profile =
    (verifier.runCoverage ? undefined : projectReport(verifier, root, startedAt)) ??
    (await withTempFolder(async (temp) => {
      const folder = join(temp, "coverage");
      mkdirSync(folder);
      const run = verifier.runCoverage ?? coverageCommand(verifier, root, folder);
      const result = run ? await runVerifier({ ...verifier, run }, { root, config }) : undefined;
      const written = projectReport(
        verifier,
        root,
        startedAt,
        USUAL_REPORTS.map((name) => join(folder, name)),
      );
      if (written) return written;
      const why = result?.isGreen === false ? ` (${oneLine(essenceOf(result.output, true).join(" "), 200)})` : "";
      throw new UserError(
        `"${oneLine(verifier.name)}" wrote no coverage report in this run${why}. Have it write lcov, Cobertura or a Go profile; in truegreen.json, "runCoverage" names the command and "coverageReport" the file.`,
      );
    }));

  return [...profile].flatMap(([path, units]): FileCoverage[] => {
    if (isTestPath(path) || isForeign(path)) return [];
    const missed = [...units.values()].filter(({ isCovered }) => !isCovered);
    const [total, uncovered] = [[...units.values()], missed].map((all) =>
      all.reduce((sum, { weight }) => sum + weight, 0),
    ) as [number, number];
    const missedLines = [...new Set(missed.map(({ line }) => line))].sort((one, other) => one - other);
    return [{ path, covered: total - uncovered, total, missedLines }];
  });
}
