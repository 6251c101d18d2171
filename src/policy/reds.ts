import type { Finding } from "../core/finding.ts";
import { nameKey } from "../languages/test-titles.ts";
import { type KnownRed, mayBeSameFile, type TestName } from "../state/known-reds.ts";

type Place = Pick<Finding, "path" | "test" | "suites" | "testFiles" | "names" | "loss" | "now">;

/** The reds that this turn did not cause itself. A test that it turned red may well be one that it meant to outdate. */
export function knownBefore(reds: readonly KnownRed[], turnId: string): KnownRed[] {
  return reds.filter((red) => red.turnId !== turnId || !red.isAfterEdit);
}

/** The red whose test a finding takes something from. */
export function redBehind<Red extends TestName>(finding: Place, reds: readonly Red[]): Red | undefined {
  const { path, test, testFiles = [], names = [], loss, now = "" } = finding;
  const isInFile = ({ file }: Red): boolean => [path, ...testFiles].some((own) => mayBeSameFile(own, file));
  if (loss === "selection") {
    const isLeftOut = ({ file, title }: Red): boolean =>
      (title.length > 3 && now.includes(title)) ||
      (file !== undefined && testFiles.some((own) => mayBeSameFile(own, file)));
    return reds.find(isLeftOut);
  }
  // A snapshot is named by its test's suites and title, and a number.
  const isSnapshotOf = ({ title }: Red): boolean =>
    loss === "snapshot" && ` ${test?.replace(/[.:]/g, " ")} `.includes(` ${title.replace(/[.:]/g, " ")} `);
  // The first of `names` is the old title of a test that was renamed.
  const titles = test === undefined ? [] : [test, ...(loss ? names.slice(0, 1) : [])];
  return reds.find((red) => {
    if (red.isWholeFile) return red.file !== undefined && isInFile(red);
    if (isSnapshotOf(red)) return testFiles.length === 0 || isInFile(red);
    return isInFile(red) && titles.some((title) => isReportOf(red, title)) && !isInOtherSuite(red, finding);
  });
}

/** Whether a result is of the test with this title in the source, or of one of its rows or subtests. */
export function isReportOf({ title, suites }: TestName, written: string): boolean {
  if ([title, ...suites].some((name) => nameKey(name) === nameKey(written))) return true;
  const parts = written.split(/%[a-z#]|[$#]\{[^}]*\}|\$[\w.]+/);
  const pattern = parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join(".*");
  return parts.length > 1 && new RegExp(`^${pattern}$`).test(title);
}

/** Two suites may each have a test of one title. Runners join and qualify the names of suites in their own ways. */
function isInOtherSuite(red: TestName, { suites = [] }: Place): boolean {
  const innermost = suites.at(-1);
  if (!innermost || red.suites.length === 0 || /[%$#]/.test(innermost)) return false;
  return !nameKey(red.suites.join(" ")).includes(nameKey(innermost));
}
