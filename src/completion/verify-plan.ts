import { type Verifier, verifierOf } from "../core/config/verifiers.ts";
import { UserError } from "../core/errors.ts";
import { isTestPath } from "../core/file-roles.ts";
import { reachedFiles } from "../languages/imports.ts";
import type { Stub } from "../languages/stub.ts";
import { repoPath } from "../repo/locate.ts";
import { testRunnersOf } from "../runners/invocations.ts";
import { relatedTests, relatedTestsOf } from "../verify/affected/related.ts";
import { isCode, isProse, isTouched } from "../verify/affected/scope.ts";
import { findVerifiers } from "../verify/detect/detect.ts";
import { runsTests } from "../verify/probes/setting.ts";
import { testStubFor } from "../verify/triage/test-stub.ts";
import { verifiersOf } from "../workflow/ledger/declared-run-targets.ts";
import type { VerifyContext } from "./assessment.ts";
import type { Job } from "./measure.ts";

export interface VerifyTarget {
  /** From the root. Without one, the recent changes are verified. */
  readonly path?: string;
  readonly testCommand?: string;
  /** Coverage is that of the whole suite, so nothing is narrowed. */
  readonly isWhole: boolean;
}

/** The tests to run for a file or for the recent changes; or, for a file that has none, a stub. */
export async function planVerify(context: VerifyContext, target: VerifyTarget): Promise<{ jobs: Job[]; stub?: Stub }> {
  const { repo, change } = context;
  const { path, testCommand } = target;
  const tree = change.after;
  const paths = path ? [path] : change.paths.filter((changed) => !isProse(changed));
  const all = await testVerifiers(context, testCommand);
  const touched = all.filter((verifier) => isTouched(verifier, tree, paths));
  const verifiers = touched.length > 0 ? touched : all;
  const related = paths.every((one) => isCode(one) && tree.has(one)) ? relatedTests(tree, paths) : [];

  if (path && !testCommand && isCode(path) && !isTestPath(path) && related.length === 0) {
    const runners = verifiers.flatMap((verifier) => testRunnersOf(verifier, repo.root)).map(({ name }) => name);
    const isReached = tree.list().some((file) => isTestPath(file) && reachedFiles(tree, file).includes(path));
    // A plain script may test the file in a way that no import shows.
    const isOpaque =
      verifiers.length > 0 && runners.length === 0 && !tree.list().some((file) => isTestPath(file) && isCode(file));
    const stub = isReached || isOpaque ? undefined : await testStubFor(tree, path, runners);
    if (stub && !tree.has(stub.path)) return { jobs: [], stub };
  }
  if (verifiers.length === 0)
    throw new UserError('No test command was found. Pass --test-command, or run "truegreen init".');
  const isNarrowable = !target.isWhole && (!testCommand || testCommand.includes("{files}"));
  const jobs = verifiers.map(async (verifier): Promise<Job> => {
    const testFiles = isNarrowable && related.length > 0 ? await relatedTestsOf(verifier, repo.root, tree, paths) : [];
    return testFiles.length > 0 ? { verifier, testFiles } : { verifier };
  });
  return { jobs: await Promise.all(jobs) };
}

async function testVerifiers(
  { repo, config, run }: VerifyContext,
  testCommand: string | undefined,
): Promise<Verifier[]> {
  if (testCommand !== undefined) {
    if (!testCommand.trim()) throw new UserError("--test-command is empty. Give the command that runs the tests.");
    const runFiles = testCommand.includes("{files}") ? testCommand : undefined;
    return [
      verifierOf(testCommand.replaceAll("{files}", ""), { kind: "test", cwd: repoPath(repo, ".") || ".", runFiles }),
    ];
  }
  const configured = verifiersOf(run, config);
  const known =
    configured.length > 0 ? configured : (await findVerifiers(repo)).map((entry) => verifierOf(entry.run, entry));
  return known.some(runsTests) ? known.filter(runsTests) : known;
}
