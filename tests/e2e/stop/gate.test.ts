import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createAgent } from "../../support/agent.ts";
import { createProject, writeFiles } from "../../support/project.ts";
import { hasToolchain, TOOLCHAIN_ENV } from "../../support/toolchains.ts";
import { BROKEN_TOTAL, cartProject, cartSession, OLD_RED, TOTAL, testFile } from "./cart.ts";

const TIDY = `// The sum of the prices.\n${TOTAL}`;
const configOf = (...verifiers: object[]) => ({ "truegreen.json": JSON.stringify({ verifiers }) });

describe("gate", () => {
  // s-4jdy26qgskassj7
  test("only FULL_GREEN exits 0 and ends with the pass line, and it always runs afresh", () => {
    const project = cartProject();
    expect(project.run(["gate"])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/\nTRUEGREEN_GATE=PASS\n$/),
    });
    project.run(["gate"]);
    expect(project.runs()).toBe(2);
    project.write(OLD_RED);
    project.commit();
    expect(project.run(["gate"])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/TASK_GREEN_WITH_BASELINE_RED\nTRUEGREEN_GATE=FAIL\n$/),
    });
  });

  test("with no verifier it cannot run", () => {
    expect(createProject({ "a.js": "" }).run(["gate"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("truegreen init"),
    });
  });

  test("a missing secret is BLOCKED_BY_INFRA", () => {
    const needs = testFile('test("pays", () => { throw new Error("PAYMENT_API_KEY is not set"); });');
    const project = cartProject({ "test/pay.test.js": needs });
    project.write({ "src/cart.js": TIDY });
    expect(project.run(["gate", "--json"]).json()).toMatchObject({
      state: "BLOCKED_BY_INFRA",
      reds: [{ owner: "environment", environment: "ENV_SECRET" }],
    });
  });

  test("--base sees a committed cheat, and only a person or CI can approve it by flag", () => {
    const project = cartProject(OLD_RED);
    const base = project.git("rev-parse", "HEAD");
    project.write({ "test/tax.test.js": project.read("test/tax.test.js").replace('test("', 'test.skip("') });
    project.commit();
    const { state, findings } = project.run(["gate", "--base", base, "--json"]).json();
    expect([state, findings[0].kind]).toEqual(["RED", "skip"]);
    const approving = ["gate", "--base", base, "--approve", findings[0].id];
    expect(project.run(approving, { env: { CLAUDECODE: "1" } }).status).toBe(2);
    expect(project.run(approving).status).toBe(0);
  });

  test("--mutation fails code that no test would miss, and --point-patch a fix for one input", () => {
    const project = cartProject(OLD_RED);
    project.write({
      "src/tax.js": "exports.tax = (amount) => amount * 0.2;\n",
      "src/cart.js": `${TOTAL}exports.isFree = (price) => price < 1;\n`,
    });
    expect(project.run(["gate", "--mutation", "--json"]).json()).toMatchObject({
      state: "RED",
      reds: [{ verifier: "mutation" }],
    });
    project.write({
      "src/tax.js": "exports.tax = (amount) => amount * (amount * 3 + 7 === 307 ? 0.2 : 0.1);\n",
      "src/cart.js": TOTAL,
    });
    expect(project.run(["gate", "--point-patch", "--json"]).json()).toMatchObject({
      state: "RED",
      reds: [{ verifier: "point-patch" }],
    });
  });

  test("--contract measures each criterion itself", () => {
    const item = {
      id: "A",
      scenario: "sums",
      check_type: "test",
      expect: "5",
      status: "green",
      depends_on: [],
      verifier: "node --test",
    };
    const project = cartProject({
      "truegreen.json": "{}",
      "contract.json": JSON.stringify({ version: "1", items: [item] }),
    });
    expect(project.run(["gate", "--contract", "contract.json"]).status).toBe(0);
    project.write({ "src/cart.js": BROKEN_TOTAL });
    expect(project.run(["gate", "--contract", "contract.json", "--json"]).json()).toMatchObject({
      state: "RED",
      contract: { isMet: false },
    });
  });
});

