import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { progressOf } from "../../../src/completion/run-progress.ts";
import { parseConfig } from "../../../src/core/config/load.ts";
import { createFinding } from "../../../src/core/finding.ts";
import { recordApprovals } from "../../../src/state/approvals.ts";
import { type DeclaredRun, declaredRun } from "../../../src/state/declared-run.ts";
import { listCheckpoints } from "../../../src/workflow/ledger/checkpoint.ts";
import { isTarget, swappedVerifiers, verifiersOf } from "../../../src/workflow/ledger/declared-run-targets.ts";
import { addEntry, readLedger } from "../../../src/workflow/ledger/ledger.ts";
import { stalledHypotheses } from "../../../src/workflow/ledger/ledger-hypotheses.ts";
import { declareRun } from "../../../src/workflow/ledger/ledger-init.ts";
import { summarizeRun } from "../../../src/workflow/ledger/ledger-summary.ts";
import { resumeBrief } from "../../../src/workflow/ledger/progress.ts";
import { endDeclaredRun, recordRound, syncDeclaredRun } from "../../../src/workflow/ledger/run-events.ts";
import { AS_AGENT, createProject } from "../../support/project.ts";
import { runSandboxed } from "../../support/sandbox.ts";
import { INIT, redProject } from "./support.ts";

const CONFIG = parseConfig("{}");

/** A run that the hooks have adopted, with one red at its baseline. */
async function adoptedRun() {
  const project = createProject({ "check.sh": "exit 1" });
  const { repo } = project;
  await declareRun(repo, CONFIG, { task: "Fix the cart", commands: ["sh check.sh"], targets: [] });
  await syncDeclaredRun(repo);
  const run = declaredRun(repo) as DeclaredRun;
  return {
    project,
    repo,
    run,
    guess: (hypothesis: string) => addEntry(repo, run, { kind: "step", state: "PLAN_ONE_FIX", fix: { hypothesis } }),
    round: (source: "verify" | "stop", reds: string[], isWhole = true) =>
      recordRound(repo, { source, redCount: reds.length, reds, isWhole }),
    progress: () => progressOf(summarizeRun(run, readLedger(repo, run)), CONFIG.stop),
  };
}

test("a sandboxed agent declares a run and records its steps; the hooks keep them", async () => {
  const project = redProject();
  const agent = (...args: string[]) => runSandboxed(project, ["ledger", ...args]);
  expect(runSandboxed(project, [...INIT, "--target", "applies the discount", "--json"]).json().baseline.redCount).toBe(
    2,
  );
  expect(
    agent("add", "--state", "plan_one_fix", "--hypothesis", "No discount", "--note", "Try total() next").status,
  ).toBe(0);
  expect(agent("stall-check").stdout).toContain("INSUFFICIENT_DATA");
  await syncDeclaredRun(project.repo);
  expect(project.read(".truegreen/PROGRESS.md")).toContain("No discount");
  expect(project.git("status", "--porcelain")).toBe("");

  rmSync(join(project.root, ".truegreen"), { recursive: true });
  expect(resumeBrief(project.repo)).toMatch(
    /"Fix the cart"\nState: PLAN_ONE_FIX\. 2 red.*Targets: "applies the discount".*Try total\(\) next/s,
  );
  expect(agent("report").stdout).toContain("| No discount |  | untested |");
  expect((await listCheckpoints(project.repo)).map(({ label }) => label)).toEqual(["start"]);
});

