import { expect, test } from "vitest";
import { verifierOf } from "../../../src/core/config/verifiers.ts";
import { kindOf } from "../../../src/runners/invocations.ts";
import { findVerifiers } from "../../../src/verify/detect/detect.ts";
import { createProject, type Files } from "../../support/project.ts";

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
  [{ "package.json": scripts({ test: "eslint --fix . && CI=1 jest" }) }, ["CI=1 npx --no -- jest"]],
  [{ "package.json": scripts({ pretest: "prettier --write .", test: "node --test" }) }, ["node --test"]],
  [{ "package.json": scripts({ test: "eslint . && jest" }) }, ["npm test"]],
  [
    {
      "package.json": scripts({
        test: "npm run tsc && npm run lint && npm run unit",
        tsc: "tsc --noEmit",
        lint: "xo",
        unit: "ava",
      }),
    },
    ["npm run tsc", "npm run lint", "npm run unit"],
  ],
  [
    {
      "package.json": scripts({
        test: "npm run build && npm run format && npm run unit",
        build: "tsc",
        format: "xo --fix",
        unit: "mocha",
      }),
    },
    ["npm run build && npm run unit"],
  ],
  [
    {
      "package.json": scripts({ test: "npm test --workspaces" }),
      "docs/package.json": scripts({ test: "jest" }),
      "a/package.json": scripts({ test: "jest" }),
    },
    ["npm test", "npm test"],
  ],
  [{ "package.json": scripts({ test: "turbo run test" }), "a/package.json": scripts({ test: "jest" }) }, ["npm test"]],
  [{ "go.mod": "module a", "a_test.go": "", Makefile: "test:\n\tgo test ./...\n" }, ["go test ./..."]],
  [
    { "go.mod": "module a", "a_test.go": "", Makefile: "test:\n\tgo test ./...\n\tpytest e2e\n" },
    ["go test ./...", "make test"],
  ],
  [{ justfile: "test *args:\n  ./run\n" }, ["just test"]],
  [{ "pyproject.toml": "[tool.ruff]\n", "uv.lock": "" }, ["uv run python -m ruff check --no-fix"]],
])("%j", async (files, commands) => {
  expect((await found(files)).map(({ run }) => run).sort()).toEqual(commands.sort());
});

test("in a monorepo each package has its own, in place of the root's that only hands on", async () => {
  const files = {
    "package.json": scripts({ test: "pnpm -r test", lint: "eslint ." }),
    "pnpm-workspace.yaml": "",
    "packages/web/package.json": scripts({ test: "vitest" }),
    "services/api/go.mod": "module api",
    "services/api/a_test.go": "",
  };
  expect(await found(files)).toEqual([
    { name: "lint", run: "pnpm run lint" },
    { name: "packages/web:test", run: "pnpm test", cwd: "packages/web" },
    { name: "services/api:test", run: "go test ./...", cwd: "services/api" },
  ]);
});

test("a root script that runs tests itself and also calls its packages keeps every check", async () => {
  const files = {
    "package.json": scripts({
      test: "pnpm run -r prepare:dev && pnpm run test:types && pnpm run test:vitest run && pnpm run -r test && pnpm run build && pnpm test:dts",
      "test:vitest": "vitest --coverage",
      "test:types": "tsc --build",
      "test:dts": "pnpm run -r test:dts",
      build: "pnpm run -C packages/core build",
    }),
    "pnpm-lock.yaml": "",
    "packages/core/package.json": scripts({
      test: "pnpm run build && pnpm test:dts",
      build: "rollup -c",
      "test:dts": "tsc -p dts",
    }),
  };
  const prepare = "pnpm run -r prepare:dev";
  expect((await found(files)).map((entry) => `${kindOf(verifierOf(entry.run, entry))}: ${entry.run}`)).toEqual([
    `test: ${prepare} && pnpm run test:vitest run`,
    `types: ${prepare} && pnpm run test:types`,
    `types: ${prepare} && pnpm run build && pnpm test:dts`,
    "types: pnpm test",
    "build: pnpm run build",
  ]);
});
