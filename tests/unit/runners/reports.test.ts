import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseConfig } from "../../../src/core/config/load.ts";
import { verifierOf } from "../../../src/core/config/verifiers.ts";
import { planRun } from "../../../src/runners/plan.ts";
import { readJestJson } from "../../../src/runners/reports/jest-json.ts";
import { readJunit } from "../../../src/runners/reports/junit.ts";
import { readProfile } from "../../../src/verify/coverage/formats.ts";
import { readPlannedRun } from "../../../src/verify/run/read-run.ts";
import { runVerifier } from "../../../src/verify/run/run-verifier.ts";
import { redactSecrets } from "../../../src/verify/run/secrets.ts";
import { essenceOf, steadyText } from "../../../src/verify/triage/error-text.ts";
import { failuresOf } from "../../../src/verify/triage/failures.ts";
import { scratchFolder, writeFiles } from "../../support/project.ts";
import { OUTPUTS } from "./outputs.ts";

const config = parseConfig("{}");

async function read(root: string, output: string, exitCode = 1) {
  const verifier = verifierOf("./check");
  const result = { exitCode, output, timedOut: false, durationMs: 0, isOutputCut: false };
  const plan = await planRun({ verifier, root, folder: root, env: {} });
  const run = await readPlannedRun(plan, { result, startedAt: Number.POSITIVE_INFINITY, isAtDeadline: false, env: {} });
  return { run, failures: failuresOf(run, verifier, root) };
}

test.each(Object.entries(OUTPUTS))(
  "the output of %s is read, with colours and CRLF too, behind || true",
  async (runner, output) => {
    const root = scratchFolder();
    writeFiles(root, {
      plain: output,
      dressed: runner === "junit" ? output : output.replace(/^(.+)$/gm, "\u001b[31m$1\u001b[0m\r"),
    });
    for (const file of ["plain", "dressed"]) {
      const run = await runVerifier(verifierOf(`cat ${file}`), { root, config });
      expect(run).toMatchObject({
        fault: "hidden-failures",
        runners: [runner],
        counts: { passed: 1, failed: 1, skipped: 1 },
        hasUnnamedFailure: false,
      });
      expect(run.tests.filter(({ status }) => status === "failed")).toMatchObject([
        { title: "fails", message: expect.stringContaining("2") },
      ]);
    }
  },
);

test("Maven's reports are found, an old one is not believed, and the Java line is named", async () => {
  const root = scratchFolder();
  writeFiles(root, { saved: OUTPUTS.junit, "src/main/java/shop/Cart.java": "" });
  const verifier = verifierOf(
    "mkdir -p a/target/surefire-reports; cp saved a/target/surefire-reports/TEST-Cart.xml; ./mvnw test",
  );
  const failures = failuresOf(await runVerifier(verifier, { root, config }), verifier, root);
  expect(failures).toMatchObject([{ title: "fails", place: { path: "src/main/java/shop/Cart.java", line: 3 } }]);
  await new Promise((done) => setTimeout(done, 50));
  expect(await runVerifier(verifierOf("./mvnw test; true"), { root, config })).toMatchObject({
    isGreen: true,
    tests: [],
  });
});

test("a failed module never hides the modules after it", async () => {
  const root = scratchFolder();
  const summary = (last) => `[INFO] cart ...... FAILURE [  1.2 s]\n[INFO] tax ....... ${last}\n`;
  const runs = [await read(root, summary("SKIPPED")), await read(root, summary("SUCCESS [  0.3 s]"))];
  expect(runs.map(({ run }) => Boolean(run.isCutShort))).toEqual([true, false]);
  const plan = await planRun({ verifier: verifierOf("./gradlew test"), root, folder: root, env: {} });
  expect(plan.command).toContain("--continue");
});