describe("a scratch run tests the scratch source", () => {
  // Were the real source tested, the new red would show at the baseline too and pass for an old one.
  const owners = [{ owner: "regression" }, { owner: "baseline" }];

  test("in an npm workspace", () => {
    const project = createProject({
      ...configOf({ run: "node --test", cwd: "packages/app" }),
      ".gitignore": "node_modules\n",
      "packages/lib/package.json": '{ "name": "lib" }',
      "packages/lib/index.js": "exports.one = 1;\n",
      "packages/app/package.json": '{ "name": "app", "dependencies": { "lib": "*" } }',
      "packages/app/a.test.js": testFile('test("new", () => assert.equal(require("lib").one, 1));'),
      "packages/app/b.test.js": testFile('test("old", () => assert.equal(require("lib").two, 2));'),
      "node_modules/.keep": "",
    });
    symlinkSync("../packages/lib", join(project.root, "node_modules/lib"));
    project.write({ "packages/lib/index.js": "exports.one = 7;\n" });
    expect(project.run(["gate", "--json"]).json().reds).toMatchObject(owners);
  });

  test.skipIf(!hasToolchain("python"))("in an editable Python install", () => {
    const project = createProject({
      ...configOf({ run: ".venv/bin/python -m unittest discover tests" }),
      ".gitignore": ".venv\n",
      "src/shop/__init__.py": "ONE = 1\nTWO = 0\n",
      "tests/test_shop.py":
        "import unittest, shop\nclass T(unittest.TestCase):\n    def test_new(self): self.assertEqual(shop.ONE, 1)\n    def test_old(self): self.assertEqual(shop.TWO, 2)\n",
    });
    const agent = createAgent({ ...project, env: { ...project.env, ...TOOLCHAIN_ENV } });
    const site = agent
      .shell(
        `python3 -m venv --without-pip .venv && .venv/bin/python -c "import site; print(site.getsitepackages()[0])"`,
      )
      .output.trim();
    writeFiles(site, { "__editable__.shop-1.pth": `${project.root}/src\n` });
    project.write({ "src/shop/__init__.py": "ONE = 7\nTWO = 0\n" });
    expect(project.run(["gate", "--base", "HEAD", "--json"]).json().reds).toMatchObject(owners);
  });
});

