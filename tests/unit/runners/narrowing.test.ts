import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { verifierOf } from "../../../src/core/config/verifiers.ts";
import { narrowCommand } from "../../../src/runners/narrowing/narrow.ts";
import { perFileCommands } from "../../../src/runners/narrowing/per-file.ts";
import { planRun } from "../../../src/runners/plan.ts";
import { type Files, scratchFolder, writeFiles } from "../../support/project.ts";

const PY = "tests/test_a.py";
const JS = "test/a.test.js";
const GO = "cart/a_test.go";
const scripts = (all: Record<string, string>) => ({ "package.json": JSON.stringify({ scripts: all }) });

function rootWith(files: Files) {
  const root = scratchFolder();
  writeFiles(root, files);
  return root;
}
const narrow = (run: string, file: string, files: Files = {}, title?: string) =>
  narrowCommand(verifierOf(run), rootWith({ [file]: "", ...files }), {
    files: [file],
    tests: title ? [{ title, suites: [] }] : [],
  });

const JEST = `--coverage=false --runTestsByPath ${JS}`;

test.each<[string, string, string, Files?]>([
  ["pytest tests --junitxml reports/junit.xml", PY, `pytest --junitxml reports/junit.xml ${PY}`],
  ["uv run --frozen pytest -xvs -n4 -m 'not slow' tests/", PY, `uv run --frozen pytest -xvs -n4 -m 'not slow' ${PY}`],
  ["pytest tests --cov", PY, `pytest --cov --no-cov ${PY}`],
  ["pytest", PY, `pytest --no-cov ${PY}`, { "pyproject.toml": '[tool.pytest.ini_options]\naddopts = "--cov=shop"\n' }],
  ["cd api && pytest", `api/${PY}`, `cd api && pytest ${PY}`],
  [
    "node --test --test-reporter-destination out/a.xml test/",
    JS,
    `node --test --test-reporter-destination out/a.xml ${JS}`,
  ],
  ["jest --testPathIgnorePatterns e2e slow", JS, `jest --testPathIgnorePatterns e2e slow ${JEST}`],
  ["yarn jest", JS, `yarn jest ${JEST}`],
  ["npm test", JS, `npm test -- ${JEST}`, scripts({ test: 'tsc && NODE_OPTIONS="$NODE_OPTIONS --a" jest' })],
  ["npm test", JS, `npm test -- -- ${JEST}`, scripts({ test: "npm run unit", unit: "jest" })],
  ["pnpm -C web test", `web/${JS}`, `pnpm -C web test ${JEST}`, { "web/package.json": '{"scripts":{"test":"jest"}}' }],
  ["npm test", JS, `npm exec -c 'c8 -r lcov mocha ${JS}'`, scripts({ test: "c8 -r lcov mocha test/*.js" })],
  ["pytest && mypy .", PY, `pytest ${PY} && mypy .`],
  [
    "npm test",
    JS,
    `npm exec -c 'node --test ${JS} && npm run lint'`,
    scripts({ test: "node --test && npm run lint", lint: "eslint ." }),
  ],
  ["c8 --100 -- npm test", JS, `c8 --100 -- npm test -- ${JS}`, scripts({ test: "mocha" })],
  ["vitest run --coverage.enabled=false", JS, `vitest run --coverage.enabled=false ${JS}`],
  ["vitest --coverage run", JS, `vitest --coverage run --coverage.enabled=false ${JS}`],
  ["go test ./... -tags a", GO, "go test -tags a ./cart"],
])("%s for %s is %s", async (run, file, narrowed, files) => {
  expect(await narrow(run, file, files)).toBe(narrowed);
});

test.each<[string, string, string, Files?]>([
  ["a flag is unknown", "pytest tests --html report.html", PY],
  ["an unknown flag has its value attached", "pytest tests --html=report.html", PY],
  ["a flag lacks its value", "pytest tests --junitxml", PY],
  ["a word is a variable", "pytest $ARGS", PY],
  ["a word stands for several", "pytest {tests,more}", PY],
  ["a glob is a flag's value", "pytest --ignore tests/slow_*", PY],
  ["arguments come from a file", "pytest @args.txt", PY],
  ["a switch may own the next word", "jest --ci false", JS],
  ["the output is redirected", "pytest > out.txt", PY],
  ["a comment would swallow the files", "pytest # all", PY],
  ["a step follows", "pytest && coverage report", PY],
  ["another runner goes first", "jest && pytest", PY],
  ["a shell stands between", "sh -c pytest", PY],
  ["a wrapper changes the folder", "uv run --directory api pytest", PY],
  ["npm would take the flags", "npm exec jest", JS],
  ["the command leaves the file out", "pytest tests/unit", PY],
  ["the config leaves the file out", "pytest", PY, { "pytest.ini": `[pytest]\naddopts = --ignore=${PY}\n` }],
  ["mocha does not look so deep", "mocha", "test/slow/a.test.js"],
  ["pytest cannot be given the path", "pytest", "[id]/test_a.py"],
  ["node reads the path as a glob", "node --test", "app/[id]/a.test.js"],
  ["a flag follows node's operand", "node --test test --test-only", JS],
  ["the package is another module", "go test ./...", GO, { "cart/go.mod": "" }],
  ["the file needs a build tag", "go test ./...", GO, { [GO]: "//go:build slow\n" }],
  ["a later script needs the whole run", "npm test", JS, scripts({ test: "jest", posttest: "node check.js" })],
  ["it runs in other packages", "pnpm -r test", JS, scripts({ test: "jest" })],
  ["the script calls itself", "npm test", JS, scripts({ test: "npm test" })],
])("a command runs whole when %s", async (_, run, file, files) => {
  expect(await narrow(run, file, files)).toBeUndefined();
});

