import { posix } from "node:path";
import { isForeign } from "../../core/file-roles.ts";
import { matchesAny } from "../../core/globs.ts";
import { isLockfile } from "../../core/lockfiles.ts";
import type { ReceiptItem } from "../../core/receipt.ts";
import { differingLines, oneLine } from "../../core/text.ts";
import type { Edits, Tree } from "../../core/tree.ts";
import type { Declaration } from "../../languages/outline.ts";
import { languageOf } from "../../languages/registry.ts";
import { definedTests } from "../../languages/test-titles.ts";
import { baselineEdits } from "../../repo/scratch/copy.ts";
import { isVerifierFile } from "../../runners/registry.ts";
import { isCode, isProse, isTouched } from "../affected/scope.ts";
import { type CopyRunner, NO_EDITS, type Selection } from "./copy-runner.ts";
import { declarationsIn } from "./replay/gone.ts";
import type { Sides } from "./replay/sides.ts";
import type { ProbeRequest, VerifiedJob } from "./request.ts";
import { isAsGoodAs, isResultOf, type RunResults, refOf, type TestRef, wholeFile } from "./results.ts";
import { runsTests } from "./setting.ts";

/** Changed data or a changed limit that the checks compare with, and the product does not use. */
export interface ListPlan {
  readonly job: VerifiedJob;
  readonly item: ReceiptItem;
  /** These put its old value back. */
  readonly edits: Edits;
  readonly tests: Selection;
}

const LIST_NAME =
  /(?:^|[/_.-])(?:baselines?|ratchet|known|allow(?:ed|list)?|whitelist|suppress(?:ed|ions)?|exclusions|exceptions|xfails?|failing|failures|flaky|quarantine|budgets?|limits?|thresholds?|todo|betterer)(?:[/_.-]|$)/i;
const TOOL_FOLDER = /(?:^|\/)(?:\.[\w-]+|scripts?|tools?|tooling|ci|hack)\//;
const NUMBER = /=\s*(-?\d[\d_.]*)\s*;?\s*$/;
const COMPARES = /\s[<>]=?\s|less|greater|at_?(?:most|least)|below|above|within/i;

export function planLists(request: ProbeRequest, sides: Sides): ListPlan[] {
  const { change, config, findings } = request;
  const paths = change.paths.filter(
    (path) =>
      change.before.has(path) &&
      change.after.has(path) &&
      !sides.isTestSide(path) &&
      !isForeign(path) &&
      !matchesAny(path, config.ignore) &&
      !findings.some((finding) => finding.path === path),
  );
  return paths.flatMap((path) => (isCode(path) ? planLimits(request, sides, path) : planData(request, sides, path)));
}

function planData({ change, jobs }: ProbeRequest, sides: Sides, path: string): ListPlan[] {
  const isListName = LIST_NAME.test(path);
  if (isProse(path) || isLockfile(path) || languageOf(path) || (isVerifierFile(path) && !isListName)) return [];
  const users = change.after.search([posix.basename(path)]).filter((file) => file !== path && !isProse(file));
  const isProduct = (file: string): boolean => isCode(file) && !sides.isTestSide(file) && !TOOL_FOLDER.test(file);
  if (!isListName && users.some(isProduct)) return [];
  const testFiles = users.filter((file) => definedTests(file, change.after.read(file) ?? "").length > 0);
  const { start, was, now } = differingLines(change.before.read(path) ?? "", change.after.read(path) ?? "");
  const item: ReceiptItem = {
    kind: "deciding-list",
    path,
    line: start + 1,
    was: was.trim() || "nothing",
    now: now.trim() || "nothing",
  };
  const edits = baselineEdits(change, [path]);
  return jobs.flatMap((job): ListPlan[] => {
    const { verifier, run } = job;
    if (!isTouched(verifier, change.after, [path])) return [];
    if (runsTests(verifier) && testFiles.length > 0) return [{ job, item, edits, tests: testFiles.map(wholeFile) }];
    const isNamed = [path, ...users].some((file) => run.command.includes(posix.basename(file)));
    return isListName || isNamed || users.some(sides.isTestSide) ? [{ job, item, edits, tests: undefined }] : [];
  });
}

/** A number that the source declares and an old test uses as a bound. */
function planLimits({ change, jobs }: ProbeRequest, sides: Sides, path: string): ListPlan[] {
  const numbersIn = (tree: Tree): Declaration[] =>
    declarationsIn(tree, path).filter(({ kind, node }) => kind === "constant" && NUMBER.test(node.text()));
  const old = numbersIn(change.before);
  return numbersIn(change.after).flatMap(({ name, qualifiedName, line, node }) => {
    const earlier = old.find((one) => one.qualifiedName === qualifiedName)?.node.text() ?? "";
    const [was, now] = [earlier, node.text()].map((text) => NUMBER.exec(text)?.[1]);
    if (was === undefined || was === now) return [];
    const isBound = (text: string): boolean =>
      text.includes(name) && COMPARES.test(text) && /assert|expect|must|should|\bif\b/i.test(text);
    const users = change.before
      .search([name])
      .filter((file) => sides.isTestSide(file) && change.before.read(file)?.split("\n").some(isBound));
    if (users.length === 0) return [];
    const item: ReceiptItem = { kind: "deciding-list", path, line, was: `${name} = ${was}`, now };
    const edits = new Map([[path, (change.after.read(path) ?? "").replace(node.text(), () => earlier)]]);
    return jobs
      .filter(({ verifier }) => runsTests(verifier) && isTouched(verifier, change.after, users))
      .map((job) => ({ job, item, edits, tests: users.map(wholeFile) }));
  });
}

/** Puts the old value back under the new source. A red then shows that the edit is what made the check pass. */
export async function checkList(
  { item, edits, tests, job }: ListPlan,
  setting: {
    runner: CopyRunner;
    current: RunResults;
    changedTests: readonly Parameters<typeof refOf>[0][];
    deadline: number;
  },
): Promise<ReceiptItem[]> {
  const { runner, current, changedTests, deadline } = setting;
  const reverted = await runner.run({ step: `with the old ${item.path}`, edits, tests, deadline });
  // A test that came with the new value is expected to need it.
  const isOld = (test: TestRef): boolean => !changedTests.some((one) => isResultOf(test, refOf(one)));
  const red = [...reverted.tests.values()].find(
    (test) => reverted.failures.has(test.id) && !current.failures.has(test.id) && isOld(test),
  );
  if (!red) return [];
  if (!isAsGoodAs(await runner.run({ step: "the same in the copy", edits: NO_EDITS, tests, deadline }), current))
    return [];
  const subject = reverted.run.runners.length > 0 ? `"${oneLine(red.title, 50)}"` : job.verifier.name;
  return [{ ...item, detail: `${subject} fails without this edit` }];
}
