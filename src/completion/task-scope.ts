import { posix } from "node:path";
import type { Change, Tree } from "../core/tree.ts";
import { testsIn } from "../languages/test-file.ts";
import { nameKey } from "../languages/test-titles.ts";
import { mentionIn } from "../policy/phrases/prompt.ts";
import { kindOf } from "../runners/invocations.ts";
import type { Failure } from "../verify/triage/failures.ts";
import { isTarget } from "../workflow/ledger/declared-run-targets.ts";
import type { VerifyContext } from "./assessment.ts";
import type { Measurement } from "./measure.ts";
import { reachesAny } from "./reach.ts";

export const LEFT_FROM_EARLIER = "it is left from earlier work";

/** Gives a function that says why a failure is the task's even if it is old, or nothing if it is not. */
export function taskReasons(
  context: VerifyContext,
  measurement: Measurement,
): (failure: Failure) => string | undefined {
  const { scope, change, run } = context;
  const { request } = scope;
  const mentionOf = (test: Pick<Failure, "title" | "file">): ReturnType<typeof mentionIn> =>
    namesOf(test)
      .map((name) => mentionIn(scope.prompt, name))
      .find(Boolean);
  const wordsOf = ({ file, suites, title }: Pick<Failure, "file" | "suites" | "title">): string =>
    [file, ...suites, title].join(" ").toLowerCase();
  const known = [...measurement.run.tests, ...measurement.failures];
  const topics = request?.topics.filter((topic) => known.some((test) => wordsOf(test).includes(topic))) ?? [];
  const isRequested = request?.kinds.includes(kindOf(measurement.verifier)) ?? false;
  const namesSome = isRequested && !request?.isForAll && known.some((test) => mentionOf(test) === "asked");

  return (failure: Failure): string | undefined => {
    const isTest = failure.source === "test";
    if (scope.all) return scope.all;
    if (reachesOtherSession(failure, context)) return undefined;
    if (scope.leftReds.includes(failure.key)) return LEFT_FROM_EARLIER;
    if (
      run &&
      (failure.source === "run" || isTarget(run, { ...failure, id: failure.key.slice(failure.verifier.length + 2) }))
    )
      return "it is a target of the run";
    if (isTest && wasEdited(failure, change)) return "its test was edited";
    const wasAttempted =
      scope.attemptedTests.includes(nameKey(failure.title)) || scope.attemptedPaths.includes(failure.file ?? "");
    if (isTest && wasAttempted) return "an edit of its test was tried";
    const mention = isTest ? mentionOf(failure) : undefined;
    if (mention) return mention === "asked" ? "the prompt names it" : undefined;
    const isOnTopic = topics.length > 0 ? topics.some((topic) => wordsOf(failure).includes(topic)) : !namesSome;
    return isRequested && (isOnTopic || !isTest) ? "the prompt asked for green" : undefined;
  };
}

/** Whether a failure may come from what another session is changing. */
export function reachesOtherSession({ file }: Pick<Failure, "file">, { scope, change }: VerifyContext): boolean {
  return file !== undefined && reachesAny(change.after, file, scope.othersPaths ?? []);
}

/** Whether a failure is that of a test which the change adds. */
export function isAddedTest({ file, title, suites, isWholeFile }: Failure, change: Change): boolean {
  if (!file || !change.paths.includes(file) || isWholeFile) return false;
  const [before, after] = [change.before, change.after].map((tree) => textOfTest(tree, file, [...suites, title]));
  return (
    before === undefined &&
    (after !== undefined || testsIn(change.after, file).length > testsIn(change.before, file).length)
  );
}

/** Whether the baseline lacks the failing test or its file, so that there is nothing to run there. */
export function isNewTest(failure: Failure, change: Change): boolean {
  const { source, file = "" } = failure;
  const isNewFile = change.paths.includes(file) && !change.before.has(file);
  return source === "test" && (isNewFile || isAddedTest(failure, change));
}

/** Compares the test alone, so that adding a test to a file does not make its old reds the task's. */
function wasEdited({ file, title, suites }: Failure, change: Change): boolean {
  if (!file || !change.paths.includes(file)) return false;
  const [before, after] = [change.before, change.after].map((tree) => textOfTest(tree, file, [...suites, title]));
  return before !== after;
}

/** The code of the innermost test that a runner's path of titles names. */
function textOfTest(tree: Tree, file: string, path: readonly string[]): string | undefined {
  const tests = testsIn(tree, file);
  const lines = tree.read(file)?.split("\n") ?? [];
  for (const title of path.toReversed()) {
    const named = tests.filter((test) => nameKey(test.title) === nameKey(title));
    const inSuite = named.filter((test) => test.suites.every((suite) => path.includes(suite)));
    const texts = (inSuite.length > 0 ? inSuite : named).map(({ line, endLine }) =>
      lines.slice(line - 1, endLine).join(""),
    );
    if (texts.length > 0) return texts.join("").replace(/[\s;,"']/g, "");
  }
  return undefined;
}

/** A short title such as "adds" could stand in any prompt, so it counts only in quotes. */
function namesOf({ title, file }: Pick<Failure, "title" | "file">): string[] {
  const bare = title.replace(/\[.*\]$/, "");
  const isDistinct = bare.length >= 12 || /^test[_A-Z]|^Test[_A-Z]/.test(bare);
  const titles = isDistinct ? [bare] : [`"${bare}"`, `'${bare}'`, `\`${bare}\``, `“${bare}”`, `${bare} test`];
  const name = posix.basename(file ?? "");
  const stem = name.replace(/\.\w+$/, "");
  // A Rust test lives in the file that the prompt is about.
  return /test|spec/i.test(file ?? "")
    ? [...titles, name, ...(/^test.|.(?:test|spec)$/i.test(stem) ? [stem] : [])]
    : titles;
}
