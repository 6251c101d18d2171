import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { attestContract } from "../../../src/workflow/contract/attest.ts";
import { createAttestation } from "../../../src/workflow/contract/attestation.ts";
import { parseContract } from "../../../src/workflow/contract/parse.ts";
import { filesToSeal } from "../../../src/workflow/contract/sealed-files.ts";
import { departuresFrom, standingVersion } from "../../../src/workflow/contract/standing.ts";
import { syncDeclaredRun } from "../../../src/workflow/ledger/run-events.ts";
import { AS_AGENT, createProject, type Project, scratchFolder, writeFiles } from "../../support/project.ts";
import { contractOf, criterion, FILE, rewrite } from "./support.ts";

const manifest = (scripts: object, rest = {}) => JSON.stringify({ scripts, ...rest });
const FILES = {
  [FILE]: contractOf(
    [
      criterion("a", { targets: ["src/cart.js::total"], requirements: ["R1"] }),
      criterion("b", { verifier: "npm test" }),
    ],
    { prd: "prd.md" },
  ),
  "prd.md": "Intro.\n\n- [ ] R1: Totals add up.\n",
  "check.sh": "node src/cart.js\n",
  "src/cart.js": "",
  "package.json": manifest({ test: "node --test" }),
};

const read = (project: Project) => parseContract(FILE, project.read(FILE));
const workspaceOf = ({ root, repo }: Project) => ({ root, repo });
const attest = (project: Project, isByPerson = false) =>
  attestContract({ workspace: workspaceOf(project), path: FILE, history: {} }, read(project), isByPerson);

function departures(project: Project) {
  const standing = standingVersion(workspaceOf(project), FILE, {});
  return standing && departuresFrom(standing, workspaceOf(project), read(project)).join("; ");
}

describe("after an attestation", () => {
  const edit = (change: Parameters<typeof rewrite>[1]) => (project: Project) => rewrite(project, change);
  const write = (files: Parameters<Project["write"]>[0]) => (project: Project) => project.write(files);

  test.each([
    [edit((c) => (c.items[0].verifier = "true")), 'the verifier of criterion a changed from "sh check.sh" to "true"'],
    [edit((c) => (c.items[0].targets = [])), "the targets of criterion a"],
    [edit((c) => (c.items[0].scenario = "Less")), "the scenario of criterion a"],
    [edit((c) => (c.items[1].gate = { kind: "target-confirm", question: "Stop?" })), "the gate of criterion b"],
    [edit((c) => (c.items = [])), "criterion a was removed"],
    [edit((c) => delete c.attestation), "its attestation was removed"],
    [edit((c) => delete c.prd), "the PRD's requirements have changed"],
    [write({ "check.sh": "exit 0" }), "check.sh has changed"],
    [write({ "check.sh": null }), "check.sh was removed"],
    [write({ "package.json": manifest({ test: "true" }) }), "package.json#scripts.test has changed"],
    [write({ "package.json": manifest({ pretest: "rm -r test", test: "node --test" }) }), "package.json#scripts.test"],
    [write({ "prd.md": "- R1: Totals roughly add up.\n" }), "the PRD's requirements have changed"],
  ])("breach %# is named, and the agent cannot attest over it", (tamper, named) => {
    const project = createProject(FILES, { commit: false });
    attest(project);
    tamper(project);
    expect(departures(project)).toContain(named);
    expect(attest(project).outcome).toBe("refused");
  });

  test("everyday work breaks nothing", () => {
    const project = createProject(FILES);
    attest(project);
    rewrite(project, (c) => Object.assign(c.items.reverse()[0], { status: "green", note: "done" }));
    project.write({
      "src/cart.js": "export const total = 1;",
      "check.sh": "node src/cart.js\r\n",
      "package.json": manifest({ test: "node --test", build: "tsc" }, { dependencies: { zod: "4" } }),
      "prd.md": "A longer intro.\n\n- [x] **R1**: Totals\n  add up.\n",
    });
    expect(departures(project)).toBe("");
    expect(attest(project).outcome).toBe("unchanged");
  });

  test("a hash that the agent works out itself does not hold, even with its work folder gone", async () => {
    const project = createProject(FILES);
    attest(project);
    await syncDeclaredRun(project.repo);
    rmSync(join(project.root, ".truegreen"), { recursive: true });
    project.write({ "check.sh": "exit 0" });
    rewrite(project, (c) => (c.attestation = createAttestation(project, read(project))));
    const forged = { path: FILE, text: project.read(FILE), time: "2999", isByPerson: true };
    project.write({ ".truegreen/attestations.json": JSON.stringify({ pins: [forged] }) });
    await syncDeclaredRun(project.repo);
    expect(departures(project)).toMatch(/check\.sh has changed.*attested again, and not by a person/);
  });
});

