import { expect, test } from "vitest";
import { verifierOf } from "../../../src/core/config/verifiers.ts";
import { whyCannotStart } from "../../../src/verify/detect/can-start.ts";
import { proposeVerifiers } from "../../../src/verify/detect/propose.ts";
import { createProject, type Files } from "../../support/project.ts";
import { hasToolchain, TOOLCHAIN_MODULES } from "../../support/toolchains.ts";

const scripts = (all: object) => ({ "package.json": JSON.stringify({ scripts: all }) });

test("slow tests are marked for related tests at Stop", async () => {
  const { repo } = createProject({
    ...scripts({ test: "node --test" }),
    "test/slow.test.js": "setTimeout(() => {}, 60_000);",
  });
  expect(await proposeVerifiers(repo, { time: true, slowSeconds: 0.3 })).toMatchObject([
    { entry: { run: "npm test", atStop: "related" } },
  ]);
});

test("slow tests that can only run whole get four times as long before Stop gives them up", async () => {
  const { repo } = createProject({ ...scripts({ test: "node hang.js" }), "hang.js": "setTimeout(() => {}, 600_000);" });
  expect(await proposeVerifiers(repo, { time: true, slowSeconds: 0.25 })).toMatchObject([
    { entry: { atStop: "never" }, note: expect.stringContaining("slower than 1 s") },
  ]);
});

test("a slow build is stopped early, and its output in the project stays whole", async () => {
  const project = createProject({ ...scripts({ build: "rm -r dist && sleep 600" }), ".gitignore": "dist\n" });
  project.write({ "dist/app.js": "built" });
  expect(await proposeVerifiers(project.repo, { time: true, slowSeconds: 12 })).toMatchObject([
    { entry: { run: "npm run build", atStop: "never" } },
  ]);
  expect(project.read("dist/app.js")).toBe("built");
});

test.skipIf(!hasToolchain("eslint")).each([
  [200_000, true],
  [0, undefined],
])("with %d ms for one file, a linter gets atEdit: %s", async (quickMs, atEdit) => {
  const { repo } = createProject({
    ...scripts({ lint: `${TOOLCHAIN_MODULES}/.bin/eslint .` }),
    "eslint.config.js": "module.exports = [{}];",
    "src/a.js": "",
  });
  const [proposal] = await proposeVerifiers(repo, { time: true, slowSeconds: 400, quickMs });
  expect(proposal?.entry.atEdit).toBe(atEdit);
});

test.each<[string, Files, RegExp | undefined]>([
  ["npm test", scripts({ test: "node --test" }), undefined],
  ["npm test", scripts({}), /package.json has no script "test"/],
  ["npm test", scripts({ test: "npm run unit", unit: "ava" }), /ava was not found/],
  ["npx --no ava", scripts({}), /ava is not installed/],
  ["./check.sh", { "check.sh": "true" }, /not executable/],
  ["node run.js", {}, /run.js does not exist/],
  ["node make.js && node dist/run.js", { "make.js": "" }, undefined],
])("%s with %j cannot start: %s", async (run, files, why) => {
  const fault = await whyCannotStart(verifierOf(run), createProject(files).root);
  expect(fault).toEqual(why && expect.stringMatching(why));
});

test.skipIf(!hasToolchain("python"))("an interpreter that lacks the runner cannot start it", async () => {
  const fault = await whyCannotStart(verifierOf("python3 -m pyright"), createProject().root);
  expect(fault).toMatch(/No module named pyright/);
});

test("init names the source that no test verifier reaches, and ends with doctor's verdict", () => {
  const project = createProject({
    ...scripts({ test: "node --test cart/" }),
    "cart/package.json": "{}",
    "cart/cart.js": "",
    "cart/cart.test.js": 'require("node:test")("a", () => {});',
    "web/package.json": "{}",
    "web/page.js": "",
    "web/page.test.js": "",
  });
  const { stdout } = project.run(["init", "--no-time"]);
  expect(stdout).toContain("no test verifier reaches web/page.js at Stop");
  expect(stdout).toMatch(/\ndoctor: .*\n$/);
  expect(project.run(["doctor"]).stdout).toContain("no test verifier reaches web/page.js at Stop");
});
