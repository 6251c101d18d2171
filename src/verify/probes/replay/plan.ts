import { isTestPath } from "../../../core/file-roles.ts";
import type { Finding } from "../../../core/finding.ts";
import { matchesAny } from "../../../core/globs.ts";
import { memoize } from "../../../core/lazy.ts";
import type { Edits } from "../../../core/tree.ts";
import { reachedFiles } from "../../../languages/imports.ts";
import { testsIn } from "../../../languages/test-file.ts";
import { testFileFilter } from "../../affected/collected.ts";
import { isTouched } from "../../affected/scope.ts";
import { filesOf, type Selection } from "../copy-runner.ts";
import type { ChangeReading } from "../reading.ts";
import type { ProbeRequest, VerifiedJob } from "../request.ts";
import { type TestRef, wholeFile } from "../results.ts";
import { affectedBySupport, affectedInFile } from "./affected.ts";

/** What there is to replay for one verifier. */
export interface ReplayPlan {
  /** The changed test-side files that the verifier reads. */
  readonly edited: readonly string[];
  /** The edits that bring back their old form. */
  readonly oldTests: Edits;
  /** The old tests that the change may have affected. */
  readonly tests: Selection;
  readonly hasSourceChanged: boolean;
  /** `tests`, or all tests where a narrowed run would leave out a file that changes their results. */
  select(tests: readonly TestRef[]): Selection;
  /** The edited files that may bear on a test. */
  editedFor(test: TestRef): string[];
}

/** Undefined when no old test can have been affected. */
export async function planReplay(
  request: ProbeRequest,
  { verifier, run }: VerifiedJob,
  reading: ChangeReading,
): Promise<ReplayPlan | undefined> {
  const { change, config, findings, deferred } = request;
  const { sides, languages } = reading;
  const paths = change.paths.filter(
    (path) => isTouched(verifier, change.after, [path]) && !matchesAny(path, config.ignore),
  );
  const holdsTests = memoize((path: string): boolean =>
    [change.before, change.after].some((tree) => testsIn(tree, path).length > 0),
  );
  const isIn =
    (path: string) =>
    (finding: Finding): boolean =>
      finding.path === path;
  const isApproved = (path: string): boolean =>
    !holdsTests(path) && !deferred.some(isIn(path)) && findings.filter(({ waiver }) => waiver).some(isIn(path));
  // A gate may know of a runner's config that lies where no rule for the test side looks.
  const isDeferredConfig = (path: string): boolean =>
    deferred.filter(({ loss }) => loss === "selection").some(isIn(path));
  const edited = paths.filter((path) => (sides.touchesTestSide(path) || isDeferredConfig(path)) && !isApproved(path));
  const isSelfContained = memoize(
    (path: string): boolean =>
      holdsTests(path) && !languages.of(path)?.reachesOtherTests?.test(change.after.read(path) ?? ""),
  );
  const lists = edited.map((path) => {
    if (holdsTests(path)) return isSelfContained(path) ? affectedInFile(request, path) : undefined;
    return affectedBySupport(request, reading, path);
  });
  const ranFiles = [...new Set(run.tests.flatMap(({ file }) => file ?? []))].filter(change.before.has);
  const isNarrowable = edited.every((path) => !holdsTests(path) || isSelfContained(path));
  const select = (tests: readonly TestRef[]): Selection => (isNarrowable && filesOf(tests) ? tests : undefined);
  const isTaken = edited.length > 0 ? await testFileFilter(verifier, request.repo.root) : undefined;
  const isOwn = ({ file = "" }: TestRef): boolean =>
    ranFiles.includes(file) || !isTestPath(file) || isTaken?.(file) === true;
  const local = lists.every(Boolean) ? lists.flatMap((list) => list ?? []).filter(isOwn) : undefined;
  if (local?.length === 0) return undefined;

  return {
    edited,
    oldTests: sides.oldTestEdits(edited),
    tests: local ?? (run.isNarrowed ? filesOf(ranFiles.map(wholeFile)) : undefined),
    hasSourceChanged: paths.some((path) => sides.touchesSource(path) && !isDeferredConfig(path)),
    select,
    editedFor({ file }: TestRef): string[] {
      if (!file || !change.after.has(file)) return edited;
      const reached = new Set([change.before, change.after].flatMap((tree) => [file, ...reachedFiles(tree, file)]));
      const near = edited.filter((path) => reached.has(path) || !isSelfContained(path));
      return near.length > 0 ? near : edited;
    },
  };
}
