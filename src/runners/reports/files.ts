import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { matchesAny } from "../../core/globs.ts";
import { decodeText } from "../../core/text.ts";
import { walkFiles } from "../../core/walk.ts";
import { runnersIn } from "../invocations.ts";
import type { RunPlan } from "../plan.ts";
import type { Report } from "../results.ts";
import { readJestJson } from "./jest-json.ts";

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
export async function readReportFiles(plan: RunPlan, output: string, startedAt: number): Promise<Report[]> {
  const asked = readdirSync(plan.folder).map((name) => join(plan.folder, name));
  const written = (files: readonly string[]): string[] =>
    [...new Set(files)].filter((file) => isWrittenSince(file, startedAt) && statSync(file).size < MAX_REPORT_BYTES);
  const reports: (Report | undefined)[] = [];
  for (const file of written(asked.length > 0 && !plan.verifier.report ? asked : [...asked, ...ownReports(plan)])) {
    const text = decodeText(readFileSync(file)) ?? "";
    const runner =
      (asked.includes(file) ? /(\w+)-\d+\.json$/.exec(file)?.[1] : undefined) ??
      runnersIn(plan.invocations).find(({ report }) => report)?.name ??
      "jest";
    reports.push(file.endsWith(".json") ? readJestJson(runner, text) : await readXml(text));
  }
  const printed = /^(?:<\?xml [^>]*>\s*)?<testsuites?[ >]/m.exec(output);
  if (printed && reports.length === 0) reports.push(await readXml(output.slice(printed.index)));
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

function ownReports({ verifier, root, invocations, settings }: RunPlan): string[] {
  const cwd = resolve(root, verifier.cwd);
  const { report } = verifier;
  if (report && statSync(resolve(cwd, report), { throwIfNoEntry: false })?.isFile()) return [resolve(cwd, report)];
  const isReport = (path: string): boolean =>
    report ? /\.(?:xml|json)$/.test(path) && matchesAny(path, [report]) : JVM_REPORT.test(path);
  const found =
    report || runnersIn(invocations).some(({ reportsAs }) => reportsAs === "junit")
      ? walkFiles(cwd, { withOutput: true }).filter(isReport)
      : [];
  const guessed = report
    ? []
    : [...USUAL_NAMES, ...[...settings.matchAll(NAMED_IN_COMMAND)].map(([, file = ""]) => file)];
  const folders = [cwd, ...invocations.map(({ command }) => resolve(root, command.folder))];
  return [
    ...found.map((file) => resolve(cwd, file)),
    ...folders.flatMap((folder) => guessed.map((file) => resolve(folder, file))),
  ];
}
