import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Verifier } from "../../core/config/verifiers.ts";
import { matchesAny } from "../../core/globs.ts";
import { decodeText } from "../../core/text.ts";
import { walkFiles } from "../../verify/run/walk.ts";
import type { Report } from "../results.ts";
import { runnersIn } from "../script.ts";
import { readJestJson } from "./jest-json.ts";

interface Search {
  readonly verifier: Verifier;
  readonly root: string;
  readonly script: string;
  readonly output: string;
  /** Where the reports that were asked for went. */
  readonly folder: string;
  readonly startedAt: number;
}

const USUAL_NAMES = [
  "junit.xml",
  "report.xml",
  "results.xml",
  "test-results.xml",
  "test-report.xml",
  "reports/junit.xml",
];
const NAMED_IN_COMMAND =
  /(?:junit-?xml|junitfile|outputFile(?:\.\w+)?|destination|--out|>)[= ]*["']?([^\s"'=]+\.(?:xml|json))\b/g;
const JVM_REPORT = /\/(?:surefire-reports|failsafe-reports|test-results\/.+)\/TEST-[^/]*\.xml$/;
const MAX_REPORT_BYTES = 100 * 2 ** 20;
/** A file's time comes from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20;

/** The reports that this run wrote. One that was there before proves nothing. */
export async function readReportFiles(search: Search): Promise<Report[]> {
  const asked = readdirSync(search.folder).map((name) => join(search.folder, name));
  const written = (files: readonly string[]): string[] =>
    [...new Set(files)].filter(
      (file) => isWrittenSince(file, search.startedAt) && statSync(file).size < MAX_REPORT_BYTES,
    );
  const reports: (Report | undefined)[] = [];
  for (const file of written(asked.length > 0 && !search.verifier.report ? asked : [...asked, ...ownReports(search)])) {
    const text = decodeText(readFileSync(file)) ?? "";
    const runner = /(vitest|jest|mocha|rspec)-\d+\.json$/.exec(file)?.[1] ?? runnersIn(search.script)[0] ?? "jest";
    reports.push(file.endsWith(".json") ? readJestJson(runner, text) : await readXml(text));
  }
  const printed = /^(?:<\?xml [^>]*>\s*)?<testsuites?[ >]/m.exec(search.output);
  if (printed && reports.length === 0) reports.push(await readXml(search.output.slice(printed.index)));
  return reports.filter((report) => report !== undefined);
}

export function isWrittenSince(file: string, time: number): boolean {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() === true && stats.mtimeMs >= time - CLOCK_SLACK_MS;
  } catch {
    return false;
  }
}

async function readXml(text: string): Promise<Report | undefined> {
  const { readJunit } = await import("./junit.ts");
  return readJunit(text);
}

function ownReports({ verifier, root, script }: Search): string[] {
  const cwd = resolve(root, verifier.cwd);
  const { report } = verifier;
  if (report && statSync(resolve(cwd, report), { throwIfNoEntry: false })?.isFile()) return [resolve(cwd, report)];
  const isReport = (path: string): boolean =>
    report ? /\.(?:xml|json)$/.test(path) && matchesAny(path, [report]) : JVM_REPORT.test(path);
  const found =
    report || /\b(?:mvnw?|gradlew?)\b/.test(script) ? walkFiles(cwd, { withOutput: true }).filter(isReport) : [];
  const guessed = report
    ? []
    : [...USUAL_NAMES, ...[...script.matchAll(NAMED_IN_COMMAND)].map(([, file = ""]) => file)];
  return [...found, ...guessed].map((file) => resolve(cwd, file));
}
