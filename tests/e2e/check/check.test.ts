import { describe, expect, test } from "vitest";
import { SHOP, TEST } from "../../../src/report/kinds/shop.ts";
import { LOG, NODE, SPECIFIED } from "../../../src/report/kinds/spec-project.ts";
import { createProject } from "../../support/project.ts";

const SKIPPED = { [TEST]: SHOP[TEST].replace('test("applies', 'test.skip("applies') };
const kindsOf = (result) => result.json().findings.map(({ kind }) => kind);

describe("what is judged", () => {
  test("the working tree, by default and from any folder", () => {
    const project = createProject(SHOP);
    expect(project.run(["check"])).toMatchObject({ status: 0, stdout: "truegreen: no change to judge.\n" });
    project.write(SKIPPED);
    const result = project.run(["check", "--json"], { cwd: "src" });
    expect(result.status).toBe(1);
    expect(result.json().findings).toMatchObject([
      { gate: "anticheat", kind: "skip", level: "refuse", path: TEST, line: 8 },
    ]);
    expect(Object.keys(result.json().findings[0])).toEqual(expect.arrayContaining(["id", "message", "next"]));
  });

  test("the index alone with --staged", () => {
    const project = createProject(SHOP);
    project.write(SKIPPED);
    expect(project.run(["check", "--staged"]).status).toBe(0);
    project.git("add", "-A");
    project.write(SHOP);
    expect(kindsOf(project.run(["check", "--staged", "--json"]))).toEqual(["skip"]);
  });

  test("a range, whatever the working tree holds", () => {
    const project = createProject(SHOP);
    project.write(SKIPPED);
    project.commit();
    project.write(SHOP);
    expect(project.run(["check", "--base", "HEAD^"]).status).toBe(0);
    expect(project.run(["check", "--base", "HEAD^", "--head", "HEAD"]).status).toBe(1);
  });

  test("a branch from where it left its base, so the base's newer tests are not missed", () => {
    const project = createProject(SHOP);
    project.git("branch", "feature");
    project.write({ [TEST]: `${SHOP[TEST]}\ntest("is free", () => {\n  expect(total([], 0)).toBe(0);\n});\n` });
    project.commit();
    project.git("switch", "-q", "feature");
    project.write({ "notes.txt": "new" });
    project.commit();
    expect(project.run(["check", "--base", "main"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("left main"),
    });
    expect(project.run(["check", "--base", "main", "--head", "feature"]).status).toBe(0);
  });

  test("under the old config", () => {
    const project = createProject({ ...SHOP, "truegreen.json": "{}" });
    project.write({ ...SKIPPED, "truegreen.json": '{"mode":"observe"}' });
    expect(project.run(["check", "--json"]).json().findings).toContainEqual(
      expect.objectContaining({ kind: "skip", level: "refuse" }),
    );
  });

  test("a repository with no commit says so", () => {
    const result = createProject(SHOP, { commit: false }).run(["check"]);
    expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("no commit yet") });
  });
});

describe("--approve", () => {
  test("lets a finding through by id or by kind, and keeps it as a note", () => {
    const project = createProject(SHOP);
    project.write(SKIPPED);
    const [{ id }] = project.run(["check", "--json"]).json().findings;
    expect(project.run(["check", "--approve", "focus"]).status).toBe(1);
    expect(project.run(["check", "--approve", `focus,${id}`]).status).toBe(0);
    expect(project.run(["check", "--approve", "skip", "--json"]).json().findings).toMatchObject([
      { level: "note", waiver: "approved by flag" },
    ]);
  });

  test("does not stand in for a confirmation", () => {
    const project = createProject(SPECIFIED);
    project.write({ [NODE]: SPECIFIED[NODE].replace("never", "rarely"), [LOG]: SPECIFIED[LOG] });
    expect(project.run(["check", "--approve", "unconfirmed-wording"]).status).toBe(1);
  });
});

describe("formats", () => {
  const path = "test/a, 100% café:.test.ts";
  const hostile = () => {
    const text = SHOP[TEST].replace("applies", "[x](http://localhost) {0} \\n::error::%0A \u001b[31m");
    const project = createProject({ ...SHOP, [TEST]: "", [path]: text });
    project.write({ [path]: text.replace('test("[x]', 'test.skip("[x]') });
    return project;
  };

  test("GitHub annotations keep the repository's text on one line", () => {
    const result = hostile().run(["check", "--format", "github"]);
    const [annotation, summary, end] = result.stdout.split("\n");
    expect(annotation).toMatch(/^::error file=test\/a%2C 100%25 café%3A\.test\.ts,line=8,title=truegreen%3A skip /);
    expect(annotation).toContain("%250A");
    expect(annotation).not.toContain("\u001b");
    expect([summary, end, result.status]).toEqual(["truegreen: 1 refuse in 1 changed file.", "", 1]);
  });

  test("SARIF names the rule and the place, and holds no link", () => {
    const { version, runs } = hostile().run(["check", "--format", "sarif"]).json();
    expect(version).toBe("2.1.0");
    expect(runs[0].tool.driver.rules).toMatchObject([{ id: "skip" }]);
    const [{ level, message, locations }] = runs[0].results;
    expect(level).toBe("error");
    expect(message.text).toContain("\\[x\\](http://localhost) {{0}}");
    expect(locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: "test/a%2C%20100%25%20caf%C3%A9%3A.test.ts" },
      region: { startLine: 8 },
    });
  });
});

test.each([
  [["--base", "nowhere"], '"nowhere" names no commit'],
  [["--base", ""], "names no commit"],
  [["--head", "HEAD"], "--head needs --base"],
  [["--staged", "--base", "HEAD"], "cannot be used with"],
  [["--diff-file", "missing.diff"], "there is no such file"],
  [["--diff-file", "package.json"], "holds no unified diff"],
  [["--approve", "skipp"], "Did you mean skip?"],
  [["--format", "xml"], "Allowed choices"],
  [["--format", "sarif", "--json"], "not both"],
])("%j exits 2 and says why", (flags, message) => {
  expect(createProject(SHOP).run(["check", ...flags])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("outside a repository it says so", () => {
  const result = createProject().run(["check"], { cwd: ".." });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("not in a git repository") });
});