describe("triage", () => {
  test.each([
    ["TypeError: Cannot read properties of undefined (reading 'id')", "null-access", "TypeError"],
    ["java.lang.NullPointerException: cart is null", "null-access", "NullPointerException"],
    ["TypeError: total is not a function", "type", "TypeError"],
    ["ImportError: cannot import name 'total' from 'cart'", "import", "ImportError"],
    ["SyntaxError: Unexpected token ')'", "syntax", "SyntaxError"],
    ["Error: Test timed out in 5000ms.", "time-out", "Error"],
    ["AssertionError: expected 'TypeError' to be 'timed out'", "logic", "AssertionError"],
  ])("%s is a fault of %s", async (text, cause, errorType) => {
    expect((await read(scratchFolder(), `starting\n${text}\n`)).failures).toMatchObject([
      { cause, errorType, message: text },
    ]);
  });

  test.each([
    ["Error: Cannot find module '../lib/gone.js'", "ENV_IMPORT"],
    ["ERROR: file or directory not found: tests/", "ENV_WORKDIR"],
    ["sh: 1: python3.13: not found", "ENV_RUNTIME"],
    ["ModuleNotFoundError: No module named 'requests'", "ENV_DEPENDENCY"],
    ["Error: EACCES: permission denied, open '/var/data'", "ENV_PERMISSION"],
    ["Error: connect ECONNREFUSED 127.0.0.1:5432", "ENV_NETWORK"],
    [
      "[INFO] Scanning\n[ERROR] Plugin a:b:1 or one of its dependencies could not be resolved\n[ERROR] \n[ERROR] Re-run Maven using the -X switch",
      "ENV_DEPENDENCY",
    ],
    ["KeyError: 'STRIPE_API_KEY'", "ENV_SECRET"],
    [
      "TAP version 13\n# SyntaxError: missing )\n# Subtest: test/a.test.js\nnot ok 1 - test/a.test.js\n1..1",
      "ENV_TEST_SYNTAX",
    ],
    ["AssertionError: expected ECONNREFUSED", undefined],
  ])("%j looks like %s", async (text, environment) => {
    const root = scratchFolder();
    writeFiles(root, { "test/a.test.js": "" });
    expect((await read(root, text)).failures.map((failure) => failure.environment)).toEqual([environment]);
  });

  test("a build that cannot fetch fails in the same way, whichever package it names", async () => {
    const failure = (name: string) =>
      read(
        scratchFolder(),
        `go: downloading ${name} v1.0.0\ngo: ${name}@v1.0.0: Get "https://example.com/${name}": dial tcp: no such host\n`,
      ).then(({ failures }) => failures[0]);
    expect(await failure("a")).toMatchObject({ environment: "ENV_NETWORK", signature: (await failure("b")).signature });
  });

  test("a runner that dies in a package is the runtime's fault, unless the project's code is in the stack", async () => {
    const root = scratchFolder();
    writeFiles(root, { "setup.js": "" });
    const crash = (file: string, frame: string) =>
      read(
        root,
        ` RUN  v4.1.10 ${root}\nError: Failed to start a worker for ${file}.\n ❯ ${frame}:20:17\n\n Test Files  no tests\n      Tests  no tests\n     Errors  2 errors\n`,
      ).then(({ failures }) => failures[0]);
    const { signature } = await crash("b.test.js", "node_modules/dom/index.js");
    expect(await crash("a.test.js", "node_modules/dom/index.js")).toMatchObject({
      environment: "ENV_RUNTIME",
      signature,
    });
    expect((await crash("a.test.js", "node_modules/dom/index.js:1:1\n ❯ setup.js")).environment).toBeUndefined();
  });

  test("a failure reads the same in a copy, though it names the project's folder", async () => {
    const root = scratchFolder();
    expect((await read(root, `error: no package in (${root}), nor in ${root}-old\n`)).failures[0].message).toBe(
      `error: no package in (.), nor in ${root}-old`,
    );
  });

  test("a failure's signature leaves out lines, addresses and times, but not values", () => {
    const signature = (text: string) => steadyText(essenceOf(text).join("\n"));
    const failure = (line: number, value: number) =>
      `a_test.go:${line}: <Cart at 0x7f00${line}> took ${line}ms, got ${value}\n    at f (a.js:${line}:1)`;
    expect(signature(failure(10, 1))).toBe(signature(failure(22, 1)));
    expect(signature(failure(10, 1))).not.toBe(signature(failure(10, 2)));
  });
});

// s-ncykz5smxxngmnn
describe("secrets", () => {
  const filler = "a1B2".repeat(9);
  test.each([
    `key sk-ant-${filler}`,
    `ghp_${filler}`,
    `postgres://shop:${filler}@db/shop`,
    `Authorization: Bearer ${filler}`,
    `{"password": "${filler}"}`,
    `API_KEY=${filler}`,
  ])("%s is hidden", (text) => expect(redactSecrets(text, {})).not.toContain("a1B2"));
  test.each([
    "Unexpected token: punc",
    "expected token === undefined",
    "task-list-of-the-day-and-night failed",
    "Bearer authentication",
  ])("%s is kept", (text) => expect(redactSecrets(text, {})).toBe(text));
});

test("no mangled report crashes a reader, or turns a failing exit code green", async () => {
  const root = scratchFolder();
  const json =
    '{"testResults":[{"name":"a","status":"failed","assertionResults":[{"title":"t","ancestorTitles":[],"status":"failed"}]}]}';
  const node =
    "TAP version 13\n# Subtest: a\n    # Subtest: b\n    not ok 1 - b\n      ---\n      error: |-\n        x\n      ...\nnot ok 1 - a\nℹ tests 1\nℹ suites 0\n▶ a\n  ✖ b (1ms)\n✖ failing tests:\n✖ b (1ms)";
  const lines = [
    ...Object.values(OUTPUTS),
    json,
    node,
    "SF:a\nDA:1,0\nmode: set\n<coverage><class filename='a'><line number='1'/>",
  ].flatMap((text) => text.split("\n"));
  const line = fc.tuple(
    fc.constantFrom(...lines),
    fc.nat(200),
    fc.oneof(
      fc.constant(""),
      fc.string({ unit: "binary", maxLength: 6 }),
      fc.constantFrom("\0", "__proto__", "&#1114112;", "x".repeat(5000)),
    ),
  );
  const mangled = fc
    .array(line, { maxLength: 60, size: "max" })
    .map((all) => all.map(([text, at, noise]) => text.slice(0, at) + noise + text.slice(at)).join("\n"));
  await fc.assert(
    fc.asyncProperty(mangled, async (text) => {
      const { run, failures } = await read(root, text);
      expect([run.isGreen, failures.length > 0]).toEqual([false, true]);
      for (const reader of [readJunit, readProfile, (report: string) => readJestJson("jest", report)])
        expect(() => reader(text)).not.toThrow();
    }),
    { seed: 4, numRuns: 300 },
  );
});
