import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { AS_AGENT, BIN, createProject } from "../../support/project.ts";
import { confirmedProject, LOG, NODE, node, OTHER, SID } from "../../support/spec.ts";

const refusal = (text) => ({ status: 1, stdout: expect.stringContaining(text) });

describe("a person", () => {
  test("confirms the wording that the node holds, once", () => {
    const project = createProject({ [NODE]: node({ owner: "Owner <OWNER@example.com>" }) });
    expect(project.run(["spec", "confirm", SID]).status).toBe(0);
    expect(project.read(NODE)).toBe(node({ owner: "Owner <OWNER@example.com>", status: "checked" }));
    const log = project.read(LOG);
    expect(JSON.parse(log)).toMatchObject({
      version: 1,
      sid: SID,
      action: "confirm",
      by: "owner@example.com",
      actor: "person",
    });
    expect(project.run(["spec", "confirm", SID]).stdout).toContain("already");
    expect(project.read(LOG)).toBe(log);
    expect(project.run(["check"]).status).toBe(0);
    expect(project.git("status", "--porcelain")).not.toContain(".truegreen");
  });

  test("confirms nothing when one node is someone else's", () => {
    const project = createProject({ [NODE]: node(), "specs/b.md": node({ sid: OTHER, owner: "ben@example.com" }) });
    expect(project.run(["spec", "confirm", SID, OTHER])).toMatchObject(refusal("its owner is ben@example.com"));
    expect(project.git("status", "--porcelain")).toBe("");
  });

  test.each([
    ["an unknown sid", { [NODE]: node({ sid: "s-83ev4wwesbwnhnq" }) }, "Did you mean s-83ev4wwesbwnhnq?"],
    ["a sid that two nodes have", { [NODE]: node(), "specs/b.md": node() }, "both have the sid"],
    ["a broken node", { [NODE]: node({ status: "done" }) }, 'specs/refund.md:5: status is "done"'],
  ])("is told of %s", (_, files, message) => {
    const result = createProject(files).run(["spec", "confirm", SID]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test.each([
    ["CRLF and a BOM", (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
    ["quotes and a comment", (text) => Buffer.from(text.replace(/status: (\w+)/, 'status: "$1" # checked by Ann'))],
  ])("keeps a node's %s", (_, encode) => {
    const project = createProject({ [NODE]: encode(node()) });
    project.run(["spec", "confirm", SID]);
    expect(readFileSync(join(project.root, NODE))).toEqual(encode(node({ status: "checked" })));
  });

  test("writes a UTF-16 node back as UTF-8", () => {
    const project = createProject({ [NODE]: Buffer.from(`\uFEFF${node()}café\n`, "utf16le").swap16() });
    project.run(["spec", "confirm", SID]);
    expect(project.read(NODE)).toBe(`\uFEFF${node({ status: "checked" })}café\n`);
  });

  test("changes nothing when it could not write a node back whole", () => {
    const project = createProject({ [NODE]: Buffer.from(`${node()}café\n`, "latin1") });
    const { status, stderr } = project.run(["spec", "confirm", SID]);
    expect([status, project.git("status", "--porcelain")]).toEqual([2, ""]);
    expect(stderr).toContain("Save it as UTF-8");
  });

  test("can keep the spec in another folder, and leave the status out", () => {
    const project = createProject({
      "truegreen.json": '{"spec":"./docs/rules/"}',
      "docs/rules/a.md": node().replace(/status.*\n/, ""),
    });
    project.run(["spec", "confirm", SID]);
    expect(project.read("docs/rules/a.md")).toContain("\nstatus: checked\n");
    expect(project.has("docs/rules/confirmations.jsonl")).toBe(true);
  });

  test("loses no record to parallel commands", async () => {
    const sids = ["s-a1", "s-b2", "s-c3", "s-d4"];
    const project = createProject(Object.fromEntries(sids.map((sid) => [`specs/${sid}.md`, node({ sid })])));
    const options = { cwd: project.root, env: project.env };
    await Promise.all(sids.map((sid) => promisify(execFile)(process.execPath, [BIN, "spec", "confirm", sid], options)));
    expect(project.read(LOG).trim().split("\n")).toHaveLength(4);
    expect(project.run(["check"]).status).toBe(0);
  });
});

describe("an agent", () => {
  const confirm = (project, ...flags) => project.run(["spec", "confirm", SID, ...flags], AS_AGENT);
  const withdraw = (project) => project.run(["spec", "withdraw", SID], AS_AGENT);

  test("cannot give a first confirmation", () => {
    const project = createProject({ [NODE]: node() });
    expect(confirm(project, "--reason", "obvious")).toMatchObject(refusal("has never confirmed"));
    expect([project.has(LOG), project.read(NODE)]).toEqual([false, node()]);
  });

  test("withdraws, which only leaves the node unchecked", () => {
    const project = confirmedProject();
    expect(withdraw(project).status).toBe(0);
    expect(project.read(NODE)).toBe(node());
    expect(project.kinds()).toEqual(["rule-withdrawn"]);
    project.replace(NODE, "unchecked", "checked");
    expect(project.kinds()).toEqual(["unconfirmed-wording"]);
  });

  test("confirms a restatement, with a reason and on the record", () => {
    const project = confirmedProject();
    withdraw(project);
    project.replace(NODE, "customer", "buyer");
    expect(confirm(project)).toMatchObject(refusal("--reason"));
    expect(confirm(project, "--reason", "renamed term").stdout).toContain("Tell the owner");
    expect(project.records().at(-1)).toMatchObject({ actor: "agent", reason: "renamed term", by: "owner@example.com" });
    expect(project.kinds()).toEqual(["rule-confirmed"]);
    expect(project.run(["spec", "list"]).stdout).toContain("checked (by agent)");
  });

  test("cannot confirm a changed amount", () => {
    const project = confirmedProject();
    withdraw(project);
    project.replace(NODE, "30 days", "60 days");
    expect(confirm(project, "--reason", "typo")).toMatchObject(refusal('"30" → "60"'));
    expect(project.read(NODE)).toContain("status: unchecked");
  });

  test("cannot drift in small steps", () => {
    const project = confirmedProject();
    project.replace(NODE, "customer may ask", "reseller may apply");
    expect(confirm(project, "--reason", "terms").status).toBe(0);
    project.write({ [NODE]: project.read(NODE).replace("purchase", "delivery").replace("amount", "tax") });
    expect(confirm(project, "--reason", "terms")).toMatchObject(refusal("more than a few words"));
  });

  test("cannot bring back what a person withdrew", () => {
    const project = confirmedProject();
    withdraw(project);
    project.run(["spec", "withdraw", SID]);
    expect(confirm(project, "--reason", "same words")).toMatchObject(refusal("a person withdrew"));
  });
});

test("confirmations from two branches merge without conflict, in either order", () => {
  const project = createProject({ [NODE]: node(), "specs/b.md": node({ sid: OTHER }) });
  for (const sid of [SID, OTHER]) {
    project.git("switch", "-qc", sid, "main");
    project.run(["spec", "confirm", sid]);
    project.commit();
  }
  project.git("merge", "-q", "-m", "Merge", SID);
  project.write({ [LOG]: `${project.read(LOG).trim().split("\n").reverse().join("\n")}\n` });
  expect(project.run(["check", "--base", "main"]).status).toBe(0);
  expect(project.run(["spec", "list", "--json"]).json().nodes).toMatchObject([
    { status: "checked" },
    { status: "checked" },
  ]);
});
