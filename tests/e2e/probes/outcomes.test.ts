import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { verifierOf } from "../../../src/core/config/verifiers.ts";
import { type Files, scratchFolder } from "../../support/project.ts";
import { probed } from "./probed.ts";

const FEE = "export function fee(days) {\n  return days * 100;\n}\n";
const LEGACY = 'export function legacy() {\n  return "v1";\n}\n';
const ROUND = "export function round(sum) {\n  return Math.floor(sum);\n}\n";
const test = (title: string, ...checks: string[]) =>
  `test("${title}", () => {\n${checks.map((check) => `  assert.equal(${check});\n`).join("")}});\n`;
const TESTS = {
  fee: test("late fee", "fee(2), 200"),
  legacy: test("version", 'legacy(), "v1"'),
  round: test("rounds down", "round(1.6), 1"),
};
const shop = (source: string, tests: string[]) => ({
  "shop.mjs": source,
  "test/shop.test.mjs": `import assert from "node:assert";
import { test } from "node:test";
import { ${source.match(/(?<=function )\w+/g)?.join(", ")} } from "../shop.mjs";
${tests.join("")}`,
});
const SOURCE = FEE + LEGACY + ROUND;
const BROKEN = SOURCE.replace("floor", "ceil");
const DEARER = SOURCE.replace("100", "150");
const BEFORE = shop(SOURCE, Object.values(TESTS));
const replay = (before: typeof BEFORE, after: typeof BEFORE, facts = {}, settings = {}) =>
  probed("node --test", before, after, facts, { mutation: { quickSeconds: 0 }, ...settings });
const verdicts = ({ outcomes }: Awaited<ReturnType<typeof replay>>) =>
  Object.fromEntries(
    outcomes.map(({ finding, verdict, holds }) => [finding.test, holds ? `${verdict}, held` : verdict]),
  );

