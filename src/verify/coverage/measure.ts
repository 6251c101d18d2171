import { mkdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { UserError } from "../../core/errors.ts";
import { isForeign, isTestPath } from "../../core/file-roles.ts";
import { decodeText, oneLine } from "../../core/text.ts";
import { isWrittenSince } from "../../runners/reports/files.ts";
import { runVerifier } from "../run/run-verifier.ts";
import { withTempFolder } from "../run/temp-folder.ts";
import { essenceOf } from "../triage/error-text.ts";
import { createLocator } from "../triage/locate.ts";
import { coverageCommand } from "./command.ts";
import { type Profile, readProfile } from "./formats.ts";

export interface FileCoverage {
  readonly path: string;
  readonly covered: number;
  readonly total: number;
  readonly missedLines: readonly number[];
}

const USUAL_REPORTS = [
  "coverage/lcov.info",
  "lcov.info",
  "coverage.lcov",
  "coverage.xml",
  "coverage/coverage.xml",
  "coverage/cobertura-coverage.xml",
  "cobertura.xml",
  "coverage.out",
  "cover.out",
  "coverage.txt",
  "c.out",
];
const NAMED_IN_COMMAND = /(?:-coverprofile[= ]|(?:xml|lcov):|destination=)["']?([^\s"']+)/g;
const MAX_REPORT_BYTES = 200 * 2 ** 20;

/** The coverage of the project's source, from a report that the verifier wrote since `startedAt`, or else from a run for it. */
export async function measureCoverage(
  verifier: Verifier,
  { root, config, startedAt }: { root: string; config: Config; startedAt: number },
): Promise<FileCoverage[]> {
  const cwd = resolve(root, verifier.cwd);
  const named = [...(verifier.runCoverage ?? verifier.run).matchAll(NAMED_IN_COMMAND)].map(([, file = ""]) => file);
  const own = (verifier.coverageReport ? [verifier.coverageReport] : [...named, ...USUAL_REPORTS]).map((file) =>
    resolve(cwd, file),
  );
  const profile =
    (verifier.runCoverage ? undefined : firstProfile(own, startedAt)) ??
    (await withTempFolder(async (temp) => {
      const folder = join(temp, "coverage");
      mkdirSync(folder);
      const run = verifier.runCoverage ?? coverageCommand(verifier, root, folder);
      const result = run ? await runVerifier({ ...verifier, run }, { root, config }) : undefined;
      const written = firstProfile([...USUAL_REPORTS.map((name) => join(folder, name)), ...own], startedAt);
      if (written) return written;
      const why = result?.isGreen === false ? ` (${oneLine(essenceOf(result.output, true).join(" "), 200)})` : "";
      throw new UserError(
        `"${oneLine(verifier.name)}" wrote no coverage report in this run${why}. Have it write lcov, Cobertura or a Go profile; in truegreen.json, "runCoverage" names the command and "coverageReport" the file.`,
      );
    }));

  const locator = createLocator(root, verifier.cwd);
  return [...profile].flatMap(([name, units]): FileCoverage[] => {
    const path = locator.fileOf(name);
    if (isTestPath(path ?? name) || isForeign(path ?? name)) return [];
    const missed = [...units.values()].filter(({ isCovered }) => !isCovered);
    const [total, uncovered] = [[...units.values()], missed].map((all) =>
      all.reduce((sum, { weight }) => sum + weight, 0),
    ) as [number, number];
    const missedLines = [...new Set(missed.map(({ line }) => line))].sort((one, other) => one - other);
    return [{ path: path ?? name, covered: total - uncovered, total, missedLines }];
  });
}

function firstProfile(files: readonly string[], startedAt: number): Profile | undefined {
  return files
    .filter((file) => isWrittenSince(file, startedAt) && statSync(file).size < MAX_REPORT_BYTES)
    .map((file) => readProfile(decodeText(readFileSync(file)) ?? ""))
    .find((profile) => profile !== undefined);
}
