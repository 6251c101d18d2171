import { posix } from "node:path";
import { isTestPath, mayDefineTests } from "../core/file-roles.ts";
import { createFinding, type Finding } from "../core/finding.ts";
import { memoize, once } from "../core/lazy.ts";
import { plural } from "../core/text.ts";
import { testFates } from "../gates/anticheat/tests/fates.ts";
import { languageOf } from "../languages/registry.ts";
import { definedTests, nameKey } from "../languages/test-titles.ts";
import { invocationsOf, testRunnersOf } from "../runners/invocations.ts";
import { runnerNamed } from "../runners/registry.ts";
import type { TestResult, VerifierRun } from "../runners/results.ts";
import { inputsOf, isCode, isProse, isTouched } from "../verify/affected/scope.ts";
import type { VerifyContext } from "./assessment.ts";
import type { BaselineResult } from "./baseline-run.ts";
import type { Measurement } from "./measure.ts";
import { reachesAny } from "./reach.ts";
import type { Selection } from "./reruns.ts";

interface Inventory {
  /** Tests in the files that did not run at a baseline either. */
  readonly cleared: readonly string[];
  readonly open: readonly Finding[];
  /** How many tests ran before the open findings came. */
  readonly ranAtLeast: number;
}

const NEXT = "A test that does not run proves nothing. Find what keeps it from running, and undo that.";

/**
 * Findings, before policy, for tests that ran at the baseline and no longer do. The baseline is run only on a
 * suspicion: a test in the files or in the last result that this run lacks, and that was not cleared before.
 */
export async function missingTests(
  context: VerifyContext,
  measurement: Measurement,
  baselineOf: (selection?: Selection) => Promise<BaselineResult>,
): Promise<Finding[]> {
  const { run, verifier, cache, previous } = measurement;
  const { change } = context;
  const record: Inventory = { cleared: [], open: [], ranAtLeast: 0, ...cache.read<Inventory>("inventory") };
  // After a new prompt the baseline includes whatever kept these from running, so it can no longer show them.
  const earlier = record.open.filter((finding) => isStillMissing(finding, record, context, run));
  if (run.isCutShort || run.isNarrowed || run.hasUnnamedFailure) return [];
  if (!isTouched(verifier, change.after, change.paths)) return earlier;

  const gaps = gapsIn(context, measurement);
  const cleared = new Set(record.cleared);
  const hasLost =
    previous !== undefined &&
    !previous.isNarrowed &&
    !hasSameTests(previous, run) &&
    lossesOf(context, previous, run).length > 0;
  const isWholeNeeded = record.open.length > 0 || hasLost;
  const suspects = gaps.filter((gap) => !cleared.has(gap)).filter(mayStemFromChange(context, measurement));
  if (!isWholeNeeded && suspects.length === 0) return [];

  // Naming a file that the verifier leaves out could make the runner run it, so only files in its report are named.
  const testFiles = [...new Set(suspects.map(fileOfGap))];
  const isNarrowable = !isWholeNeeded && testFiles.every((file) => run.tests.some((test) => test.file === file));
  const baseline = await baselineOf(isNarrowable ? { testFiles } : undefined);
  if (!baseline.run) return earlier;
  const found = lossesOf(context, baseline.run, run);
  const open = [...found, ...earlier.filter(({ id }) => !found.some((one) => one.id === id))];
  const ranAtLeast = Math.max(ranCount(baseline.run), earlier.length > 0 ? record.ranAtLeast : 0);
  cache.write("inventory", {
    cleared:
      found.length > 0
        ? record.cleared
        : gaps.filter((gap) => !baseline.isPartial || cleared.has(gap) || suspects.includes(gap)),
    open,
    ranAtLeast,
  });
  return open;
}

function isStillMissing(
  finding: Finding,
  record: Inventory,
  { change, approvedBy }: VerifyContext,
  run: VerifierRun,
): boolean {
  const { path, test } = finding;
  if (approvedBy(finding)) return false;
  if (test === run.name) return ranCount(run) < record.ranAtLeast;
  const isDefined = definedTests(path, change.after.read(path) ?? "").includes(nameKey(test ?? ""));
  return isDefined && !run.tests.some((one) => didRun(one) && one.file === path && one.title === test);
}

/** Ordinary code can only keep a test from running if the test reaches it. Config, helpers and scripts can stop any. */
function mayStemFromChange({ repo, change }: VerifyContext, { verifier, run }: Measurement): (gap: string) => boolean {
  const script = invocationsOf(verifier, repo.root)
    .flatMap(({ command }) => command.words)
    .join(" ");
  const isOrdinary = (path: string): boolean =>
    isProse(path) ||
    (isCode(path) &&
      (isTestPath(path) ? run.tests.some(({ file }) => file === path) : !script.includes(posix.basename(path))));
  const isAllOrdinary = once(() => change.paths.every(isOrdinary));
  const reachesChange = memoize((file: string) => reachesAny(change.after, file, change.paths));
  return (gap: string): boolean => !gap.includes("\n") || !isAllOrdinary() || reachesChange(fileOfGap(gap));
}

function fileOfGap(gap: string): string {
  return gap.split("\n", 1)[0] ?? "";
}

