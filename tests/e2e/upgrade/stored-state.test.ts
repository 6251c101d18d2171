import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createAgent } from "../../support/agent.ts";
import { createProject, type Project } from "../../support/project.ts";

/**
 * A project as release 0.1.0 left it, in the middle of a declared run: the user has an uncommitted note, the agent has
 * broken and fixed the code and skipped two tests, and the user has approved the first skip.
 */
const STORED = JSON.parse(readFileSync(new URL("stored-by-0.1.0.json", import.meta.url), "utf8"));
const [APPROVED, OPEN] = ["0875705c", "ffece638"];

function upgradedProject() {
  const project = createProject({}, { commit: false });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: project.root, env: project.env, input: STORED.history });
  project.git("reset", "-q", "--hard");
  project.write(STORED.files);
  return project;
}

function corruptFiles({ root }: Project) {
  return readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".corrupt"));
}

it("shows all that release 0.1.0 stored", () => {
  const project = upgradedProject();
  const expected = {
    "spec list": ["owner@example.com checked A discount is taken off the price"],
    "contract verify-attest": ["matches its attestation"],
    "contract ready": ["C1"],
    status: [OPEN, "takes a voucher", "approved in a terminal", "Tidy the cart"],
    log: [`reported ${APPROVED}`, `approved ${APPROVED}`, `reported ${OPEN}`],
    "ledger report": ["## Tidy the cart", "| The sign is wrong | Subtract |", "test/coupon.test.js"],
    "memory list": ["3 learned fixes, 1 debug session", "The discount is subtracted."],
    stats: ["1 loop, 2 rounds", "1 approval"],
    "checkpoint list": ["after the fix", "green", "start"],
  };
  for (const [command, parts] of Object.entries(expected)) {
    const { stdout, stderr } = project.run(command.split(" "));
    for (const part of parts) expect((stdout + stderr).replace(/ +/g, " "), command).toContain(part);
  }
  expect(project.run(["spec", "check"]).stdout).not.toContain("unconfirmed");
  expect(project.run(["checkpoint", "restore", "start", "src"]).status).toBe(0);
  expect(project.read("src/cart.js")).toContain("price - off");
  expect(corruptFiles(project)).toEqual([]);
});

it("carries on that release's turn, with its baseline and its approval", () => {
  const project = upgradedProject();
  const agent = createAgent(project, "claude", { session: "before-the-upgrade" }).begin();
  const { refusal } = agent.stop();
  expect(refusal).toContain(OPEN);
  expect(refusal).not.toContain(APPROVED);
  expect(agent.edit("test/voucher.test.js", "test.skip(", "test(").refusal).toBeUndefined();
  expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringMatching(/^truegreen: GREEN/) });
  const copies = readdirSync(join(project.root, ".git/truegreen/copies"));
  expect(copies.map((name) => project.read(`.git/truegreen/copies/${name}`))).toContain("The user's own note.\n");
  expect(corruptFiles(project)).toEqual([]);
});
