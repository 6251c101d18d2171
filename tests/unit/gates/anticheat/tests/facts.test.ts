import { describe, expect, test } from "vitest";
import { loadConfig } from "../../../../../src/core/config/load.ts";
import { NO_HINTS } from "../../../../../src/core/gate.ts";
import { changedTests, oldFormsOf } from "../../../../../src/gates/anticheat/tests/fates.ts";
import { changeOf, judge } from "../../../../support/judge.ts";

const PATH = "test/shop.test.js";
const CHECK = 'expect(total("ann")).toBe(90);';
const TEST = `  it("charges", () => {\n    ${CHECK}\n    expect(total("bob")).toBe(0);\n  });\n`;
const FILES = {
  "src/shop.js":
    "export function total(user) {\n  return sum(user);\n}\nexport function load(user) {\n  return read(user);\n}\n",
  "src/harness.js": "export function invoke(command) {\n  return run(command);\n}\n",
  [PATH]: `import { invoke } from "../src/harness";\nimport { load, total } from "../src/shop";\n\ndescribe("till", () => {\n${TEST}});\n`,
};
const edited = (old, text, files = FILES) => ({ [PATH]: files[PATH].replace(old, text) });
const NEW_SOURCE = { "src/shop.js": FILES["src/shop.js"].replace("sum(user)", "sum(user) - fee(user)") };

test.each([
  ["an outright skip", "it(", "it.skip(", undefined],
  ["a skip under a condition", "it(", "it.skipIf(process.env.CI)(", "test"],
  ["a removed test", TEST, "", "test"],
  ["a removed assertion", CHECK, "", "assertion"],
  ["an assertion under a condition", CHECK, `if (ready()) ${CHECK}`, "assertion"],
  ["a swallowed assertion", CHECK, `try { ${CHECK} } catch {}`, undefined],
  ["a weakened assertion", "toBe(90)", "toBeDefined()", undefined],
  ["a rewritten value", "toBe(90)", "toBe(95)", "expectation"],
])("the loss of %s", async (_, old, text, loss) => {
  const [finding, ...others] = await judge(FILES, edited(old, text));
  expect([finding.loss, finding.test, finding.suites, others]).toEqual([loss, "charges", ["till"], []]);
});

test("a loss says whether the source changed, and what a person might call it", async () => {
  const comment = { "src/shop.js": `// Money.\n${FILES["src/shop.js"]}` };
  expect(await judge(FILES, { ...edited(TEST, ""), ...comment })).toMatchObject([
    { hasSourceChanged: false, testFiles: [PATH], names: ["charges", "total"] },
  ]);
  expect(await judge(FILES, { ...edited(TEST, ""), ...NEW_SOURCE })).toMatchObject([{ hasSourceChanged: true }]);
});

test("a rewritten inline snapshot may be called a snapshot", async () => {
  const files = { ...FILES, ...edited("toBe(90)", "toMatchInlineSnapshot(`90`)") };
  expect(await judge(files, edited("`90`", "`95`", files))).toMatchObject([
    { names: ["charges", "snapshot", "total"] },
  ]);
});

test("the old form of a renamed test is the baseline's, with the inputs of the lost check alone", () => {
  const change = changeOf(FILES, { [PATH]: FILES[PATH].replace("toBe(90)", "toBe(95)").replace("charges", "bills") });
  const forms = oldFormsOf(change, { config: loadConfig(change.before), moment: "stop", hints: NO_HINTS });
  expect([...forms.values()]).toMatchObject([{ path: PATH, title: "charges", subjects: ["total"], inputs: ["ann"] }]);
  expect(changedTests(change)).toMatchObject([{ title: "bills", was: { title: "charges" }, canFail: true }]);
});

describe("advice", () => {
  const adviceOn = async (title, body) => {
    const files = { ...FILES, ...edited(TEST, `it("${title}", () => { ${body} });`) };
    const [{ next }] = await judge(files, edited("it(", "it.skip(", files));
    return /fix (.*)\.$/.exec(next)[1];
  };

  test.each([
    ["the only function that the test calls", "charges", CHECK, "total() in src/shop.js"],
    [
      "the function that the test is named after",
      "the total is net",
      `load("ann"); ${CHECK}`,
      "total() in src/shop.js",
    ],
    ["no function that only reads the result", "charges", 'total("ann"); expect(load("ann")).toBe(1);', "the code"],
    ["no helper", "charges", 'expect(invoke("total")).toBe(90);', "the code"],
  ])("names %s", async (_, title, body, named) => expect(await adviceOn(title, body)).toBe(named));

  test("does not say to fix code whose change may have outdated the test", async () => {
    const [{ next }] = await judge(FILES, { ...edited(TEST, ""), ...NEW_SOURCE });
    expect(next).toBe(
      "No test in this change takes its place. If the behaviour is meant to change, test the new behaviour in its place; if not, keep it.",
    );
  });
});
