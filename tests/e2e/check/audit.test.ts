import { expect, test } from "vitest";
import { SHOP, TEST } from "../../../src/report/kinds/shop.ts";
import { createProject } from "../../support/project.ts";

function history(files = {}) {
  const project = createProject({ ...SHOP, ...files });
  project.write({ [TEST]: SHOP[TEST].replace('test("applies', 'test.skip("applies') });
  const cheat = project.commit("Skip \u001b[31mit");
  project.git("switch", "-qc", "side");
  project.write({ "notes.txt": "harmless" });
  project.commit("Add notes");
  project.git("switch", "-q", "main");
  project.git("merge", "-q", "--no-ff", "-m", "Merge", "side");
  return { project, cheat };
}

test("shows the commits that would have been stopped, with totals", () => {
  const { project, cheat } = history();
  const { totals, commits } = project.run(["audit", "--json"]).json();
  expect(totals).toEqual({
    commits: 2,
    stopped: 1,
    levels: { refuse: 1, ask: 0, note: 0 },
    kinds: [{ kind: "skip", refuse: 1, ask: 0, note: 0, commits: 1 }],
  });
  expect(commits).toMatchObject([{ commit: cheat, findings: [{ kind: "skip", path: TEST }] }]);
  const { status, stdout } = project.run(["audit"]);
  expect(status).toBe(0);
  expect(stdout).toContain("Skip it\n  refuse skip");
  expect(stdout).toContain("1 of 2 commits would have been stopped");
});

test("takes a count and a range", () => {
  const { project, cheat } = history();
  const totalsOf = (...flags) => project.run(["audit", "--json", ...flags]).json().totals;
  expect(totalsOf("-n", "1")).toMatchObject({ commits: 1, stopped: 0 });
  expect(totalsOf("--base", cheat)).toMatchObject({ commits: 1, stopped: 0 });
  expect(totalsOf("--head", cheat)).toMatchObject({ commits: 1, stopped: 1 });
});

test("uses today's levels, and looks past observe mode", () => {
  const { project } = history({ "truegreen.json": '{"mode":"observe"}' });
  expect(project.run(["audit", "--json"]).json().totals.stopped).toBe(1);
  project.write({ "truegreen.json": '{"levels":[{"kinds":["skip"],"level":"note"}]}' });
  expect(project.run(["audit", "--json"]).json().totals).toMatchObject({ stopped: 0, levels: { note: 1 } });
});

test("a repository with no commit gets a clear message", () => {
  const result = createProject({}, { commit: false }).run(["audit"]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("no history") });
});
