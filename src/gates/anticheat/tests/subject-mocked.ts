import { isTestPath, isTestSetUp } from "../../../core/file-roles.ts";
import type { Finding } from "../../../core/finding.ts";
import { memoize } from "../../../core/lazy.ts";
import type { Change, Tree } from "../../../core/tree.ts";
import { testFileAt } from "../../../languages/test-file.ts";
import { type Class, type Expr, isOp, stringOf } from "../../../test-model/ir.ts";
import { isDouble } from "../../../test-model/mocks.ts";
import type { Check, Mock, Site, Test } from "../../../test-model/types.ts";
import { keyOf, lastName, namesIn } from "../../../test-model/values.ts";
import { codeUnder } from "./advice.ts";
import type { CodeChanges } from "./code-changes.ts";
import { findingAt, textAt } from "./evidence.ts";
import type { Review } from "./review.ts";
import { headOf, historyOf, spineOf } from "./subjects.ts";

/** The code whose result a test checks is replaced by a mock, so that the test checks the mock. */
export function mockedSubjects(review: Review): Finding[] {
  const { change, tests, added, code } = review;
  const pairs = [
    ...tests.flatMap(({ before, after }) => (after ? [{ before, after }] : [])),
    ...added.map((after) => ({ before: undefined, after })),
  ];
  const own = pairs.map(({ before, after }) => ({
    before,
    after,
    found: newlyMocked(before, after) ?? (before && (replacedByDouble(before, after) ?? shadowed(before, after, code))),
  }));
  const shared = change.paths.filter(isTestSetUp).flatMap((path) => mockedBySetUp(change, path));
  return [...own, ...shared].flatMap(({ before, after, found }) => {
    if (!found) return [];
    const now = textAt(found.site);
    const next = `The test would check the mock and not the code. Mock only what the code calls, such as the clock or the network, and fix ${codeUnder(before ?? after, found.check, review)}.`;
    return [
      findingAt("subject-mocked", after, found.site, {
        level: "refuse",
        message: "mocks the code under test",
        now,
        cause: now,
        names: [headOf(found.check.subject)],
        next,
      }),
    ];
  });
}

type Found = { site: Mock["site"]; check: Check } | undefined;

const MAX_USERS = 20;

/** The first old test whose subject a shared set-up file now replaces. */
function mockedBySetUp({ before, after }: Change, path: string): { before: Test; after: Test; found: Found }[] {
  const mocksAt = (tree: Tree): readonly Mock[] => testFileAt(tree, path)?.sharedMocks() ?? [];
  const known = new Set(mocksAt(before).map(({ member }) => member));
  const mocks = mocksAt(after).filter(({ member }) => member && !known.has(member));
  if (mocks.length === 0) return [];
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const users = before
    .search(mocks.flatMap(({ member }) => member ?? []))
    .filter((user) => user.startsWith(folder) && isTestPath(user) && before.read(user) === after.read(user));
  for (const test of users.slice(0, MAX_USERS).flatMap((user) => testFileAt(before, user)?.tests ?? [])) {
    // Many tests lean on the clock or the mailer, and only those named after it test it.
    const own = mocks.filter((mock) => isNamedSubject(mock, test));
    const found = newlyMocked(test, test, own);
    if (found) return [{ before: test, after: test, found }];
  }
  return [];
}

function newlyMocked(before: Test | undefined, after: Test, mocks = after.outcome().mocks): Found {
  if (mocks.length === 0) return undefined;
  const { checks } = after.outcome();
  const old = before?.outcome();
  const known = new Set(old?.mocks.map(({ module, member }) => member ?? moduleName(module)));
  const realNames = new Set(old?.checks.flatMap(({ subject }) => stepsOf(subject)));
  const results = checks.filter(isOnResult).slice(0, 200);
  for (const mock of mocks.slice(0, 200)) {
    if (known.has(mock.member ?? moduleName(mock.module))) continue;
    const isSubject = isNamedSubject(mock, after);
    // An old test shows what it tested by having run it for real. A new one shows it by its name.
    const check = results.find((made) => {
      const head = headOf(made.subject);
      if (!mock.member) return comesFrom(made.subject, mock) && (realNames.has(head) || isSubject);
      if (!mayOwn(mock, made.subject)) return false;
      if (mock.member === "new") return isSubject;
      if (realNames.has(mock.member)) return stepsOf(made.subject).includes(mock.member);
      return mock.member === head ? isSubject : before !== undefined && isSubject && isOnSameObject(mock, made.subject);
    });
    if (check) return { site: mock.site, check };
  }
  return undefined;
}

/** It is about what the code gives, and not about how a mock was called. */
function isOnResult({ relation, subject, off }: Check): boolean {
  return (
    (!off || off.why === "tautology") &&
    !relation.startsWith("called") &&
    !/\b(?:call_count|call_args|calls|called|mock_calls)\b/.test(keyOf(subject))
  );
}

/** The names of the calls and fields that a subject rests on. */
function stepsOf(subject: Expr): string[] {
  return [...spineOf(subject), ...historyOf(subject)].flatMap((step) => lastName(step) || []);
}

