// What Stop adds to a suite's own time and to an instant verifier's, and the memory that a flood of output costs.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repeat } from "./samples.mjs";
import { BIN, ENV, emptyNode, expectAnswer, medians, withRepository } from "./support.mjs";

const configOf = (run) => ({ "truegreen.json": JSON.stringify({ verifiers: [{ run }] }) });

const SUITE_FILES = 40;
const TESTS_PER_FILE = 5;
const TEST_HEAD = 'const { test } = require("node:test");\nconst assert = require("node:assert");\n';

export default async () => [
  ...(await againstSuite()),
  ...(await overhead(100)),
  (await overhead(1000))[0],
  await flood(),
];

/** Each case is the first Stop in a new repository, so no earlier result helps. The suite takes over 20 s. */
async function againstSuite() {
  const source = (n) => `exports.price = function price(count) {\n  return count * ${n + 2};\n};\n`;
  const tests = (n) =>
    `${TEST_HEAD}const shop = require("../src/m${n}.js");\n${repeat(
      TESTS_PER_FILE,
      (count) =>
        `test("module ${n} prices ${count}", async () => {\n  await new Promise((done) => setTimeout(done, 100));\n  assert.equal(shop.price(${count}), ${count * (n + 2)});\n});\n`,
    ).join("")}`;
  const run = "node --test --test-concurrency=1";
  const files = {
    ...Object.fromEntries(repeat(SUITE_FILES, (n) => [`src/m${n}.js`, source(n)])),
    ...Object.fromEntries(repeat(SUITE_FILES, (n) => [`test/m${n}.test.js`, tests(n)])),
    ...configOf(run),
  };
  const feature = {
    "src/m1.js": `${source(1)}exports.shipping = function shipping(total) {\n  if (total >= 50) return 0;\n  return total > 20 ? 3 : 5;\n};\n`,
    "test/m1.test.js": `${tests(1)}${[
      [50, 0],
      [21, 3],
      [20, 5],
    ]
      .map(
        ([total, fee]) => `test("ships ${total} for ${fee}", () => assert.equal(shop.shipping(${total}), ${fee}));\n`,
      )
      .join("")}`,
  };
  const secondsOf = (work) => {
    const start = performance.now();
    work();
    return (performance.now() - start) / 1000;
  };
  const measure = (edits, answer) =>
    withRepository(files, ({ root, write, hook }) => {
      const call = { tool_name: "Bash", tool_input: { command: "./task.sh" }, tool_use_id: "call" };
      hook("SessionStart");
      hook("UserPromptSubmit", { prompt: "Work on the first module." });
      hook("PreToolUse", call);
      write(edits);
      hook("PostToolUse", call);
      const stop = secondsOf(() => expectAnswer(hook("Stop", { last_assistant_message: "Done." }), answer));
      return { stop, suite: secondsOf(() => spawnSync(run, { cwd: root, env: ENV, shell: true, stdio: "ignore" })) };
    });
  const green = await measure(feature, /GREEN\. 203 tests, 3 new, which fail without this change\. \d+ of \d+ changed/);
  const red = await measure({ "src/m1.js": source(7) }, /regression: it passed at the baseline/);
  return [
    { name: "one run of the suite", value: green.suite, unit: "s" },
    {
      name: "Stop on a green feature with new tests",
      value: green.stop / green.suite,
      unit: "× the suite",
      limit: 1.4,
    },
    { name: "Stop on a new red", value: red.stop / red.suite, unit: "× the suite", limit: 1.3 },
  ];
}

/** The verifier prints a real report at once, so that nearly all the time measured is ours. */
function overhead(testFiles) {
  const titles = (file) => repeat(3, (n) => `module ${file} handles case ${n}`);
  const sources = repeat(5000 - testFiles, (n) => [`src/d${n % 100}/f${n}.js`, `exports.n = ${n};\n`]);
  const tests = repeat(testFiles, (n) => [
    `test/d${n % 100}/f${n}.test.js`,
    `const { n } = require("../../src/d${n % 100}/f${n}.js");\n${titles(n)
      .map((title) => `test("${title}", () => assert.equal(n, ${n}));\n`)
      .join("")}`,
  ]);
  const results = repeat(testFiles, titles)
    .flat()
    .map((title, at) => `# Subtest: ${title}\nok ${at + 1} - ${title}\n  ---\n  duration_ms: 0.1\n  ...\n`);
  const run = "cat results.tap";
  const files = {
    ...Object.fromEntries([...sources, ...tests]),
    ...configOf(run),
    "results.tap": `TAP version 13\n${results.join("")}1..${results.length}\n`,
  };

  return withRepository(files, ({ root, write, hook }) => {
    const stop = (message, answer = /"truegreen: GREEN/) =>
      expectAnswer(hook("Stop", { last_assistant_message: message }), answer);
    const edit = (round) => {
      const call = { tool_name: "Bash", tool_input: { command: "./task.sh" }, tool_use_id: `call-${round}` };
      hook("UserPromptSubmit", { prompt: "Change the first module." });
      hook("PreToolUse", call);
      write({ "src/d1/f1.js": `exports.n = 1; // round ${round}\n` });
      hook("PostToolUse", call);
    };
    hook("SessionStart");
    const times = medians(
      {
        node: emptyNode,
        verifier: () => spawnSync(run, { cwd: root, env: ENV, shell: true, stdio: "ignore" }),
        edited: { before: edit, run: () => stop("Done.") },
        again: () => stop("Done."),
        question: {
          before: () => hook("UserPromptSubmit", { prompt: "What does it do?" }),
          run: () => stop("It counts.", /^$/),
        },
      },
      31,
    );
    // A Stop that ran no verifier could say GREEN too.
    write({ "results.tap": "1..1\nnot ok 1 - broken\n" });
    expectAnswer(hook("Stop", { last_assistant_message: "All tests pass." }), /1 red: \\"broken/);
    return [
      {
        name: `Stop after an edit, less its verifier; 5,000 files, ${(3 * testFiles).toLocaleString("en")} tests`,
        value: times.edited - times.verifier,
        unit: "ms",
        limit: 300,
      },
      { name: "a second Stop on the same tree", value: times.again, unit: "ms", limit: 300 },
      { name: "Stop after a question", value: times.question / times.node, unit: "× node -e 0" },
    ];
  });
}

function flood() {
  const run = "yes 'ok 1 - a line of output from a very talkative test suite, src/cart.js:1:1' | head -c 1073741824";
  const meter =
    'process.on("exit", () => require("node:fs").writeFileSync(".git/peak", `${process.resourceUsage().maxRSS}`));';
  return withRepository({ ...configOf(run), "meter.cjs": meter }, ({ root }) => {
    const { stdout } = spawnSync(process.execPath, ["--require", "./meter.cjs", BIN, "gate"], {
      cwd: root,
      env: ENV,
      encoding: "utf8",
    });
    expectAnswer(stdout, /TRUEGREEN_GATE=PASS/);
    const kilobytes = Number(readFileSync(join(root, ".git/peak"), "utf8"));
    return { name: "peak memory while a verifier prints 1 GB", value: kilobytes / 1024, unit: "MB", limit: 200 };
  });
}