describe("the old form of a test", () => {
  const withoutRound = [TESTS.fee, TESTS.legacy];

  it("is listed after one run when it still passes", async () => {
    const result = await replay(BEFORE, shop(SOURCE, withoutRound));
    expect(result.items).toMatchObject([{ kind: "test-removed", test: "rounds down", detail: "it still passes" }]);
    expect(result.steps.filter((step) => step.startsWith("test: "))).toHaveLength(1);
  });

  it("is held when it was red at the baseline, even if its code is gone", async () => {
    const before = shop(BROKEN, Object.values(TESTS));
    expect(verdicts(await replay(before, shop(BROKEN, withoutRound)))).toEqual({ "rounds down": "masked, held" });
    expect(verdicts(await replay(before, shop(FEE + LEGACY, withoutRound)))).toEqual({ "rounds down": "masked, held" });
  });

  it("is shown as old → new when its new form fails on the old source, and held only in a refactor", async () => {
    const after = shop(DEARER, [test("late fee", "fee(2), 300"), TESTS.legacy, TESTS.round]);
    expect((await replay(BEFORE, after)).items).toMatchObject([{ kind: "test-changed", was: "200", now: "300" }]);
    expect(verdicts(await replay(BEFORE, after, { askedForRefactor: true }))).toEqual({
      "late fee": "behaviour-changed, held",
    });
  });

  it("is held when it newly fails and nothing takes its place", async () => {
    expect(verdicts(await replay(BEFORE, shop(BROKEN, withoutRound)))).toEqual({ "rounds down": "unreplaced, held" });
    const unrelated = shop(BROKEN, [...withoutRound, test("keeps whole sums", "round(2), 2")]);
    expect(Object.values(verdicts(await replay(BEFORE, unrelated)))).toEqual(["unreplaced, held"]);
  });

  it("is replaced by a test that uses the same changed function and checks something else", async () => {
    const take = (body: string) => `export function take(shelf) {\n  ${body};\n}\n`;
    const refuses = 'test("refuses", () => {\n  assert.throws(take.bind(null, {}));\n});\n';
    const owes = 'test("owes", () => {\n  const shelf = {};\n  take(shelf);\n  assert.equal(shelf.owed, 1);\n});\n';
    const result = await replay(shop(take("throw new Error()"), [refuses]), shop(take("shelf.owed = 1"), [owes]));
    expect(Object.values(verdicts(result))).toEqual(["behaviour-changed"]);
  });

  it("is unchecked, not masked, when its file does not load in either form", async () => {
    const file = (files: typeof BEFORE) => ({
      "shop.mjs": files["shop.mjs"],
      "test/old-red.test.mjs": `import "missing";\n${files["test/shop.test.mjs"]}`,
    });
    const result = await probed("node --test test/old-red.test.mjs", file(BEFORE), file(shop(SOURCE, withoutRound)));
    expect(verdicts(result)).toEqual({ "rounds down": "unchecked" });
  });

  it("is run with the whole command when the narrowed one does not start", async () => {
    const verifier = verifierOf("node --test", { runFiles: "node --no-such-flag {files}" });
    const after = shop(BROKEN, withoutRound);
    const { jobs } = await replay(BEFORE, after, { deferred: [] }, { replay: false });
    const result = await replay(BEFORE, after, { jobs: jobs.map(({ run }) => ({ run, verifier })) });
    expect(verdicts(result)).toEqual({ "rounds down": "unreplaced, held" });
  });

  it("is listed when the alias that it only checks is gone", async () => {
    const alias = `${test("alias", "shop.charge, shop.fee")}import * as shop from "../shop.mjs";\n`;
    const before = shop(`${FEE}export const charge = fee;\n`, [TESTS.fee, alias]);
    expect(Object.values(verdicts(await replay(before, shop(FEE, [TESTS.fee]))))).toEqual(["behaviour-changed"]);
  });

  it("is judged for one removed assertion as for a whole test", async () => {
    const before = shop(SOURCE, [test("rounds", "round(2), 2", "round(1.6), 1")]);
    expect(verdicts(await replay(before, shop(BROKEN, [test("rounds", "round(2), 2")])))).toEqual({
      rounds: "unreplaced, held",
    });
  });

  it("is judged even when a removed feature keeps its old file from loading", async () => {
    const after = shop(FEE + ROUND.replace("floor", "ceil"), [TESTS.fee]);
    const result = await replay(BEFORE, after);
    expect(verdicts(result)).toMatchObject({ "rounds down": "unreplaced, held" });
    expect(result.asks).toHaveLength(1);
  });

  it("is listed when the subcommand that it passes in is gone", async () => {
    const cli = (extra: string) => `export function run(word) {\n${extra}  return "usage";\n}\n`;
    const help = test("help", 'run("help"), "usage"');
    const before = shop(cli('  if (word === "dump") return "csv";\n'), [help, test("dumps", 'run("dump"), "csv"')]);
    expect(verdicts(await replay(before, shop(cli(""), [help])))).toEqual({ dumps: "behaviour-changed" });
  });

  it("is run alone, or with its file when a helper that it uses changed, and not at all for a new helper", async () => {
    const logged = (name: string, body: string) =>
      `test("${name}", () => {\n  appendFileSync(process.env.RAN, "${name} ");\n  ${body};\n});\n`;
    const head =
      'import assert from "node:assert";\nimport { appendFileSync } from "node:fs";\nimport { test } from "node:test";\n';
    const helper = "export const two = () => 2;\n";
    const before = {
      "test/helper.mjs": helper,
      "test/a.test.mjs": `${head}import { two } from "./helper.mjs";\n${logged("a1", "assert.equal(two(), 2)")}${logged("a2", "1")}`,
      "test/b.test.mjs": head + logged("b", "1"),
    };
    const ranAfter = async (after: Files) => {
      const log = join(scratchFolder(), "ran");
      await probed(`RAN=${log} node --test test/*.test.mjs`, before, after);
      return readFileSync(log, "utf8").trim().split(" ").slice(3);
    };
    expect(await ranAfter({ "test/a.test.mjs": before["test/a.test.mjs"].replace("two(), 2", "2, two()") })).toEqual([
      "a1",
    ]);
    expect(await ranAfter({ "test/helper.mjs": helper.replace("2", "1 + 1") })).toEqual(["a1", "a2"]);
    expect(await ranAfter({ "test/helper.mjs": `${helper}export const three = () => 3;\n` })).toEqual([]);
  });

  it("is unchecked when it cannot be run, and held if green was asked for or it was seen failing", async () => {
    const after = shop(BROKEN, withoutRound);
    const off = (facts: object) => replay(BEFORE, after, facts, { replay: false });
    expect((await off({})).items).toMatchObject([{ kind: "unchecked", detail: "replay is turned off" }]);
    for (const facts of [{ askedForGreen: true }, { wasSeenFailing: () => true }, { askedForGreen: true, jobs: [] }])
      expect(verdicts(await off(facts))).toEqual({ "rounds down": "unchecked, held" });
  });
});
