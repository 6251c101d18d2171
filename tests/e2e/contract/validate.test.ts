import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { parseContract } from "../../../src/workflow/contract/parse.ts";
import { frontierOf } from "../../../src/workflow/contract/ready.ts";
import { contractWarnings } from "../../../src/workflow/contract/warnings.ts";
import { BIN, createProject, scratchFolder, writeFiles } from "../../support/project.ts";
import { contractOf, criterion, FILE } from "./support.ts";

const GATE = { kind: "destructive", question: "Drop the old table?" };

describe("an invalid contract's error names the file, the place and the cure", () => {
  test.each([
    ['{"version": 1, "items": []}', /c\.json:1: version is 1\. Write "1"/],
    ['{"version": "1"}', /c\.json:1: items is missing\. Write a list/],
    [contractOf([criterion("a", { status: "done" })]), /c\.json:9: items\[0\]\.status is "done"\. Write one of "todo"/],
    [contractOf([criterion("a", { expect: undefined })]), /c\.json:4: items\[0\]\.expect is missing/],
    [contractOf([criterion("a"), criterion("a")]), /c\.json:14: duplicate id "a"/],
    [
      contractOf([criterion("login"), criterion("b", { depends_on: ["logn"] })]),
      /unknown id "logn"\. Did you mean "login"/,
    ],
    [contractOf([criterion("a", { gate: { ...GATE, kind: "scary" } })]), /gate\.kind is "scary"/],
    [contractOf([criterion("a", { gate: { ...GATE, question: " " } })]), /gate\.question is " "\. Write some text/],
    [contractOf([criterion("a", { depends_on: ["a"] })]), /cycle a → a/],
    ['{"version": "1",\n"items": [],\n"items": []}', /c\.json:3: "items" is also on line 2/],
    ['{"version": "1",\n"items": [}', /c\.json:2:11: not valid JSON/],
  ])("%#", (text, error) => expect(() => parseContract("c.json", text)).toThrow(error));
});

test("red-green-mode's nulls, numbers and extra columns are read as they are", () => {
  const items = [
    criterion("a", { id: 1, verifier: null, gate: null, targets: null, owner: "qa" }),
    criterion("b", { depends_on: [1] }),
  ];
  const contract = parseContract("c.json", contractOf(items, { scope: null, feature: "cart" }));
  expect(contract.items.map(({ id, depends_on }) => [id, depends_on])).toEqual([
    ["1", []],
    ["b", ["1"]],
  ]);
});

test.each([
  [contractOf([]), /with no criterion/],
  [contractOf([criterion("a")], { scope: "milestone-1/3" }), /next_milestone/],
  [contractOf([criterion("a", { expect: "cart.py:42 returns" })]), /a names a line/],
  [contractOf([criterion("a", { verifier: " " })]), /a has no verifier/],
  [contractOf([criterion("a", { verifier: "echo PASS" })]), /cannot fail/],
  [contractOf([criterion("a", { verifier: "npm test || true" })]), /cannot fail/],
  [contractOf([criterion("a", { target: ["cart.js"] })]), /c\.json:12: "target" is not read\. Did you mean "targets"/],
  [contractOf([criterion("a")], { prd: "gone.md" }), /no readable PRD at gone\.md/],
])("warns of what is probably not meant (%#)", (text, warning) => {
  const warnings = contractWarnings({ root: scratchFolder() }, "c.json", text, parseContract("c.json", text));
  expect(warnings).toEqual([expect.stringMatching(warning)]);
});

test("validate exits 0, 1 or 2, in a repository or outside one", () => {
  const cycle = [
    criterion("a", { depends_on: ["b"] }),
    criterion("b", { depends_on: ["c"] }),
    criterion("c", { depends_on: ["a"] }),
  ];
  const project = createProject({
    "docs/-é c.json": contractOf([criterion("a")]),
    [FILE]: contractOf(cycle),
    "broken.json": "{",
  });
  const valid = project.run(["contract", "validate", "--file", "-é c.json", "--json"], { cwd: "docs" });
  expect([valid.status, valid.json()]).toEqual([0, { valid: true, items: 1, errors: [], warnings: [] }]);
  for (const command of ["validate", "ready", "attest"]) {
    expect(project.run(["contract", command])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("a → b → c → a"),
    });
  }
  for (const file of ["broken.json", "gone.json", "docs"]) {
    expect(project.run(["contract", "validate", "--file", file])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(file),
    });
  }

  const cwd = scratchFolder();
  writeFiles(cwd, { "c.json": contractOf([criterion("a")]) });
  const statuses = ["validate", "verify-attest", "attest", "verify-attest"].map(
    (command) =>
      spawnSync(process.execPath, [BIN, "contract", command, "--file", "c.json"], { cwd, env: project.env }).status,
  );
  expect(statuses).toEqual([0, 2, 0, 0]);
});

describe("ready", () => {
  const frontier = (items: object[]) =>
    frontierOf(parseContract("c", contractOf(items)).items, ({ status }) => status === "green");

  test("lists criteria in dependency order, and gated ones only as gates", () => {
    const items = [
      criterion("ship", { depends_on: ["pay", "cart"] }),
      criterion("pay", { depends_on: ["cart"] }),
      criterion("cart", { status: "green" }),
      criterion("drop", { gate: GATE }),
    ];
    expect(frontier(items)).toEqual({
      all_green: false,
      ready: ["pay"],
      blocked: [{ id: "ship", waiting_on: ["pay"] }],
      gates: [{ id: "drop", ...GATE }],
      order: ["cart", "pay", "ship", "drop"],
      may_pause: false,
    });
  });

  test("may pause only when all that is left is at or behind a gate", () => {
    expect(frontier([criterion("drop", { gate: GATE }), criterion("after", { depends_on: ["drop"] })]).may_pause).toBe(
      true,
    );
    expect(frontier([])).toMatchObject({ all_green: false, may_pause: false });
  });

  test("orders a chain longer than the call stack", () => {
    const chain = Array.from({ length: 20_000 }, (_, at) =>
      criterion(`c${at}`, { depends_on: at < 19_999 ? [`c${at + 1}`] : [] }),
    );
    expect(frontier(chain).ready).toEqual(["c19999"]);
  });

  test("--measure does not believe a typed status, and --no-progress fails when nothing is ready", () => {
    const items = [
      criterion("a", { status: "green" }),
      criterion("drop", { gate: GATE }),
      criterion("b", { depends_on: ["drop"] }),
    ];
    const project = createProject({ [FILE]: contractOf(items), "check.sh": "exit 1" });
    expect(project.run(["contract", "ready", "--json"]).json().ready).toEqual([]);
    expect(project.run(["contract", "ready", "--no-progress"]).status).toBe(1);
    expect(project.run(["contract", "ready", "--measure", "--json"]).json().ready).toEqual(["a"]);
  });
});