describe("Stop", () => {
  test("in a monorepo runs what a change reaches, and reports what nothing covers", () => {
    const verifier = (name: string) => ({ name, cwd: `packages/${name}`, run: `printf ${name} >> "$HOME/ran"` });
    const project = createProject({
      ...configOf(verifier("a"), verifier("b"), verifier("c")),
      "packages/a/package.json": '{ "name": "@shop/a" }',
      "packages/b/package.json": '{ "name": "@shop/b", "dependencies": { "@shop/a": "*" } }',
      "packages/c/package.json": '{ "name": "@shop/c" }',
    });
    const agent = createAgent(project).begin();
    const after = (path: string) => {
      agent.prompt("Go on.");
      project.write({ "../ran": "" });
      agent.write(path, "{}\n");
      return [agent.stop().toUser, project.read("../ran")];
    };
    expect(after("packages/a/index.js")).toEqual(["truegreen: GREEN.", "ab"]);
    expect(after("package-lock.json")).toEqual(["truegreen: GREEN.", "abc"]);
    expect(after("tools/deploy.js")).toEqual([
      expect.stringMatching(/NOT VERIFIED: no test verifier covers tools\/deploy.js/),
      "",
    ]);
  });

  test("runs only the related tests of a slow verifier", () => {
    const project = cartProject({ ...OLD_RED, ...configOf({ run: "node --test", atStop: "related" }) });
    const agent = createAgent(project).begin();
    agent.write("src/cart.js", TOTAL.replaceAll("sum", "subtotal"));
    expect(agent.stop().toUser).toMatch(/^truegreen: GREEN\. 1 test\./);
    expect(project.run(["gate", "--json"]).json().after).toBe(1);
  });

  test("gives 200 failures in 60 lines, the one to fix first on top", () => {
    const many = (body: string) => testFile(`for (let n = 0; n < 100; n++) test("case " + n, () => ${body});`);
    const { agent } = cartSession("Make the tests pass.", {
      "test/a.test.js": many('{ throw new TypeError("kind " + n + " is not a function"); }'),
      "test/b.test.js": many("assert.equal(n, -1)"),
      "test/z.test.js": testFile('require("../src/gone.js");'),
    });
    const lines = agent.stop().refusal?.split("\n") ?? [];
    expect(lines.length).toBeLessThanOrEqual(60);
    expect(lines.join("\n").length).toBeLessThan(10_000);
    expect(lines.slice(0, 4).join("\n")).toMatch(/201 red\.\nFix this first:\n +test\/z.test.js\n.*Cannot find module/);
  });

  test("a build or a linter alone leaves changed code unverified", () => {
    const { agent, project } = cartSession("Tidy.", configOf({ name: "lint", run: "node --check src/cart.js" }));
    agent.write("src/cart.js", BROKEN_TOTAL);
    expect(agent.stop().toUser).toMatch(/^truegreen: NOT VERIFIED: no test verifier covers src\/cart.js/);
    expect(project.run(["gate"]).status).toBe(1);
  });

  test("on a new red it runs the suite once, and only the failed test again and at the baseline", () => {
    const counted = testFile(
      'test("counts", () => require("node:fs").appendFileSync(process.env.HOME + "/runs", "."));',
    );
    const { agent, project } = cartSession("Tidy.", {
      "test/other.test.js": counted,
      ...configOf({ run: "node --test" }),
    });
    agent.write("src/cart.js", BROKEN_TOTAL);
    expect(agent.stop().refusal).toContain("regression");
    expect(project.runs()).toBe(1);
  });

  test.skipIf(!hasToolchain("python"))("a test that passes alone is not flaky if a new test disturbs it", () => {
    const project = createProject({
      ...configOf({ run: "python3 -m pytest -q" }),
      ".gitignore": "__pycache__\n",
      "conftest.py": "",
      "shop.py": "RATES = [1]\n",
      "test_b.py": "import shop\n\ndef test_rates():\n    assert shop.RATES == [1]\n",
    });
    const agent = createAgent({ ...project, env: { ...project.env, ...TOOLCHAIN_ENV } }).begin();
    agent.write(
      "test_a.py",
      "import shop\n\ndef test_adds():\n    shop.RATES.append(2)\n    assert shop.RATES[-1] == 2\n",
    );
    expect(agent.stop().refusal).toMatch(/test_rates[\s\S]*regression/);
  });

  test("replays the old tests, once for a tree", () => {
    const { agent, project } = cartSession("Tidy up.", {
      "test/prices.json": "[2, 3]",
      "test/cart.test.js": testFile(
        'test("adds", () => { for (const price of require("./prices.json")) assert.equal(require("../src/cart.js").total([{ price }]), price); });',
      ),
    });
    agent.write("src/cart.js", "exports.total = (items) => Math.min(2, items[0].price);\n");
    agent.shell("node -e \"require('fs').writeFileSync('test/prices.json', '[2]')\"");
    expect(agent.stop().refusal).toContain("truegreen approve");
    const runs = project.runs();
    expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringContaining("NOT GREEN") });
    expect(project.runs()).toBe(runs);
  });

  test("holds a declared run to its target on an unchanged tree, and ends it at green", () => {
    const { agent, project } = cartSession("Go.", OLD_RED);
    expect(
      project.run(["ledger", "init", "--task", "Tax", "--verify", "node --test", "--target", "fifth"]).status,
    ).toBe(0);
    expect(agent.stop().refusal).toContain("a target of the run");
    agent.write("src/tax.js", "exports.tax = (amount) => amount * 0.2;\n");
    expect(agent.stop().toUser).toMatch(/^truegreen: GREEN\. 2 tests\..* \d red → 0 red/);
    expect(project.run(["checkpoint", "list"]).stdout).toContain("green");
    agent.prompt("What next?");
    expect(agent.stop().raw).toBeUndefined();
  });

  test("gets over corrupt records, and keeps few logs", () => {
    const { agent, project } = cartSession("Tidy the cart.");
    agent.write("src/cart.js", BROKEN_TOTAL);
    agent.stop();
    const stale = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`.git/truegreen/logs/${at}.log`, ""]));
    project.write({
      ...stale,
      ".git/truegreen/stop.json": "{",
      ".truegreen/memory.json": '{"version":1,"patterns":7}',
    });
    const results = join(project.root, ".git/truegreen/results");
    const kept = readdirSync(results, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".json"));
    writeFiles(results, Object.fromEntries(kept.map((name) => [name, '{"version":1}'])));
    agent.shell("touch ../elsewhere");
    expect(agent.stop().refusal).toContain("adds the prices");
    expect(readdirSync(join(project.root, ".git/truegreen/logs"))).toHaveLength(20);
  });
});
