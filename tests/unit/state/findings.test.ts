import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createFinding, type Finding } from "../../../src/core/finding.ts";
import { passLetThrough } from "../../../src/policy/staged.ts";
import { approvalLookup, recordApprovals } from "../../../src/state/approvals.ts";
import {
  knownIds,
  lastPutToUser,
  readFindings,
  recordReview,
  recordStop,
  setStatus,
} from "../../../src/state/findings.ts";
import { agentReds, keepEarlierState, redsLeftFinding } from "../../../src/state/known-reds.ts";
import { scratchFolder } from "../../support/project.ts";

function newRepo() {
  const root = scratchFolder();
  return { root, gitDir: join(root, ".git") };
}

function finding(test: string, fields: Partial<Finding> = {}) {
  const common = {
    gate: "anticheat",
    kind: "test-removed",
    level: "ask",
    path: "a.test.js",
    line: 1,
    next: "",
  } as const;
  return createFinding({
    ...common,
    message: "removes a test",
    test,
    cause: "tests of a.test.js",
    loss: "test",
    ...fields,
  });
}

const statuses = (repo: ReturnType<typeof newRepo>) =>
  Object.fromEntries(readFindings(repo).map(({ finding, status }) => [finding.test ?? finding.id, status]));

const [A, B] = [finding("a"), finding("b", { path: "b.test.js" })];

test("a finding has one status, and is forgotten once it is fixed", () => {
  const repo = newRepo();
  setStatus(repo, [A], "refused");
  recordReview(repo, [A, B], []);
  expect(statuses(repo)).toEqual({ a: "found", b: "found" });
  setStatus(repo, [A], "open");
  recordReview(repo, [], [], [B.path]);
  expect(statuses(repo)).toEqual({ a: "open" });
  recordReview(repo, [], []);
  expect(statuses(repo)).toEqual({});
});

test("a new finding in a file that the user edited is theirs, and an older one stays the agent's", () => {
  const repo = newRepo();
  recordReview(repo, [A], []);
  expect(recordReview(repo, [A, B], [A.path, B.path])).toEqual([A]);
  expect(recordReview(repo, [A, B], [])).toEqual([A]);
});

test("what running the tests found is cleared only by running them", () => {
  const repo = newRepo();
  recordStop(repo, "1", { open: [], openFromRuns: [A], listed: [] });
  recordReview(repo, [], []);
  recordStop(repo, "2", { open: [], listed: [A] });
  expect(statuses(repo)).toEqual({ a: "open" });
  recordStop(repo, "2", { open: [], openFromRuns: [], listed: [A] });
  expect(statuses(repo)).toEqual({ a: "listed" });
});

test("a listed finding that left the change is news if it comes back", () => {
  const repo = newRepo();
  recordStop(repo, "1", { open: [], listed: [A] });
  expect(knownIds(repo)).toEqual(new Set([A.id]));
  recordReview(repo, [], []);
  expect(knownIds(repo)).toEqual(new Set());
  recordReview(repo, [A], []);
  expect(statuses(repo)).toEqual({ a: "found" });
});

test("the word approve covers the last turn that put something to the user, and never another session's", () => {
  const repo = newRepo();
  setStatus(repo, [A], "refused", { turnId: "mine" });
  setStatus(repo, [finding("c", { gate: "confirmation" })], "refused", { turnId: "mine" });
  setStatus(repo, [B], "open", { turnId: "theirs" });
  const tests = (findings: Finding[]) => findings.map(({ test }) => test);
  expect(tests(lastPutToUser(repo))).toEqual(["b"]);
  expect(tests(lastPutToUser(repo, "mine"))).toEqual(["a"]);
  expect(tests(lastPutToUser(repo, "a later question", ["theirs"]))).toEqual(["a"]);
});

test("approving the loss of one test approves no other in its file", () => {
  const repo = newRepo();
  recordApprovals(repo, [A], "in a dialog");
  expect([A, finding("other")].map(approvalLookup(repo))).toEqual(["approved in a dialog", undefined]);
});

test("approvals outlive a corrupt store", () => {
  const repo = newRepo();
  recordApprovals(repo, [A], "in a dialog");
  writeFileSync(join(repo.gitDir, "truegreen/findings.json"), "{");
  expect(() => readFindings(repo)).toThrow("corrupt");
  expect(approvalLookup(repo)(A)).toBe("approved in a dialog");
});

describe("a commit", () => {
  const levelAfter = (staged: Finding, record: (repo: ReturnType<typeof newRepo>) => void) => {
    const repo = newRepo();
    record(repo);
    return passLetThrough(repo, [staged])[0]?.level;
  };
  const rewrite = (was: string, now: string) => finding("a", { kind: "expectation-rewritten", was, now });

  test.each([
    ["deferred", "note"],
    ["requested", "note"],
    ["listed", "note"],
    ["open", "ask"],
    ["refused", "ask"],
    ["found", "ask"],
  ] as const)("with a finding that is %s has level %s", (status, level) => {
    expect(levelAfter(A, (repo) => setStatus(repo, [A], status))).toBe(level);
  });

  test("passes no focus", () => {
    const focus = finding("a", { kind: "focus", level: "refuse", loss: undefined });
    expect(levelAfter(focus, (repo) => setStatus(repo, [focus], "deferred"))).toBe("refuse");
  });

  test("passes a value that two turns rewrote, and no other", () => {
    const listed = (repo: ReturnType<typeof newRepo>) =>
      setStatus(repo, [rewrite("1", "2"), rewrite("2", "3")], "listed");
    expect([rewrite("1", "3"), rewrite("1", "4")].map((staged) => levelAfter(staged, listed))).toEqual(["note", "ask"]);
  });
});

describe("what the release before the store kept", () => {
  function earlierRepo() {
    const repo = newRepo();
    cpSync(join(import.meta.dirname, "fixtures/earlier-release"), join(repo.gitDir, "truegreen"), { recursive: true });
    return repo;
  }
  const STATUSES = {
    "a is a number": "refused",
    "b is a number": "asked",
    "c works": "open",
    "d works": "approved",
    faf66ac6: "users",
  };

  test("opens whole, and outlives the files that held it", () => {
    const repo = earlierRepo();
    expect(statuses(repo)).toEqual(STATUSES);
    keepEarlierState(repo);
    for (const name of ["activity.json", "stop.json", "approvals.jsonl", "journal.jsonl"])
      writeFileSync(join(repo.gitDir, "truegreen", name), "");
    expect(statuses(repo)).toEqual(STATUSES);
    expect(approvalLookup(repo)({ ...A, id: "173cc9bf" })).toBe("approved in a terminal");
    expect(agentReds(repo)).toMatchObject([
      { key: "test: test/a.test.js > a works", verifier: "test", file: "test/a.test.js", title: "a works" },
      { key: "test: test/b.test.js > b works", verifier: "test", file: "test/b.test.js", title: "b works" },
    ]);
  });

  test("keeps what replay held, and the reds that a person can accept", () => {
    const repo = earlierRepo();
    const stop = { version: 1, loops: [], ownReds: { "lint: (whole run)": "lint" }, held: [A] };
    writeFileSync(join(repo.gitDir, "truegreen/stop.json"), JSON.stringify(stop));
    expect(readFindings(repo)).toContainEqual(expect.objectContaining({ finding: A, status: "open", isFromRun: true }));
    recordApprovals(repo, [redsLeftFinding(agentReds(repo))], "in a terminal");
    expect(agentReds(repo)).toEqual([]);
  });
});