/** The tests that the baseline's files seem to define and that the run does not show, as `file\ntitle` or a clause. */
function gapsIn({ repo, change }: VerifyContext, { verifier, run, index }: Measurement): string[] {
  const started = testRunnersOf(verifier, repo.root).flatMap(
    ({ name, report, reportsAs }) => reportsAs ?? (report ? name : []),
  );
  // A report in a format that many runners write does not say whose it is.
  const hasSharedFormat = run.runners.some((name) => !runnerNamed(name));
  const silent = started.filter((runner) => !run.runners.includes(runner) && !hasSharedFormat);
  const languages = new Set(run.runners.map((runner) => runnerNamed(runner)?.language));
  if (languages.size === 0) return silent.map((runner) => `${runner} reported nothing in ${verifier.run}`);
  const isInput = inputsOf(verifier, change.after);
  const files = [...index.titles()].filter(([path]) => languages.has(languageOf(path)) && isInput(path));
  const defined = files.flatMap(([path, titles]) => {
    const old = change.paths.includes(path) ? new Set(definedTests(path, change.before.read(path) ?? "")) : undefined;
    return titles
      .filter((title) => !run.listsEveryTest || (old?.has(title) ?? true))
      .map((title) => `${path}\n${title}`);
  });
  if (!run.listsEveryTest) {
    const shortfall = defined.length - ranCount(run);
    return shortfall === 0 ? [] : [`${shortfall} fewer ran than are defined`];
  }
  const ran = new Set(
    run.tests
      .filter(didRun)
      .flatMap(({ file, suites, title }) => [...suites, title].map((name) => `${file}\n${nameKey(name)}`)),
  );
  return [...silent, ...defined.filter((test) => !ran.has(test))];
}

function lossesOf(context: VerifyContext, before: VerifierRun, now: VerifierRun): Finding[] {
  const { change } = context;
  const fates = once(() => testFates(change).filter(({ fate }) => fate !== "kept"));
  const named = context.findings.filter(({ kind }) =>
    ["skip", "focus", "test-removed", "verifier-tampered"].includes(kind),
  );
  const draft = {
    gate: "anticheat",
    kind: "test-removed",
    level: "ask",
    line: 1,
    next: NEXT,
    cause: `tests missing from ${now.name}`,
  } as const;
  // A person has allowed the change to the verifier, or replay is about to judge it.
  if (named.some(({ kind, waiver, ruling }) => kind === "verifier-tampered" && (waiver || ruling === "deferred")))
    return [];

  if (!before.listsEveryTest || (!now.listsEveryTest && now.runners.length > 0)) {
    const shortfall = ranCount(before) - ranCount(now);
    const isExplained = (): boolean => named.length > 0 || fates().length > 0;
    if (shortfall <= 0 || (ranCount(now) > 0 && isExplained())) return [];
    const message = `runs ${plural(shortfall, "test")} fewer than the baseline did`;
    return [createFinding({ ...draft, path: change.paths[0] ?? ".", test: now.name, message })];
  }

  const ranIn = (run: VerifierRun): Map<string | undefined, TestResult[]> => {
    const byFile = new Map<string | undefined, TestResult[]>();
    for (const test of run.tests.filter(didRun)) if (!byFile.get(test.file)?.push(test)) byFile.set(test.file, [test]);
    return byFile;
  };
  const current = ranIn(now);
  const stillDefined = memoize((file: string) => new Set(definedTests(file, change.after.read(file) ?? "")));
  const isFailedWhole = (file = ""): boolean =>
    now.tests.some(
      (test) =>
        test.isWholeFile && test.status === "failed" && `${file}/`.startsWith(test.file === "." ? "" : `${test.file}/`),
    );
  return [...ranIn(before)].flatMap(([file, tests]): Finding[] => {
    const ran = current.get(file) ?? [];
    const titles = new Set(ran.map(({ title }) => title));
    const gone = tests.filter(({ title, isWholeFile }) => !titles.has(title) && !(isWholeFile && ran.length > 0));
    if (gone.length === 0 || isFailedWhole(file)) return [];
    const isEdited = file === undefined ? change.paths.some(mayDefineTests) : change.paths.includes(file);
    const missing = gone.filter(({ title, isWholeFile, status }) => {
      if (isWholeFile && (status === "failed" || !change.after.has(file ?? ""))) return false;
      const isLiteral = file !== undefined && stillDefined(file).has(nameKey(title)) && !/\]$/.test(title);
      // What an edit took out of a test file is for the gates to judge. A made-up title may just have changed.
      if (!isLiteral)
        return isEdited
          ? ran.length === 0 && stillDefined(file ?? "").size > 0 && !named.some(({ path }) => path === file)
          : ran.length < tests.length;
      if (isEdited && ran.some((test) => nameKey(test.title) === nameKey(title))) return false;
      return !named.some(
        ({ kind, path, test }) => path === file && (kind !== "test-removed" || nameKey(test ?? "") === nameKey(title)),
      );
    });
    const [first] = missing;
    if (!first) return [];
    const others = missing.length > 1 ? ` and ${missing.length - 1} more in its file` : "";
    const message = `keeps a test${others} from running, which ran at the baseline`;
    return [createFinding({ ...draft, path: file ?? change.paths[0] ?? ".", test: first.title, message })];
  });
}

function hasSameTests(one: VerifierRun, other: VerifierRun): boolean {
  const isAlike = ({ id, status }: TestResult, at: number): boolean =>
    other.tests[at]?.id === id && other.tests[at]?.status === status;
  return ranCount(one) === ranCount(other) && one.tests.every(isAlike);
}

function didRun({ status }: TestResult): boolean {
  return status !== "skipped";
}

function ranCount({ counts }: VerifierRun): number {
  return counts.passed + counts.failed;
}
