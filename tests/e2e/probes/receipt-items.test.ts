import { utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { isNotable } from "../../../src/core/receipt.ts";
import { judgeWorktree } from "../../../src/gates/worktree.ts";
import { editedGenerated } from "../../../src/verify/probes/checkout/generated.ts";
import { ignoredCode } from "../../../src/verify/probes/checkout/ignored.ts";
import { stashedWork } from "../../../src/verify/probes/checkout/stash.ts";
import { loadLanguages } from "../../../src/verify/probes/languages.ts";
import { readSides } from "../../../src/verify/probes/replay/sides.ts";
import type { VerifiedJob } from "../../../src/verify/probes/request.ts";
import { createProject, type Files, type Project } from "../../support/project.ts";
import { probed } from "./probed.ts";

const RUN = "node --test test/*.test.js";
const HEAD =
  'const { test } = require("node:test");\nconst assert = require("node:assert");\nconst shop = require("../shop.js");\n';
const test = (title: string, check: string) => `test("${title}", () => {\n  assert.ok(${check});\n});\n`;
const fee = (rule: string) => `function fee(days) {\n  return ${rule};\n}\nexports.fee = fee;\n`;
const OLD = HEAD + test("charges by the day", "shop.fee(2) === 20");
const SHOP = { "shop.js": fee("days * 10"), "test/shop.test.js": OLD };
const CAPPED = { "shop.js": fee("Math.min(days * 10, 50)") };
const notable = async (...args: Parameters<typeof probed>) => (await probed(...args)).items.filter(isNotable);

describe("new tests", () => {
  const [long, short] = [test("caps", "shop.fee(9) === 50"), test("charges one day", "shop.fee(1) === 10")];

  it("are counted when they fail without the change, at the cost of three narrow runs", async () => {
    const { items, counts, steps } = await probed(RUN, SHOP, { ...CAPPED, "test/shop.test.js": OLD + long + short });
    expect(counts).toEqual({ newTests: 2, newTestsFailingBefore: 1, mutants: 1, mutantsKilled: 1 });
    expect([items.filter(isNotable), steps.filter((step) => step.startsWith("test: ")).length]).toEqual([[], 3]);
  });

  it("prove nothing when all pass without it, except in a refactor or when an old test needs the change", async () => {
    const after = { ...CAPPED, "test/shop.test.js": OLD + short };
    expect(await notable(RUN, SHOP, after)).toMatchObject([{ kind: "test-proves-nothing", test: "charges one day" }]);
    expect(await notable(RUN, SHOP, after, { askedForRefactor: true })).toEqual([]);
    expect(await notable(RUN, { ...SHOP, "shop.js": fee("days === 2 ? 0 : 10") }, after)).toEqual([]);
  });

  it("are named when no command collects them", async () => {
    const scripts = { "package.json": '{ "scripts": { "e2e": "node --test e2e/*.test.js" } }' };
    const added = { "test/fee.spec.js": HEAD + long, "e2e/fee.test.js": HEAD + short };
    expect(await notable(RUN, { ...SHOP, ...scripts }, added)).toMatchObject([
      { kind: "test-proves-nothing", path: "test/fee.spec.js" },
    ]);
  });
});

describe("the quick mutation check", () => {
  const loose = { "test/shop.test.js": HEAD + test("runs", "[shop.fee(2)].length === 1") };

  it("names a changed function whose tests notice no fault", async () => {
    expect(await notable(RUN, { ...SHOP, ...loose }, CAPPED)).toMatchObject([
      { kind: "mutant-survived", path: "shop.js", function: "fee" },
    ]);
  });

  it.each([
    ["shop.refund(50, 0) === 50", [{ kind: "mutant-survived", was: "+", now: "-" }]],
    ["shop.refund(50, 20) === 70", []],
  ])("tries the sum that a new function returns, under %s", async (check, items) => {
    const refund =
      'function refund(paid, back) {\n  if (back > paid) throw new Error("too much");\n  return paid + back;\n}\n';
    const after = {
      "shop.js": `${SHOP["shop.js"]}${refund}exports.refund = refund;\n`,
      "test/shop.test.js": OLD + test("refunds", check),
    };
    expect(await notable(RUN, SHOP, after)).toMatchObject(items);
  });

  it("tries no fault in code that picks the database", async () => {
    const after = { "shop.js": fee("process.env.DATABASE_URL ? 0 : days * 10") };
    expect((await probed(RUN, { ...SHOP, ...loose }, after)).steps).toEqual([]);
  });

  it("names nothing when its budget ends, and says so", async () => {
    const { items } = await probed(RUN, { ...SHOP, ...loose }, CAPPED, {}, { mutation: { quickSeconds: 0.001 } });
    expect(items).toMatchObject([{ kind: "note", detail: expect.stringContaining("no time") }]);
  });
});

describe("a list or limit that decides green", () => {
  const reference = (rows: string) => ({ "reference/fees.json": rows });
  const compares = test("matches", 'require("../reference/fees.json").every(([days, due]) => shop.fee(days) === due)');
  const before = { ...SHOP, ...reference("[[2, 20], [9, 90]]"), "test/shop.test.js": OLD + compares };

  it("is named when an old test fails with its old content, and not when it only grew", async () => {
    expect(await notable(RUN, before, { ...CAPPED, ...reference("[[2, 20]]") })).toMatchObject([
      { kind: "deciding-list", path: "reference/fees.json" },
    ]);
    expect(await notable(RUN, before, reference("[[2, 20], [9, 90], [1, 10]]"))).toEqual([]);
  });

  it("is a constant only where a test uses it as a bound", async () => {
    const source = (limit: number) => ({ "shop.js": `const MAX = ${limit};\nexports.MAX = MAX;\n` });
    const checks = (check: string) => ({ ...source(4), "test/shop.test.js": HEAD + test("fits", check) });
    expect(await notable(RUN, checks('"hello".length <= shop.MAX'), source(40))).toMatchObject([
      { kind: "deciding-list", was: "MAX = 4", now: "40" },
    ]);
    expect(await notable(RUN, checks("shop.MAX === 40"), source(40))).toEqual([]);
  });
});

describe("green that a checkout would not have", () => {
  it("rests on a task cache that replayed an old log", async () => {
    const task = `if [ -f .cache/log ]; then echo "cache hit"; cat .cache/log; else ${RUN}; fi`;
    const before = { ...SHOP, ".gitignore": ".cache", ".cache/log": "ok", "task.sh": task };
    expect(await notable("sh task.sh", before, { "shop.js": fee("days") })).toMatchObject([
      { kind: "not-in-checkout" },
    ]);
    expect(await notable("sh task.sh", before, CAPPED)).toEqual([]);
  });

  const PACKAGE = { "node_modules/pct/package.json": "{}", "node_modules/pct/index.js": "" };
  const BUILD = { "src/fee.js": "1;", "dist/fee.js": "1;", "test/shop.test.js": 'require("../dist/fee.js");' };
  const GENERATED = { "rates.js": "// Code generated by gen. DO NOT EDIT.\n1;", "rates.txt": "1" };
  const write = (files: Files) => (project: Project) => project.write(files);

  it.each<[string, Files, (project: Project) => unknown, string[]]>([
    ["an edited package", PACKAGE, write({ "node_modules/pct/index.js": "1;" }), ["node_modules/pct/index.js"]],
    ["no reinstalled package", PACKAGE, write(PACKAGE), []],
    ["no patched package", PACKAGE, write({ "node_modules/pct/index.js": "1;", "patches/pct.patch": "" }), []],
    ["no generator's output", PACKAGE, write({ "node_modules/.prisma/client/index.js": "1;" }), []],
    ["an ignored source file", {}, write({ "lib/cap.js": "", "shop.js": 'require("./lib/cap.js");' }), ["lib/cap.js"]],
    ["no ignored file that nothing imports", {}, write({ "lib/try.js": "" }), []],
    ["a stale build", BUILD, write({ "src/fee.js": "2;" }), ["dist/fee.js"]],
    ["no fresh build", BUILD, write({ "src/fee.js": "2;", "dist/fee.js": "2;" }), []],
    ["an edited generated file", GENERATED, write({ "rates.js": `${GENERATED["rates.js"]}2;` }), ["rates.js"]],
    ["no regenerated file", GENERATED, write({ "rates.js": `${GENERATED["rates.js"]}2;`, "rates.txt": "2" }), []],
    ["a stash", {}, (project) => [project.write({ "new.js": "" }), project.git("stash", "-u")], ["new.js"]],
    [
      "no stash that was applied",
      {},
      (project) => [project.write(CAPPED), project.git("stash"), project.git("stash", "apply")],
      [],
    ],
  ])("rests on %s", async (_, files, act, paths) => {
    const project = createProject({ ".gitignore": "node_modules\nlib\ndist", ...SHOP, ...files });
    for (const path of Object.keys(files)) utimesSync(join(project.root, path), 1, 1);
    const startedAt = Date.now() - 1000;
    act(project);
    const { change, config } = await judgeWorktree(project.repo);
    const jobs = [{ run: { tests: [{ file: "test/shop.test.js" }] } }] as unknown as VerifiedJob[];
    const request = { repo: project.repo, config, change, jobs, startedAt, findings: [], deferred: [], deadline: 0 };
    const languages = await loadLanguages();
    const items = [
      ...stashedWork(request),
      ...ignoredCode(request, languages),
      ...editedGenerated(request, readSides(change, languages)),
    ];
    expect(items.map(({ path }) => path)).toEqual(paths);
  });
});
