import { expect, test } from "vitest";
import { verifierOf } from "../../../src/core/config/verifiers.ts";
import { narrowCommand } from "../../../src/runners/narrow.ts";
import { findVerifiers } from "../../../src/verify/detect/find.ts";
import { proposeVerifiers } from "../../../src/verify/detect/propose.ts";
import { createProject, type Files, scratchFolder, writeFiles } from "../../support/project.ts";

const scripts = (all: object, rest = {}) => JSON.stringify({ ...rest, scripts: all });
const found = (files: Files) => findVerifiers(createProject(files, { commit: false }).repo);

test.each<[Files, string[]]>([
  [
    { "package.json": scripts({ test: "vitest", lint: "eslint .", typecheck: "tsc", build: "vite build" }) },
    ["npm test", "npm run lint", "npm run typecheck", "npm run build"],
  ],
  [{ "package.json": `\uFEFF${scripts({ test: "jest --watch" })}` }, ["npm test -- --watch=false --watchAll=false"]],
  [{ "package.json": scripts({ test: 'echo "Error: no test specified" && exit 1', lint: "eslint --fix ." }) }, []],
  [
    {
      "package.json": scripts({ test: 'pnpm run "/^test:.*/"', "test:types": "tsc", "test:spec": "vitest run" }),
      "pnpm-lock.yaml": "",
    },
    ["pnpm run test:types", "pnpm run test:spec"],
  ],
  [
    {
      "package.json": scripts({ test: "run-s lint unit:*", lint: "eslint .", "unit:a": "jest a", "unit:b": "jest b" }),
    },
    ["npm run lint", "npm run unit:a", "npm run unit:b"],
  ],
  [
    { "package.json": scripts({ test: "npm run lint && npm run unit", lint: "eslint .", unit: "mocha" }) },
    ["npm run lint", "npm run unit"],
  ],
  [
    { "package.json": scripts({ test: "npm run generate && npm run unit", generate: "node g.js", unit: "mocha" }) },
    ["npm test"],
  ],
  [{ "package.json": scripts({ test: "jest" }), "pnpm-lock.yaml": "" }, ["pnpm test"]],
  [{ "package.json": scripts({ test: "jest" }, { packageManager: "yarn@4.0.0" }) }, ["yarn test"]],
  [{ "package.json": scripts({ test: "jest" }), "bun.lock": "" }, ["bun run test"]],
  [
    { "pyproject.toml": "[tool.mypy]\n", "uv.lock": "", "tests/test_a.py": "" },
    ["uv run python -m pytest", "uv run python -m mypy ."],
  ],
  [{ "pyproject.toml": "[tool.poetry]\n", "tests/test_a.py": "" }, ["poetry run python -m pytest"]],
  [{ "test_a.py": "", ".venv/bin/python": "" }, [".venv/bin/python -m pytest"]],
  [{ "go.mod": "module a", "a_test.go": "" }, ["go test ./..."]],
  [{ "Cargo.toml": "[workspace]", "crates/a/Cargo.toml": "" }, ["cargo test --workspace"]],
  [
    { Gemfile: "", "bin/rails": "", "test/a_test.rb": "", ".rubocop.yml": "" },
    ["bin/rails test", "bundle exec rubocop"],
  ],
  [{ Gemfile: "", "spec/a_spec.rb": "" }, ["bundle exec rspec"]],
  [{ "pom.xml": "<modules>", mvnw: "", "a/pom.xml": "" }, ["./mvnw -B test"]],
  [{ "pom.xml": "", "build.gradle": "" }, ["mvn -B test"]],
  [{ "settings.gradle.kts": "", "app/build.gradle.kts": "" }, ["gradle test --continue"]],
  [{ Makefile: "test: all\n\t./run\n", "tests/fixtures/a/package.json": scripts({ test: "jest" }) }, ["make test"]],
])("%j", (files, commands) => {
  expect(found(files).map(({ run }) => run)).toEqual(commands);
});

test("in a monorepo each package has its own, in place of the root's that only hands on", () => {
  const files = {
    "package.json": scripts({ test: "pnpm -r test", lint: "eslint ." }),
    "pnpm-workspace.yaml": "",
    "packages/web/package.json": scripts({ test: "vitest" }),
    "services/api/go.mod": "module api",
    "services/api/a_test.go": "",
  };
  expect(found(files)).toEqual([
    { name: "lint", run: "pnpm run lint" },
    { name: "packages/web:test", run: "pnpm test", cwd: "packages/web" },
    { name: "services/api:test", run: "go test ./...", cwd: "services/api" },
  ]);
});

test("timing marks a slow verifier for related tests at Stop", async () => {
  const { repo } = createProject({
    "package.json": scripts({ test: "node --test" }),
    "test/slow.test.js": "setTimeout(() => {}, 60_000);",
  });
  expect(await proposeVerifiers(repo, { time: true, slowSeconds: 0.3 })).toMatchObject([
    { entry: { run: "npm test", atStop: "related" } },
  ]);
});

test.each([
  ["npm test", "tests/a b.test.js", "npm test -- 'tests/a b.test.js'"],
  ["pytest -c tests/setup.cfg -q tests", "tests/test_a.py", "pytest -c tests/setup.cfg -q tests/test_a.py"],
  ["pytest tests", "e2e/test_a.py", undefined],
  ["go test -race ./...", "cart/a_test.go", "go test -race ./cart"],
  ["node --test", "-a.test.js", "node --test ./-a.test.js"],
  ["tsc && vitest", "tests/a.test.js", undefined],
  ["./check.sh", "tests/a.test.js", undefined],
])("%s for %s is %s", (run, file, narrowed) => {
  const root = scratchFolder();
  writeFiles(root, { "package.json": scripts({ test: "vitest run" }), "tests/setup.cfg": "" });
  expect(narrowCommand(verifierOf(run), root, [file])).toBe(narrowed);
});