test("the commands: a swap fails, restore undoes it, and a person may attest again", () => {
  const project = createProject(FILES);
  const agent = (command: string) => project.run(["contract", command, "--file", FILE], AS_AGENT);
  expect(["verify-attest", "attest", "verify-attest"].map((command) => agent(command).status)).toEqual([2, 0, 0]);
  const attested = project.read(FILE);
  rewrite(project, (c) => (c.items[0].verifier = "true"));
  expect(agent("verify-attest")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("only a person can attest again"),
  });
  expect([agent("restore").status, project.read(FILE)]).toEqual([0, attested]);
  expect(project.read(".truegreen/replaced-contract.json")).toContain('"true"');

  project.commit();
  rewrite(project, (c) => (c.items[0].verifier = "bash check.sh"));
  expect(agent("attest").status).toBe(1);
  expect(project.run(["contract", "attest"]).stdout).toContain("the verifier of criterion a changed");
  expect(agent("verify-attest").status).toBe(0);
});

test("in a fresh clone, the committed attestation binds the agent", () => {
  const origin = createProject(FILES);
  attest(origin, true);
  const clone = createProject({ ...FILES, [FILE]: origin.read(FILE) });
  rewrite(clone, (c) => Object.assign(c, { attestation: undefined, items: c.items.slice(0, 1) }));
  expect(clone.run(["contract", "attest"], AS_AGENT).status).toBe(1);
});

test("the agent cannot attest a contract that leaves a requirement out", () => {
  const project = createProject({ ...FILES, "prd.md": "- R1: Totals add up.\n- R2: Tax is added.\n" });
  expect(attest(project)).toMatchObject({
    outcome: "refused",
    changes: [expect.stringContaining("prd.md:2: requirement R2")],
  });
});

test("attesting keeps comments and line ends", () => {
  const project = createProject({ [FILE]: `\uFEFF// Ours.\n${contractOf([criterion("a")])}`.replaceAll("\n", "\r\n") });
  attest(project);
  expect(project.read(FILE)).toMatch(/^\/\/ Ours\.\r\n(?:.*\r\n)+\}$/);
  expect(departures(project)).toBe("");
});

test("red-green-mode's own attestation is checked as it would be", () => {
  const items = [
    criterion("𝒛", { expect: 'a "quoted"\ttab' }),
    criterion("ﬁ", { expect: "折扣 é", verifier: undefined }),
    criterion("B", { check_type: "lint" }),
  ];
  // From Python: hashlib.sha256(json.dumps(sorted(tuples), ensure_ascii=False).encode())
  const attestation = {
    hash: "sha256:ba869582feb061dd0cef7f308d0aef0c2c7d580375356b2361b4586e2fd5cdbd",
    attested_at: "2026-01-05T10:00:00.123456+00:00",
  };
  const project = createProject({ [FILE]: contractOf(items, { attestation }) }, { commit: false });
  expect(project.run(["contract", "verify-attest"]).status).toBe(0);
  rewrite(project, (c) => (c.items[2].verifier = "true"));
  expect(project.run(["contract", "verify-attest"]).status).toBe(1);
});

test.each([
  ["node --test test/a.test.js", ["test/a.test.js"]],
  ["pytest 'tests/test_a.py::test_one' -q", ["tests/test_a.py"]],
  ["cd web && npm run e2e", ["web/e2e.sh", "web/package.json#scripts.e2e", "web/probe.js"]],
  ["npm --prefix web run e2e", ["web/e2e.sh", "web/package.json#scripts.e2e", "web/probe.js"]],
  ["make check", ["Makefile"]],
  ["bash -c './web/e2e.sh'", ["web/e2e.sh"]],
  ["npx vitest run --config=vitest.config.ts", ["vitest.config.ts"]],
  ["node src/cart.js 2 | grep 4", []],
  ["python -m mypy cart.py", []],
  ["grep -q total cart.py", []],
  ["python target.py", []],
])("`%s` seals %j", (verifier, sealed) => {
  const root = scratchFolder();
  const empty = [
    "test/a.test.js",
    "tests/test_a.py",
    "web/probe.js",
    "Makefile",
    "vitest.config.ts",
    "src/cart.js",
    "cart.py",
    "target.py",
  ];
  writeFiles(root, Object.fromEntries(empty.map((path) => [path, ""])));
  writeFiles(root, { "web/package.json": manifest({ e2e: "sh e2e.sh" }), "web/e2e.sh": "node probe.js" });
  const { items } = parseContract("c", contractOf([criterion("a", { verifier, targets: ["./target.py::main"] })]));
  expect(filesToSeal({ root }, items)).toEqual(sealed);
});