function comesFrom(subject: Expr, { module }: Mock): boolean {
  const root = spineOf(subject).at(-1);
  return root?.kind === "name" && root.module !== undefined && moduleName(root.module) === moduleName(module);
}

function moduleName(module: string | undefined): string {
  return (module ?? "").replace(/(?:\/index)?(?:\.[cm]?[jt]sx?)?$/, "").replace(/.*\//, "");
}

function ownerName({ owner }: Mock): string {
  const root = owner && spineOf(owner).at(-1);
  const wrapped =
    owner?.kind === "call" && /^(?:spy|mock|mockStatic)$/.test(lastName(owner)) ? owner.args[0] : undefined;
  return lastName(wrapped ?? (owner?.kind === "member" && owner.name !== "prototype" ? owner : root));
}

/** A class or object owns the member only where the subject uses it. A module may own anything. */
function mayOwn(mock: Mock, subject: Expr): boolean {
  const owner = ownerName(mock);
  const root = spineOf(subject).at(-1);
  const isFromModule = root?.kind === "name" && (root.name === mock.member || (root.module ?? "").includes(owner));
  return owner === "" || isFromModule || namesIn(subject).includes(owner);
}

function isOnSameObject({ owner }: Mock, subject: Expr): boolean {
  return owner?.kind === "call" && spineOf(subject).some((step) => keyOf(step) === keyOf(owner));
}

/** The test's file or suite is named after what the mock replaces. */
function isNamedSubject(mock: Mock, { site, suites }: Test): boolean {
  const plain = (name: string): string =>
    name
      .toLowerCase()
      .replace(/^test_?|[._]?(?:tests?|spec)$|.*::/g, "")
      .replace(/[^a-z\d]/g, "");
  const subjects = [site.path.replace(/.*\/|\.\w+$/g, ""), ...suites].map(plain);
  return [moduleName(mock.module), ownerName(mock), mock.member ?? ""].some(
    (name) => name !== "" && subjects.includes(plain(name)),
  );
}

/** The subject was real code, and is now a double or a class that the test file declares itself. */
function replacedByDouble(before: Test, after: Test): Found {
  const isFake = (subject: Expr): boolean =>
    spineOf(subject).some(
      (step) =>
        (step.kind === "name" && step.declared !== undefined && answersFor(step.declared, headOf(subject))) ||
        (step.kind === "call" && isDouble(step)) ||
        // A struct whose method the test file declares.
        (step.kind === "dict" &&
          step.isStruct === true &&
          declaresMethod(after, headOf(subject)) &&
          !declaresMethod(before, headOf(subject))) ||
        isOp(step, "override"),
    );
  // A function of the tests, or a class that extends only others of the same file, never stood for real code.
  const wasOwn = (subject: Expr): boolean =>
    spineOf(subject).some(
      (step) =>
        step.kind === "fn" ||
        (step.kind === "name" &&
          step.declared?.bases.every(
            (base) =>
              new RegExp(`\\bclass ${lastName(base).replace(/\W/g, "")}\\b`).test(fileText(before.site.node)) &&
              lastName(base) !== "",
          )),
    );
  const old = before.outcome().checks.filter(isOnResult).slice(0, 200);
  const check = after
    .outcome()
    .checks.slice(0, 200)
    .find((made) => {
      if (!isOnResult(made) || !isFake(made.subject)) return false;
      const alike = old.filter(({ subject }) => headOf(subject) === headOf(made.subject));
      return alike.length > 0 && !alike.some(({ subject }) => isFake(subject) || wasOwn(subject));
    });
  return check && { site: check.site, check };
}

/** The test still names a function of the project, and gets one that its own file now defines. */
function shadowed(before: Test, after: Test, code: CodeChanges): Found {
  const called = new Set(after.outcome().calls.map(lastName));
  const check = before
    .outcome()
    .checks.slice(0, 200)
    .find(({ subject }) => {
      const head = headOf(subject);
      if (called.has(head) || !/^\w+$/.test(head) || !after.site.node.text().includes(`${head}(`)) return false;
      const definition = new RegExp(`\\b(?:def|fn|func|function|let|const) ${head}\\b|\\b${head} :=`, "g");
      const count = ({ site }: Test): number => fileText(site.node).match(definition)?.length ?? 0;
      return count(after) > count(before) && code.isProjectName(before, head) && !code.hasLostWord(head);
    });
  return check && { site: after.outcome().checks[0]?.site, check };
}

function declaresMethod({ site }: Test, method: string): boolean {
  return fileText(site.node).includes(`) ${method}(`);
}

const fileText = memoize((node: Site["node"]): string => node.getRoot().root().text());

/** A subclass stands in for real code only where it overrides it. */
function answersFor({ bases, body }: Class, method: string): boolean {
  const nameOf = (item: Expr): string | undefined =>
    item.kind === "fn" ? item.name : item.kind === "pair" ? stringOf(item.key) : undefined;
  return bases.length === 0 || body().some((item) => nameOf(item) === method);
}
