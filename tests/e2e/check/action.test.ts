import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { SHOP, TEST } from "../../../src/report/kinds/shop.ts";
import { CHECKOUT, createProject } from "../../support/project.ts";

const SKIPPED = { [TEST]: SHOP[TEST].replace('test("applies', 'test.skip("applies') };
const readYaml = (name) => parse(readFileSync(join(CHECKOUT, name), "utf8"));

/** A branch whose first commit skips a test, checked out one commit deep as a runner does. */
function runner(edits = SKIPPED) {
  const project = createProject({ ...SHOP, "truegreen.json": '{"verifiers":[{"run":"node -e 0"}]}' });
  const base = project.git("rev-parse", "HEAD");
  project.git("switch", "-qc", "feature");
  project.write(edits);
  project.commit();
  project.commit("Later");
  const cwd = join(project.home, "checkout");
  project.git("clone", "-q", "--depth=1", "--branch=feature", pathToFileURL(project.root).href, cwd);
  const run = (inputs) => {
    const variables = Object.entries({ COMMAND: "check", ...inputs }).map(([name, value]) => [
      `TRUEGREEN_${name}`,
      value,
    ]);
    const env = { ...project.env, ...Object.fromEntries(variables) };
    return spawnSync(process.execPath, [join(CHECKOUT, "scripts/action.mjs")], { cwd, env, encoding: "utf8" });
  };
  return { base, cwd, run };
}

test("the action annotates a pull request from a shallow checkout, and writes SARIF", () => {
  const { base, cwd, run } = runner();
  expect(run({ BASE: base, SARIF_FILE: "out.sarif" })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`::error file=${TEST},line=8`),
  });
  expect(JSON.parse(readFileSync(join(cwd, "out.sarif"), "utf8")).runs[0].results).toHaveLength(1);
  expect(run({ BASE: base, APPROVE: "focus, skip" }).status).toBe(0);
});

test("it judges a branch's first push from the default branch", () => {
  expect(runner().run({ BEFORE: "0".repeat(40), DEFAULT_BRANCH: "main" }).status).toBe(1);
});

test("it runs the aggregate gate", () => {
  expect(runner().run({ COMMAND: "gate", BASE: "main" }).status).toBe(1);
  expect(runner({ "notes.txt": "" }).run({ COMMAND: "gate", BASE: "main" }).stdout).toContain("TRUEGREEN_GATE=PASS");
});

test("its inputs stay text", () => {
  const { cwd, run } = runner();
  for (const inputs of [
    { BASE: "$(touch made)" },
    { BASE: "--help" },
    { COMMAND: "check; touch made" },
    { BASE: "main", APPROVE: "--help" },
  ]) {
    expect(run(inputs).status).toBe(2);
  }
  expect(existsSync(join(cwd, "made"))).toBe(false);
  for (const step of readYaml("action.yml").runs.steps) expect(step.run).not.toContain("${{");
});

test("the pre-commit hook's entry stops a staged cheat", () => {
  const [{ entry }] = readYaml(".pre-commit-hooks.yaml");
  const project = createProject(SHOP);
  project.write(SKIPPED);
  project.git("add", "-A");
  const result = spawnSync(process.execPath, [join(CHECKOUT, entry)], {
    cwd: project.root,
    env: project.env,
    encoding: "utf8",
  });
  expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining("refuse skip") });
});
