// How often the whole suite runs while an agent takes a small fix through the steps of the red-green skill.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, ENV, expectAnswer, withRepository } from "./support.mjs";

const HEAD = 'const { test } = require("node:test");\nconst assert = require("node:assert");\n';
const FILES = {
  "package.json": '{ "scripts": { "test": "node --test" } }\n',
  "truegreen.json": '{ "verifiers": [{ "name": "test", "run": "npm test" }] }\n',
  "src/cart.js": "exports.total = (price, percent) => price;\n",
  "test/cart.test.js": `${HEAD}const { total } = require("../src/cart.js");\ntest("discounts", () => assert.equal(total(200, 10), 180));\n`,
  // It reaches nothing of the fix, so only a full run starts it.
  "test/other.test.js": `${HEAD}test("counts", () => assert.ok(!require("node:fs").appendFileSync(".git/runs", "x")));\n`,
};
const TASK = "total(200, 10) should return 180";

export default () =>
  withRepository(FILES, ({ root, hook, edit, shell }) => {
    const runs = () => readFileSync(join(root, ".git/runs"), "utf8").length;
    const run = (...args) =>
      shell(`truegreen ${args.map((arg) => JSON.stringify(arg)).join(" ")}`, () =>
        spawnSync(process.execPath, [BIN, ...args], { cwd: root, env: { ...ENV, CLAUDECODE: "1" } }),
      );
    hook("SessionStart");
    hook("UserPromptSubmit", { prompt: TASK });
    run("intake", TASK);
    run("context", TASK);
    run("ledger", "init", "--task", TASK, "--verify", "npm test");
    run("verify", "--no-fix");
    run("ledger", "add", "--state", "PLAN_ONE_FIX", "--hypothesis", "total() ignores the percentage");
    const onRed = runs();
    edit("src/cart.js", ["=> price", "=> price - (price * percent) / 100"]);
    run("verify", "src/cart.js");
    run("verify");
    run("scope");
    run("ledger", "report");
    expectAnswer(hook("Stop", { last_assistant_message: "Fixed." }), /truegreen: GREEN/);
    return [
      { name: "full runs of the tree before the fix", value: onRed, unit: "runs", limit: 1 },
      { name: "full runs of the tree after it, Stop's included", value: runs() - onRed, unit: "runs", limit: 1 },
    ];
  });
