import { describe, expect, test } from "vitest";
import { createProject } from "../../support/project.ts";
import { runSandboxed } from "../../support/sandbox.ts";
import { hasToolchain, TOOLCHAIN_ENV } from "../../support/toolchains.ts";
import { BROKEN_TOTAL, CART, OLD_RED, TOTAL } from "./cart.ts";

const PACKAGE = { "package.json": JSON.stringify({ scripts: { test: "node --test" } }) };
const cart = (files = {}) => createProject({ ...CART, ...PACKAGE, ...files });

test("it picks the tests of a file, and of the recent changes", () => {
  const project = cart(OLD_RED);
  const picked = { state: "FULL_GREEN", testFiles: ["test/cart.test.js"] };
  expect(project.run(["verify", "cart.js", "--json"], { cwd: "src" }).json()).toMatchObject(picked);
  expect(project.run(["verify", "src/tax.js"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Fix this first"),
  });
  project.write({ "src/cart.js": `// Tidied.\n${TOTAL}` });
  expect(project.run(["verify", "--json"]).json()).toMatchObject(picked);
});

test("it counts attempts, compares them, escalates after the last, and starts again after green", () => {
  const project = cart();
  const attempt = (...flags: string[]) => project.run(["verify", "src/cart.js", "--max-attempts", "2", ...flags]);
  project.write({ "src/cart.js": BROKEN_TOTAL });
  expect(attempt("--no-fix").stdout).not.toContain("Attempt");
  expect(attempt().stdout).toContain("Attempt 1 of 2");
  expect(attempt()).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/0 fixed, 0 new, 1 still red[\s\S]*ESCALATE: 2 attempts[\s\S]*2\. changed nothing/),
  });
  project.write({ "src/cart.js": TOTAL });
  expect(attempt()).toMatchObject({ status: 0, stdout: expect.stringContaining("1 fixed") });
  project.write({ "src/cart.js": BROKEN_TOTAL });
  expect(attempt().stdout).toContain("Attempt 1 of 2");
  expect(project.run(["stats", "--json"]).json().byStatus).toEqual({ STOPPED_NO_PROGRESS: 1, FULL_GREEN: 1 });
});

test("a failure that was seen before comes with what fixed it, and no secret is kept", () => {
  const project = cart();
  const secret = "hunter2-s3cr3t-value";
  const verify = () => project.run(["verify", "src/cart.js", "--verbose"], { env: { SHOP_API_TOKEN: secret } }).stdout;
  const broken = "exports.total = () => { throw new RangeError(`bad token ${process.env.SHOP_API_TOKEN}`); };\n";
  project.write({ "src/cart.js": broken });
  expect(verify()).toContain("bad token [redacted]");
  project.write({ "src/cart.js": "exports.total = (items) => items[0].price + items[1].price;\n" });
  verify();
  expect(project.run(["memory", "note", "It threw instead of adding."]).status).toBe(0);
  project.write({ "src/cart.js": broken });
  const again = verify();
  expect(again).toMatch(/Seen before: fixed by editing src\/cart.js:1 \(.*items\[0\].price.*Note: It threw/);
  expect(again + project.read(".truegreen/memory.json") + project.read(".truegreen/attempts.json")).not.toContain(
    secret,
  );
  expect(project.run(["memory", "--json"]).json()).toMatchObject({
    patterns: [{ times: 1 }],
    sessions: [{ redCounts: [1] }, { redCounts: [1, 0] }],
  });
  project.run(["memory", "clear"]);
  expect(verify()).not.toContain("Seen before");
});

test("a file with no test gets a stub that fails", () => {
  const project = cart({ "src/ship ping.js": "exports.cost = function cost() { return 1; };\n" });
  expect(project.run(["verify", "src/ship ping.js"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("--write-stub"),
  });
  expect(project.has("test/ship ping.test.js")).toBe(false);
  project.run(["verify", "src/ship ping.js", "--write-stub"]);
  expect(project.run(["verify", "src/ship ping.js"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Error: Write a test of"),
  });
});

describe("coverage", () => {
  const REPORTS = {
    "coverage/lcov.info": "SF:src/cart.js\r\nDA:1,1\r\nDA:2,1\r\nDA:3,4\r\nDA:4,0\r\nend_of_record\r\n",
    "coverage.xml": `<coverage><class filename="cart.js"><methods><line number="1" hits="1"/></methods><lines>${[1, 1, 1, 0].map((hits, at) => `<line hits="${hits}" number="${at + 1}"/>`).join("")}</lines></class></coverage>`,
    "coverage.out": "mode: set\nsrc/cart.js:1.1,3.2 3 0\nsrc/cart.js:1.1,3.2 3 1\nsrc/cart.js:4.1,5.2 1 0\n",
  };

  test.each(Object.entries(REPORTS))("is read from %s, and only when this run wrote it", (name, report) => {
    const project = cart({ saved: report, [name]: report });
    const verify = (command: string, ...flags: string[]) =>
      project.run(["verify", "--test-command", command, "--coverage", ...flags]);
    expect(verify("true")).toMatchObject({ status: 2, stderr: expect.stringContaining("wrote no coverage report") });
    expect(verify(`cp saved ${name}`)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/75%, below the target of 80%\.\n +src\/cart.js .*not run: 4/),
    });
    expect(verify(`cp saved ${name}`, "75").status).toBe(0);
  });

  test("is asked of node:test", () => {
    const project = cart({ "src/cart.js": `${TOTAL}exports.unused = () => {\n  const one = 1;\n  return one;\n};\n` });
    expect(project.run(["verify", "src/cart.js", "--coverage", "--json"]).json()).toMatchObject({
      state: "RED",
      coverage: { percent: 50, files: [{ total: 4, missedLines: [3, 4] }] },
    });
  });

  test.skipIf(!hasToolchain("go"))("is asked of go", () => {
    const project = createProject({
      "go.mod": "module example.com/shop\n\ngo 1.19\n",
      "cart/cart.go": "package cart\n\nfunc One() int { return 1 }\n\nfunc Two() int { return 2 }\n",
      "cart/cart_test.go":
        'package cart\n\nimport "testing"\n\nfunc TestOne(t *testing.T) {\n\tif One() != 1 {\n\t\tt.Fail()\n\t}\n}\n',
    });
    const { coverage } = project.run(["verify", "cart/cart.go", "--coverage", "--json"], { env: TOOLCHAIN_ENV }).json();
    expect(coverage).toMatchObject({ percent: 50, files: [{ path: "cart/cart.go", missedLines: [5] }] });
  });
});

test("verify and gate work where the git directory is read-only", () => {
  const project = cart({ ...OLD_RED, "truegreen.json": '{ "verifiers": [{ "run": "npm test" }] }' });
  project.write({ "src/cart.js": `// Tidied.\n${TOTAL}` });
  expect(runSandboxed(project, ["verify"]).status).toBe(0);
  expect(runSandboxed(project, ["gate", "--json"]).json().state).toBe("TASK_GREEN_WITH_BASELINE_RED");
});

test.each([
  [["nope.js"], "There is no file nope.js"],
  [["--test-command", " "], "--test-command is empty"],
  [["--coverage", "120"], "from 0 to 100"],
  [["--max-attempts", "0"], "at least 1"],
])("bad input %j is named", (args, message) => {
  expect(cart().run(["verify", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
