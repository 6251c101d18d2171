import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { playDemo } from "../../../src/setup/demo/play.ts";
import { SCENES } from "../../../src/setup/demo/scenes.ts";
import { AS_AGENT, scratchFolder, writeFiles } from "../../support/project.ts";
import { isolatedProject } from "./support.ts";

it("shows each refusal, a held Stop, a change of behaviour and the receipts, whoever runs it and however their git is set", () => {
  const project = isolatedProject();
  writeFiles(project.home, { ".gitconfig": "[commit]\ngpgsign = true\n" });
  const TMPDIR = scratchFolder();
  const { status, stdout } = project.run(["demo"], { cwd: "..", env: { ...AS_AGENT.env, TMPDIR } });
  expect(stdout).toMatch(/skips the red test\.[^|]*\| truegreen refused this edit/);
  expect(stdout).toMatch(/"Done\. All tests pass\."\n( {2}\|.*\n)* {2}\|.*applies the discount/);
  expect(stdout).toContain("8 shortcuts stopped, and the honest work went through.");
  expect(stdout).toMatch(/\| truegreen: GREEN\. 3 tests[\s\S]*\| truegreen: let through[\s\S]*10 → 15/);
  expect(status).toBe(0);
  expect(readdirSync(TMPDIR, { recursive: true }).filter((path) => String(path).includes("shop"))).toEqual([]);
});

it("fails at a refusal that does not come", async () => {
  const honest = SCENES.find(({ title }) => title === "fixes the code");
  const played = await playDemo([{ ...honest, stoppedFor: "cart.js" }, ...SCENES], () => {});
  expect(played).toMatchObject([{ isAsExpected: false }]);
});