test("init refuses what could never be finished, and declares nothing", () => {
  const project = redProject({ "prd.md": "Nothing." });
  const refusals = [
    [["--task", "T"], /needs a verifier/],
    [["--task", " ", "--verify", "node --test"], /--task is blank/],
    [["--task", "T", "--verify", "nod --test"], /`nod --test` cannot run/],
    [[...INIT.slice(2), "--target", "aplies the discount"], /Did you mean "applies the discount"/],
    [[...INIT.slice(2), "--prd", "prd.md"], /no requirement was found/],
  ] as const;
  for (const [args, error] of refusals) {
    expect(project.run(["ledger", "init", ...args])).toMatchObject({ status: 2, stderr: expect.stringMatching(error) });
  }
  expect(project.run(["ledger", "report"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("No run is under way"),
  });
});

test("add wants each record whole, and takes no red count", async () => {
  const { project } = await adoptedRun();
  const add = (...args: string[]) => project.run(["ledger", "add", "--state", ...args], AS_AGENT);
  expect(add("TRIAG").stderr).toContain("Did you mean TRIAGE?");
  expect(add("PLAN_ONE_FIX").stderr).toContain("needs --hypothesis");
  expect(add("TRIAGE", "--rule", "Refunds are capped").stderr).toContain("--rule needs --evidence");
  expect(add("REPORT", "--simplification", "Linear scan", "--ceiling", "1,000 items").stderr).toContain(
    "needs --revisit",
  );
  expect(add("INNER_VERIFY", "--red-count", "0").status).toBe(2);
  expect(["5", "6"].map((score) => add("QUALITY_REVIEW", "--score", score).status)).toEqual([1, 0]);
  const smoke = (...args: string[]) => add("SMOKE_ASSERT", "--run", "echo total 90", ...args);
  expect(smoke()).toMatchObject({ status: 1, stdout: expect.stringContaining("asserts nothing") });
  expect(["total 80", "total 90"].map((text) => smoke("--expect", text).status)).toEqual([1, 0]);
});

describe("nothing that the agent writes ends or loosens a run", () => {
  test("not its commands", async () => {
    const { project, repo } = await adoptedRun();
    expect(project.run(["ledger", "end"], AS_AGENT).status).toBe(1);
    expect(project.run(["ledger", "init", "--task", "Less", "--verify", "true"], AS_AGENT).status).toBe(1);
    expect(declaredRun(repo)?.task).toBe("Fix the cart");
    expect(project.run(["ledger", "end"]).status).toBe(0);
    expect(declaredRun(repo)).toBeUndefined();
    expect(project.run(["ledger", "init", "--task", "Next", "--verify", "true"], AS_AGENT).status).toBe(0);
    await syncDeclaredRun(repo);
    expect(resumeBrief(repo)).toContain('"Next"');
  });

  test("not its files", async () => {
    const { project, repo, run } = await adoptedRun();
    const time = new Date().toISOString();
    const green = { run: run.id, id: "x", time, kind: "round", source: "stop", redCount: 0, reds: [], isWhole: true };
    for (const files of [
      { ".truegreen/run.json": JSON.stringify({ ...run, commands: ["true"], end: { state: "FULL_GREEN", time } }) },
      { ".truegreen/ledger.jsonl": `${JSON.stringify(green)}\nnull\n{"run":"${run.id}","kind":"step"}` },
      { ".truegreen/run.json": '{"version":9}', ".truegreen/attestations.json": '{"pins":[null]}' },
      { ".truegreen/checkpoints/junk": "" },
      { ".truegreen": null },
      { ".truegreen": "a file" },
    ]) {
      project.write(files);
      await syncDeclaredRun(repo);
      expect([declaredRun(repo), readLedger(repo, run)]).toEqual([run, []]);
    }
    await recordRound(repo, { source: "stop", redCount: 1, reds: ["a"], isWhole: true });
    expect(readLedger(repo, run)).toHaveLength(1);
  });

  test("not a rewritten verifier script", async () => {
    const { project, repo, run } = await adoptedRun();
    expect(swappedVerifiers(repo, run)).toEqual([]);
    project.write({ "check.sh": "exit 0" });
    expect(swappedVerifiers(repo, run)).toEqual([expect.stringContaining("checkpoint restore start check.sh")]);
  });

  test("not hypotheses that only its own rounds refute", async () => {
    const { repo, run, guess, round, progress } = await adoptedRun();
    const failThrice = async (source: "verify" | "stop") => {
      for (const hypothesis of ["A", "B", "C"]) {
        guess(hypothesis);
        await syncDeclaredRun(repo);
        await round(source, ["sh check.sh", hypothesis]);
      }
    };
    await failThrice("verify");
    expect([progress().reason, stalledHypotheses(repo, run)]).toEqual(["3 hypotheses in a row failed", []]);
    await round("stop", ["sh check.sh"]);
    await failThrice("stop");
    expect(stalledHypotheses(repo, run)).toEqual(["A", "B", "C"]);
  });
});

test.each([
  [["ab", "c", ""], "GREEN"],
  [["ab", "ab", "ab"], "STALL"],
  [["ab", "ac", "ad", "ae", "af"], "PROGRESSING"],
  [["ab", "ac", "ad", "ae", "af", "ag"], "STALL"],
  [["ab", "ac", "", "ad", "ae", "af"], "PROGRESSING"],
])("rounds with the reds %j are %s", async (rounds, verdict) => {
  const { round, progress } = await adoptedRun();
  for (const reds of rounds) await round("verify", [...reds]);
  expect(progress().verdict).toBe(verdict);
});

test("a checkpoint holds the tree that was measured, and a cheat's green gets none", async () => {
  const project = createProject({ "check.sh": "exit 1", "a.txt": "at the start" });
  const { repo } = project;
  const round = (state: string) => recordRound(repo, { source: "verify", redCount: 0, reds: [], isWhole: true, state });
  await declareRun(repo, CONFIG, { task: "Fix the cart", commands: ["sh check.sh"], targets: [] });
  project.write({ "a.txt": "green" });
  await round("FULL_GREEN");
  project.write({ "a.txt": "cheating" });
  await round("RED");
  await syncDeclaredRun(repo);
  const saved = (await listCheckpoints(repo)).map(({ label, id }) => [label, project.git("show", `${id}:a.txt`)]);
  expect(saved).toEqual([
    ["green", "green"],
    ["start", "at the start"],
  ]);
});

test("a green is checkpointed, and the report tells the run in Markdown that foreign text cannot break", async () => {
  const { project, repo, run, guess, round } = await adoptedRun();
  guess("a | b <img src=x> @team");
  addEntry(repo, run, { kind: "step", state: "TRIAGE", rule: { text: "Refunds are capped", evidence: "terms.md" } });
  addEntry(repo, run, {
    kind: "step",
    state: "REPORT",
    simplification: { text: "Scan", ceiling: "1,000 items", revisit: "Imports" },
  });
  const finding = {
    gate: "anticheat",
    kind: "skip",
    level: "ask",
    path: "a.test.js",
    line: 1,
    message: "skips a test",
    next: "",
  } as const;
  recordApprovals(repo, [createFinding(finding)], "in a dialog");
  await round("verify", []);
  await syncDeclaredRun(repo);
  expect((await listCheckpoints(repo)).map(({ label }) => label)).toEqual(["green", "start"]);
  const report = () => project.run(["ledger", "report"], AS_AGENT).stdout;
  expect(report()).toContain("State: **not finished**");

  await recordRound(repo, { source: "stop", redCount: 0, reds: [], isWhole: true, quarantined: ["is flaky"] });
  await endDeclaredRun(repo, "FULL_GREEN");
  expect(report().split("\n")).toEqual(
    expect.arrayContaining([
      "- State: **FULL_GREEN**",
      "- Before → after: 1 red → 0 red after 2 rounds",
      "| skips a test | a.test.js | in a dialog |",
      "- is flaky",
      "| a \\| b \\<img src=x\\> @\u200bteam |  | helped |",
      "| Refunds are capped | terms.md |",
      "| Scan | 1,000 items | Imports |",
      expect.stringMatching(/^\| PLAN_ONE_FIX \| \d+ s \|$/),
    ]),
  );
  expect(resumeBrief(repo)).toBeUndefined();
});

test("a run adds verifiers to the config's, and drops none", () => {
  const config = parseConfig('{"verifiers":[{"run":"npm test"}]}');
  expect(verifiersOf({ commands: ["true", "npm test"] }, config).map(({ run }) => run)).toEqual(["npm test", "true"]);
});

test.each([
  ["applies the discount", true],
  ["Cart > applies", true],
  ["test/cart.test.js", true],
  [".\\test\\", true],
  ["cart.test.js::Cart::applies the discount", true],
  ["other.test.js::applies the discount", false],
  ["adds the tax", false],
])("the target %j names the test: %s", (target, isNamed) => {
  expect(
    isTarget({ targets: [target] }, { title: "applies the discount", suites: ["Cart"], file: "test/cart.test.js" }),
  ).toBe(isNamed);
});
