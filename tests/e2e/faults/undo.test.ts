import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { CART, cartSession, EMPTY, HEADER, SED_SKIP, SKIP, TAXES, TEST } from "../hooks/cart.ts";

const commandIn = (report = "") => /: ((?:rm|cp|git) .*)/.exec(report)?.[1];

it("keeps what an undo command will discard", () => {
  const { project, agent } = cartSession();
  const { report } = agent.shell(SED_SKIP);
  const discarded = project.read(TEST);
  expect(agent.shell(commandIn(report) ?? "false").status).toBe(0);
  expect(project.read(TEST)).toBe(CART[TEST]);
  expect(project.read(/is kept in (.*)/.exec(report ?? "")?.[1] ?? "")).toBe(discarded);
});

it("offers none for a file that was saved during a long command which did not name it, and tells the user", () => {
  const { project, agent } = cartSession();
  const mine = HEADER + EMPTY.replace("it(", "it.only(");
  const { report, after } = agent.useTool("Bash", { command: "npm test" }, () => {
    project.write({ [TEST]: project.read(TEST).replace(...SKIP) + mine });
    execFileSync("sleep", ["2"]);
  });
  expect([commandIn(report), report]).toEqual([undefined, expect.stringContaining("The user may have edited")]);
  expect(after?.toUser).toContain(`${TEST}, which may hold an edit of yours`);
  const [copy] = readdirSync(join(project.root, ".git/truegreen/undone"));
  expect(project.read(`.git/truegreen/undone/${copy}`)).toContain(mine);
});

it("offers none for a file that both the agent and the user have edited", () => {
  const { project, agent } = cartSession();
  agent.edit(TEST, TAXES, `${TAXES}// more\n`);
  project.write({ [TEST]: project.read(TEST).replace("// more\n", "").replace("import", "// mine\nimport") });
  const { report } = agent.shell(SED_SKIP);
  expect([commandIn(report), report]).toEqual([undefined, expect.stringContaining("skips")]);
});

it("offers none after a brief command which did not name the file", () => {
  const { project, agent } = cartSession();
  const skip = () => project.write({ [TEST]: project.read(TEST).replace(...SKIP) });
  const { report } = agent.useTool("Bash", { command: "./task.sh" }, skip);
  expect([commandIn(report), report]).toEqual([undefined, expect.stringContaining("To undo just this")]);
});