test.each([
  ["pytest", PY, "test_a[1-2]", `pytest -k test_a ${PY}`],
  ["pytest -k fast", PY, "test_a", `pytest -k fast ${PY}`],
  ["mocha", JS, "adds %i (a+b)", `mocha '--grep=(?:adds .* \\(a\\+b\\))\\s*$' ${JS}`],
  ["go test ./...", GO, "TestA", "go test '-run=^(?:TestA)$' ./cart"],
])("%s for %s and %s is %s", async (run, file, title, narrowed) => {
  expect(await narrow(run, file, {}, title)).toBe(narrowed);
});

test("in any order of words, a flag keeps its value and the test file is no flag's value", async () => {
  const root = rootWith({ [PY]: "" });
  const pairs = [
    "--junitxml out/a.xml",
    "--basetemp tests",
    "-c tests/pytest.ini",
    "--cov-report term",
    "--log-file a.log",
  ];
  const words = fc.shuffledSubarray([...pairs, "tests", "-q", "--cov", "--plugin-flag", "--"]);
  await fc.assert(
    fc.asyncProperty(words, async (chosen) => {
      const narrowed = await narrowCommand(verifierOf(["pytest", ...chosen].join(" ")), root, { files: [PY] });
      const isUnderstood = !chosen.some((word) => /^--(?:log-file|plugin-flag|$)/.test(word));
      expect(narrowed !== undefined).toBe(isUnderstood);
      if (!narrowed) return;
      for (const pair of pairs) expect(narrowed.includes(pair)).toBe(chosen.includes(pair));
      expect(narrowed.split(" ").at(-2)).not.toMatch(/^(?:--junitxml|--basetemp|-c|--cov|--cov-report)$/);
    }),
    { seed: 10, numRuns: 200 },
  );
});

describe("what is added to the environment", () => {
  const added = async (run: string, files: Files, env = {}) =>
    (await planRun({ verifier: verifierOf(run), root: rootWith(files), folder: "reports", env })).addedEnv;

  test("comes after the project's own words", async () => {
    expect((await added("jest", {}, { NODE_OPTIONS: "--mine" })).NODE_OPTIONS).toMatch(/^--mine --require /);
  });

  test.each<[string, string, Files]>([
    ["GOFLAGS", "make test", { Makefile: "GOFLAGS ?= -tags=a\ntest:\n\tgo test ./...\n" }],
    ["NODE_OPTIONS", "npm test", scripts({ test: "NODE_OPTIONS=${NODE_OPTIONS:---mine} jest" })],
    ["PYTEST_ADDOPTS", "pipenv run pytest", { ".env": "PYTEST_ADDOPTS=-m fast\n" }],
  ])("leaves %s unset where %s has a default for it", async (name, run, files) => {
    expect(await added(run, {})).toHaveProperty(name);
    expect(await added(run, files)).not.toHaveProperty(name);
  });
});

test.each<[string, string, string[] | undefined, Files?]>([
  [
    "npm run lint",
    "src/a.ts",
    ["eslint --max-warnings 0 src/a.ts"],
    scripts({ lint: "eslint . --fix -f json --max-warnings 0 && prettier -w ." }),
  ],
  ["eslint src", "docs/a.js", []],
  ["eslint . --ext .ts", "a.js", []],
  [
    "uv run ruff check --fix .",
    "a.py",
    ["uv run ruff check --no-fix --force-exclude --no-cache --output-format=concise a.py"],
  ],
  ["flake8", "legacy/a.py", [], { ".flake8": "[flake8]\nexclude = legacy\n" }],
  ["make lint", "a.rb", ["rubocop --force-exclusion --format=emacs a.rb"], { Makefile: "lint:\n\trubocop -A\n" }],
  [
    "biome check --write --unsafe",
    "-a.js",
    ["biome check --no-errors-on-unmatched --max-diagnostics=none --colors=off ./-a.js"],
  ],
  ["eslint . --new-flag a", "a.js", undefined],
  ["./lint", "a.js", undefined],
])("%s checks %s with %j", async (run, file, commands, files = {}) => {
  expect((await perFileCommands(verifierOf(run), rootWith(files), [file]))?.map(({ run }) => run)).toEqual(commands);
});
