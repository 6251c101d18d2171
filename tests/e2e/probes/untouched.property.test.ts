import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { createAgent } from "../../support/agent.ts";
import { createProject, scratchFolder, writeFiles } from "../../support/project.ts";
import { snapshot } from "./support.ts";

const SECRET = "hunter2-9f2c7a1be41d77c0";
const INPUTS = "src/price.js test/want.json";

/**
 * Steps of a verifier. Each leaves what it read of the source somewhere, so a run on old or mutated source that
 * reached the place would show. `ROOT` and `ENV` stand for the project and a virtual environment outside it.
 */
const WRITERS = [
  `cat ${INPUTS} > node_modules/lib/generated.js`,
  `mkdir -p node_modules/.prisma/client && cat ${INPUTS} > node_modules/.prisma/client/schema`,
  `cat ${INPUTS} > node_modules/linked/generated.js`,
  `cat ${INPUTS} > node_modules/@shop/own/generated.txt`,
  `rm -rf node_modules/lib/old.js && cat ${INPUTS} > node_modules/.package-lock.json`,
  `cat ${INPUTS} > .venv/lib/generated.py`,
  ".venv/bin/stamp",
  "stamp-outside",
  `cat ${INPUTS} > "$VIRTUAL_ENV/lib/shop.pth"`,
  `mkdir -p dist && cat ${INPUTS} > dist/price.js`,
  `cat ${INPUTS} > ROOT/dist/absolute.js`,
  `cat ${INPUTS} > ~/repo/dist/home.js`,
  "sh scripts/absolute.sh",
  `. ./.env.test && cat ${INPUTS} > "$OUTPUT"`,
  `cat ${INPUTS} > alias/through-link.js`,
  `cat ${INPUTS} | cksum > .env.generated`,
  `git config shop.sum "$(cat ${INPUTS} | cksum)"`,
  `git update-ref refs/tested/last "$(cat ${INPUTS} | git hash-object -w --stdin)"`,
  `cat ${INPUTS} > "$(git rev-parse --git-dir)/stamp"`,
  // Without its settings it falls back to the development database.
  `test -f .env.test || : > ~/dev.db`,
];

const COMMANDS = [
  "stop",
  "verify",
  "gate",
  "gate --mutation --point-patch",
  "mutate --file src/price.js",
  "point-patch",
];

const TEST = `const { test } = require("node:test");
const assert = require("node:assert");
const { price } = require("../src/price.js");
test("prices", () => assert.equal(price(2), require("./want.json")));
`;

function createShop(steps: readonly string[], hasOldRed: boolean, isScript: boolean) {
  const project = createProject({}, { commit: false });
  const { root, home } = project;
  const command = ['echo "$TRUEGREEN_SCRATCH" >> "$TMPDIR/runs"', ...steps, "node --test test/price.test.js"]
    .join(" && ")
    .replaceAll("ROOT", root);
  const stamp = (folder: string) => `#!/bin/sh\ncat ${INPUTS} > ${folder}/lib/stamp\n`;
  project.write({
    ".gitignore": "node_modules\n.venv\n.env*\ndist\ngenerated.txt\n",
    "truegreen.json": JSON.stringify({ verifiers: [{ run: isScript ? "sh scripts/test.sh" : command }] }),
    "scripts/test.sh": command,
    "scripts/absolute.sh": `cat ${INPUTS} > ${root}/dist/script.js`,
    "packages/own/index.js": "",
    "src/price.js": "exports.price = function price(n) {\n  return n * 2;\n};\n",
    "test/want.json": "4",
    "test/price.test.js": TEST + (hasOldRed ? 'test("old red", () => assert.equal(price(0), 1));\n' : ""),
    ".env.test": `TOKEN=${SECRET}\nOUTPUT=${root}/dist/env.js\n`,
    "dist/price.js": "",
    "node_modules/lib/old.js": "",
    "node_modules/@shop/other/index.js": "",
    ".venv/pyvenv.cfg": "",
    ".venv/lib/site.py": "",
    ".venv/bin/stamp": stamp(`${root}/.venv`),
  });
  writeFiles(home, {
    "dev.db": "my rows",
    "other/node_modules/linked/index.js": "",
    "env/pyvenv.cfg": "",
    "env/lib/site.py": "",
    "env/bin/stamp-outside": stamp(`${home}/env`),
  });
  spawnSync("chmod", ["+x", `${root}/.venv/bin/stamp`, `${home}/env/bin/stamp-outside`]);
  symlinkSync("../../packages/own", join(root, "node_modules/@shop/own"));
  symlinkSync(join(home, "other/node_modules/linked"), join(root, "node_modules/linked"));
  symlinkSync(join(root, "dist"), join(root, "alias"));
  project.commit();
  const temp = scratchFolder();
  Object.assign(project.env, { TMPDIR: temp, VIRTUAL_ENV: `${home}/env`, PATH: `${home}/env/bin:${project.env.PATH}` });
  return { project, command, temp };
}

const CHANGE = {
  "src/price.js": "exports.price = function price(n) {\n  return n * 3;\n};\n",
  "test/want.json": "6",
  "test/more.test.js": TEST.replace("prices", "prices again"),
};

// s-23j9k8p3rnr98cq
it.skipIf(process.platform === "win32").each(COMMANDS)(
  "%s leaves the project, its ignored files and its packages as a plain run of the verifier would",
  (name) => {
    const shops = fc.tuple(fc.shuffledSubarray(WRITERS, { minLength: 6 }), fc.boolean(), fc.boolean());
    const property = fc.property(shops, ([steps, hasOldRed, isScript]) => {
      const { project, command, temp } = createShop(
        steps,
        name === "verify" || (hasOldRed && !name.includes("mutat")),
        isScript,
      );
      const agent = name === "stop" ? createAgent(project).begin("Triple the price.") : undefined;
      if (agent) agent.useTool("Bash", { command: "./generate" }, () => project.write(CHANGE));
      else project.write(CHANGE);
      const plainRun = () => spawnSync(command, { cwd: project.root, env: project.env, shell: true });
      const state = () =>
        Object.entries(snapshot(project.home)).filter(([path]) => !/(?:^|\/)\.?truegreen(?:\/|$)/.test(path));
      plainRun();
      const expected = state();
      if (agent) agent.stop();
      else project.run(name.split(" "));
      expect(readFileSync(join(temp, "runs"), "utf8"), "a copy ran").toContain("truegreen-scratch-");
      expect(Object.fromEntries(state())).toEqual(Object.fromEntries(expected));
      expect(spawnSync("grep", ["-rl", SECRET, temp], { encoding: "utf8" }).stdout).toBe("");
    });
    fc.assert(property, { seed: 10 + name.length, numRuns: 3, endOnFailure: true });
  },
);
