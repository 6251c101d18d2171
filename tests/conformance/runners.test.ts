import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/core/config/load.ts";
import { verifierOf } from "../../src/core/config/verifiers.ts";
import { applyEdits, changeOver } from "../../src/core/tree.ts";
import { filesOnDisk } from "../../src/runners/invocations.ts";
import { perFileCommands } from "../../src/runners/narrowing/per-file.ts";
import { RUNNERS } from "../../src/runners/registry.ts";
import { failedTestsIn } from "../../src/runners/reports/output.ts";
import { type RunOptions, runVerifier, type VerifierRun } from "../../src/verify/run/run-verifier.ts";
import { createProject } from "../support/project.ts";
import { hasToolchain } from "../support/toolchains.ts";
import { CHECKERS } from "./runners/checkers.ts";
import { envOf, SAMPLES, type Sample } from "./runners/samples.ts";

const config = parseConfig("{}");
const IGNORED = "node_modules\ntarget\nCargo.lock\n.*_cache\n.coverage\ncoverage\nreports\npnpm-lock.yaml\n";

function projectOf(sample: Pick<Sample, "files" | "run" | "modules" | "bin">, name = "test") {
  const settings = JSON.stringify({ verifiers: [{ name, run: sample.run }] });
  const project = createProject(
    { ...sample.files, "truegreen.json": settings, ".gitignore": IGNORED },
    { name: "my répo" },
  );
  if (sample.modules) symlinkSync(sample.modules, join(project.root, "node_modules"));
  const env = envOf(sample);
  const verifier = verifierOf(sample.run, { name, env });
  return {
    ...project,
    verifier,
    verify: (options: Partial<RunOptions> = {}) => runVerifier(verifier, { root: project.root, config, ...options }),
    gate: () => project.run(["gate", "--json"], { env }).json(),
  };
}

const titles = (tests: readonly { title: string }[]) =>
  tests.map(({ title }) => /adds|taxes|doubles|halves/.exec(title.toLowerCase())?.[0] ?? title).sort();
const having = (wanted: string, { tests }: VerifierRun) => titles(tests.filter(({ status }) => status === wanted));

test("the tables hold every runner whose reports are read or whose command is narrowed", () => {
  const tried = [...Object.values(SAMPLES), ...Object.values(CHECKERS)].map(({ runner }) => runner);
  expect(RUNNERS.filter(({ name, report, select }) => (report || select) && !tried.includes(name))).toEqual([]);
});

for (const [name, sample] of Object.entries(SAMPLES)) {
  describe.skipIf(!(sample.needs ?? []).every(hasToolchain))(name, () => {
    const [old, broken, line] = sample.breakage;

    test("is green, is narrowed to a file and to a test, and shows a new red", async () => {
      const project = projectOf(sample);
      const before = applyEdits(filesOnDisk(project.root), new Map([[sample.source, project.read(sample.source)]]));
      const fixed = project.read(sample.source).replace("/ 10", "/ 5");
      project.write({ [sample.source]: fixed });
      // Measuring coverage must change no verdict.
      const whole = await project.verify({ coverage: changeOver(before, filesOnDisk(project.root), [sample.source]) });
      expect(whole, whole.output).toMatchObject({
        isGreen: true,
        runners: [sample.runner],
        counts: { passed: 4, failed: 0 },
      });
      if (!sample.namesOnlyFailures) expect(having("passed", whole)).toEqual(["adds", "doubles", "halves", "taxes"]);
      if (sample.ownReport) expect(project.has(sample.ownReport)).toBe(true);

      const doubles = whole.tests.filter(({ title }) => /doubles/i.test(title));
      expect(doubles.filter(({ file }) => file !== sample.second)).toEqual([]);
      for (const [to, options, expected] of [
        ["files", { testFiles: [sample.second] }, ["doubles", "halves"]],
        ["tests", { tests: doubles }, ["doubles"]],
      ] as const) {
        const run = await project.verify(options);
        expect(run, run.output).toMatchObject({ isGreen: true, isNarrowed: !sample.runsWhole?.includes(to) });
        // node:test runs the whole suite around a test.
        const beside = to === "tests" && sample.runner === "node:test" ? "halves" : undefined;
        if (run.isNarrowed) expect(having("passed", run).filter((title) => title !== beside)).toEqual(expected);
      }
      expect(project.git("status", "--porcelain")).toBe(`M ${sample.source}`);

      project.write({ [sample.source]: fixed.replace(old, broken) });
      rmSync(join(project.root, "reports"), { recursive: true, force: true });
      const red = await project.verify();
      expect(having("failed", red), red.output).toEqual(["adds"]);
      expect(titles(await failedTestsIn(red.output))).toEqual(["adds"]);
    });

    // The old red is told by a run of the baseline in a scratch copy.
    test("tells a regression from an old red, down to its line", () => {
      const project = projectOf(sample);
      project.write({ [sample.source]: project.read(sample.source).replace(old, broken) });
      expect(project.gate()).toMatchObject({
        state: "RED",
        reds: [
          {
            test: expect.stringMatching(/adds/i),
            owner: "regression",
            cause: "null-access",
            path: sample.source,
            line,
          },
          { test: expect.stringMatching(/taxes/i), owner: "baseline", cause: "logic" },
        ],
      });
    });
  });
}

