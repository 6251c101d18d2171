import { describe, expect, test } from "vitest";
import { createProject } from "../../support/project.ts";
import { confirmedProject, NODE, node, OTHER, SID } from "../../support/spec.ts";

const SHOP = {
  "truegreen.json": '{"verifiers":[{"run":"node --test"}]}',
  "specs/fee.md": node({ sid: OTHER, owner: "ben@example.com", wording: `# A fee is kept\nAfter ${SID}.` }),
  "specs/README.md": "# Notes\n",
  "refund.mjs": `// @spec ${SID}\nexport const refund = (n) => Math.min(n, 100);\n\n// @spec ${OTHER}\nexport const fee = () => 7;\n`,
  "refund.test.mjs": `import assert from "node:assert";
import { test } from "node:test";
import { fee, refund } from "./refund.mjs";

// ${SID}
test("caps", () => assert.equal(refund(200), 100));
test.skip("caps twice ${SID}", () => assert.equal(refund(300), 100));
test("keeps a fee ${OTHER}", () => assert.equal(fee(), 8));
`,
};

describe("spec new", () => {
  test("writes a node that can be confirmed, and never overwrites one", () => {
    const project = createProject();
    const create = () => project.run(["spec", "new", "--json", "Café", "refunds: ≤ paid?", "--body", "Always."]).json();
    const [first, second] = [create(), create()];
    expect(first).toEqual({
      sid: expect.stringMatching(/^s-[2-9a-z]{15}$/),
      path: "specs/café-refunds-paid.md",
      owner: "owner@example.com",
    });
    expect(project.read(first.path)).toBe(node({ sid: first.sid, wording: "# Café refunds: ≤ paid?\n\nAlways." }));
    expect(second.path).toContain(second.sid);
    expect(project.run(["spec", "confirm", first.sid]).status).toBe(0);
  });

  test.each([
    [[" "], "Give the rule"],
    [["A", "--owner", "ben"], "email address"],
    [["A", "--folder", "../src"], "within specs/"],
    [["A", "--kind", "a\nstatus: checked"], "one word"],
  ])("refuses %j", (args, message) => {
    expect(createProject().run(["spec", "new", ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

test("spec list filters, and tells a checked node that nobody confirmed", () => {
  const project = confirmedProject(SHOP);
  const listed = (...flags) =>
    project
      .run(["spec", "list", "--json", ...flags])
      .json()
      .nodes.map(({ sid, status }) => [sid, status]);
  expect(listed()).toEqual([
    [OTHER, "unchecked"],
    [SID, "checked"],
  ]);
  expect(listed("--owner", "Ben@example.com")).toEqual([[OTHER, "unchecked"]]);
  project.replace(NODE, "never", "often");
  expect(listed("--status", "unconfirmed")).toEqual([[SID, "unconfirmed"]]);
  project.replace(NODE, "owner@", "owner at ");
  expect(project.run(["spec", "list"])).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("specs/refund.md:4: owner is"),
  });
});

test("spec show gives the wording, links, tests, code and history", () => {
  const project = confirmedProject(SHOP);
  expect(project.run(["spec", "show", SID, "--json"]).json()).toMatchObject({
    status: "checked",
    linkedFrom: [OTHER],
    tests: [{ title: "caps", line: 6, counts: true }, { counts: false }],
    code: [{ path: "refund.mjs", line: 1, name: "refund" }],
    history: [{ action: "confirm" }],
  });
  expect(project.run(["spec", "show", SID]).stdout).toMatch(
    /within 30 days.*A fee is kept.*does not count.*confirm by owner@/s,
  );
});

test("spec trace gives each rule the result of its own tests", () => {
  const project = confirmedProject(SHOP);
  const results = (...flags) =>
    project
      .run(["spec", "trace", "--json", ...flags])
      .json()
      .rules.map(({ result }) => result);
  expect(results()).toEqual(["unknown", "unknown"]);
  expect(project.run(["spec", "trace", "--run"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/unchecked +1 +fee +failed/),
  });
  expect(project.run(["spec", "trace", "--run", SID]).status).toBe(0);
  project.run(["gate"]);
  expect(results()).toEqual(["failed", "passed"]);
});

test("spec check finds the faults that were committed long ago", () => {
  const project = confirmedProject(SHOP);
  expect(project.run(["spec", "check"])).toMatchObject({ status: 0, stdout: "truegreen: 0 faults in 2 nodes.\n" });
  project.write({
    "specs/fee.md": null,
    "specs/twin.md": node({ wording: "# Twin\n§s-gone" }),
    "refund.test.mjs": null,
  });
  project.replace(NODE, "never", "often");
  project.commit();
  expect(project.kinds()).toEqual([]);
  const { findings } = project.run(["spec", "check", "--json"]).json();
  expect(new Set(findings.map(({ kind }) => kind))).toEqual(
    new Set(["unconfirmed-wording", "duplicate-sid", "dangling-link", "dangling-tag", "untested-rule"]),
  );
});