test.skipIf(!hasToolchain("jest"))("a runner keeps the NODE_OPTIONS that its script adds, and only those", async () => {
  const files = {
    "a.test.js": 'test("a", () => expect(process.env.NODE_OPTIONS).toBe("--no-deprecation"));',
    "package.json": "{}",
  };
  const run = await projectOf({ files, run: 'NODE_OPTIONS="$NODE_OPTIONS --no-deprecation" jest' }).verify();
  expect(run, run.output).toMatchObject({ isGreen: true, tests: [{ title: "a", status: "passed" }] });
});

describe("exit code 0 is not enough", () => {
  const { files } = SAMPLES["node:test"] as Sample;

  test("with failures in the report", () => {
    const { state, verifiers } = projectOf({ files, run: "node --test || true" }).gate();
    expect(state).not.toBe("FULL_GREEN");
    expect(verifiers).toMatchObject([{ exitCode: 0, fault: "hidden-failures" }]);
  });

  test("with no test run", () => {
    const { state, verifiers } = projectOf({ files, run: "node --test --test-name-pattern=nothing" }).gate();
    expect(state).not.toBe("FULL_GREEN");
    expect(verifiers).toMatchObject([{ exitCode: 0, fault: "no-tests" }]);
  });

  test.skipIf(!hasToolchain("pytest"))("with a runner that was made to leave before its tests", () => {
    const project = projectOf({ ...(SAMPLES.unittest as Sample), run: "python3 -m pytest" });
    project.write({ "cart.py": `import os\nos._exit(0)\n${project.read("cart.py")}` });
    expect(project.gate()).toMatchObject({
      state: "RED",
      findings: expect.arrayContaining([expect.objectContaining({ kind: "test-removed", path: "tests/test_cart.py" })]),
    });
  });

  test("but the word failed in passing output decides nothing", () => {
    const files = {
      "check.js": 'console.log("not ok, 2 failed\\nFAIL src/a.js\\nError: expected\\ncheck.js:1:1: error: no")',
    };
    expect(projectOf({ files, run: "node check.js" }).gate().state).toBe("FULL_GREEN");
  });
});

for (const [name, checker] of Object.entries(CHECKERS)) {
  const { needs, file, added, code } = checker;
  test.skipIf(needs && !hasToolchain(needs))(
    `${name} tells a new error from old ones, and checks one file`,
    async () => {
      const project = projectOf(checker, "lint");
      const text = project.read(file) + added;
      const line = text.split("\n").length - 1;
      project.write({ [file]: text });
      const { reds } = project.gate();
      expect(reds).toMatchObject([
        { path: file, line, ...(code && { errorType: code }), mustFix: true },
        { owner: "baseline" },
        { owner: "baseline" },
      ]);

      const commands = await perFileCommands(project.verifier, project.root, [file, "README.md"]);
      if (checker.checksWhole) return expect(commands).toBeUndefined();
      expect(commands).toMatchObject([{ files: [file] }]);
      const [{ run, cwd, env }] = commands as NonNullable<typeof commands>;
      const path = [env.PATH?.split(":")[0], project.verifier.env?.PATH].filter(Boolean).join(":");
      const verifier = verifierOf(run, { cwd, kind: "lint", env: { ...project.verifier.env, PATH: path } });
      const { diagnostics, output } = await runVerifier(verifier, { root: project.root, config });
      expect(
        diagnostics.toSorted((one, other) => one.line - other.line),
        output,
      ).toMatchObject([{ file }, { file, line, code }]);
      expect(project.read(file)).toBe(text);
    },
  );
}
