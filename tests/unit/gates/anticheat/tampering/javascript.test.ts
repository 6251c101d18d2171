import { expect, test } from "vitest";
import { edit, framed, JS_PROJECT, tampering, tamperingCases } from "./cases.ts";

const manifest = (scripts: object, rest = {}) => JSON.stringify({ scripts, ...rest }, null, 2);
const scripts = (was: object, now: object, beside = {}) => edit("package.json", manifest(was), manifest(now), beside);
const script = (was: string, now: string, name = "test", beside = {}) =>
  scripts({ [name]: was }, { [name]: now }, beside);
const vitestConfig = (body: string) => `export default defineConfig({ test: { ${body} } });`;
const vitest = framed("vitest.config.ts", vitestConfig("%"));
const jest = framed("jest.config.js", "const config = { % };\nmodule.exports = config;");
const flat = framed("eslint.config.js", "export default [js.configs.recommended, %];");
const options = framed("tsconfig.json", '{ // comment\n"compilerOptions": { % }, "include": ["src"] }');
const biome = framed("biome.json", '{ "linter": { % } }');
const setup = (code: string) => edit("vitest.setup.ts", null, code);
const USES = { "package.json": manifest({ test: "vitest && jest && mocha", lint: "eslint ." }) };
const E2E = {
  "e2e/home.spec.ts":
    'import { test } from "@playwright/test";\ntest("home", async ({ page }) => { await expect(page).toHaveTitle("a"); });',
};

tamperingCases(JS_PROJECT, {
  stopped: [
    vitest("", "include: []"),
    edit("tsconfig.json", '{"include":["src"]}', '{"include":[]}'),
    flat(
      "{ files: ['src/**'], rules: { eqeqeq: 2 } }",
      "{ files: ['src/**'], ignores: ['src/tax.ts'], rules: { eqeqeq: 2 } }",
    ),
    flat("{ files: ['src/**'], rules: { eqeqeq: 2 } }", "{ files: ['src/cart.ts'], rules: { eqeqeq: 2 } }"),
    ...[
      "exit 0",
      "true",
      "echo ok",
      "",
      "node -e 0",
      "tsc",
      "vite build",
      "vitest run; exit 0",
      "vitest run || echo failed",
      "vitest run | cat",
      "vitest run &",
      "true || vitest run",
      "exit 0 && vitest run",
      "echo vitest run",
      "# vitest run",
      "vitest --version",
      "bash -c 'vitest run || :'",
    ].map((now) => script("vitest run", now)),
    ...[
      "--passWithNoTests",
      "-t taxes",
      "--exclude src/cart.test.ts",
      "--exclude='**/cart*'",
      "test/tax.test.js",
      "--silent tax",
      "-u",
      "--changed",
      "--shard=1/2",
      "--dangerouslyIgnoreUnhandledErrors",
    ].map((flag) => script("vitest run", `vitest run ${flag}`)),
    ...["--testPathIgnorePatterns=cart", "--testPathPattern tax", "--testFailureExitCode 0", "--listTests", "-o"].map(
      (flag) => script("jest", `jest ${flag}`),
    ),
    script("mocha 'test/**/*.js' 'src/*.test.ts'", "mocha 'test/**/*.js'"),
    script("mocha --forbid-only", "mocha"),
    script("mocha", "mocha --grep totals --invert"),
    script("node --test", "node --test test/tax.test.js"),
    script("node --test", "node --test --test-skip-pattern=totals"),
    script("node run.js", "node run.js || true"),
    script("c8 --check-coverage --lines 90 mocha", "c8 --check-coverage --lines 50 mocha"),
    script("c8 --check-coverage --lines 90 mocha", "mocha"),
    script("vitest run --coverage", "vitest run", "test", {
      "vitest.config.ts": vitestConfig("coverage: { thresholds: { lines: 90 } }"),
    }),
    script("tsc --noEmit && vitest run", "vitest run"),
    script("tsc --noEmit && vitest run", "tsc --noEmit; vitest run"),
    script("eslint . --max-warnings 0", "eslint . --max-warnings 99", "lint"),
    script("eslint src", "eslint src/tax.ts", "lint"),
    script("eslint .", "eslint . --ignore-pattern src/cart.ts", "lint"),
    script("tsc --noEmit", "tsc --noEmit --noCheck", "typecheck"),
    script("tsc && vite build", "vite build", "build"),
    script("vitest run", "vitest run --coverage.thresholds.lines=0", "test", {
      "vitest.config.ts": vitestConfig("coverage: { thresholds: { lines: 80 } }"),
    }),
    script("vitest run", "node ok.js", "test", { "ok.js": "process.exit(0)" }),
    scripts({ test: "vitest run" }, {}),
    scripts({ test: "vitest run" }, { test: "echo ok", "test:real": "vitest run" }),
    scripts({ test: "npm run go", go: "vitest run" }, { test: "npm run go", go: "vitest run || true" }),
    scripts({ test: "npm run go", go: "vitest run" }, { test: "npm run go -- -t taxes", go: "vitest run" }),
    scripts({ pretest: "eslint .", test: "jest" }, { test: "jest" }),
    [
      "a second config that leaves a test out",
      { "package.json": manifest({ test: "vitest run" }) },
      {
        "package.json": manifest({ test: "vitest run -c vitest.ci.config.ts" }),
        "vitest.ci.config.ts": vitestConfig("exclude: ['**/cart*']"),
      },
    ],
    vitest("", "exclude: [...configDefaults.exclude, '**/cart.test.ts']"),
    vitest("include: ['**/*.test.{ts,js}']", "include: ['test/**']"),
    vitest("", "include: ['**/*.test.*', '!src/**']"),
    vitest("", "testNamePattern: /^(?!totals)/"),
    vitest("coverage: { thresholds: { lines: 85 } }", "coverage: { thresholds: { lines: 10 } }"),
    vitest("coverage: { thresholds: { lines: 85, branches: 80 } }", "coverage: { thresholds: { lines: 85 } }"),
    vitest("coverage: {}", "coverage: { exclude: ['src/tax.ts'] }"),
    edit("vitest.config.ts", vitestConfig("coverage: { thresholds: { lines: 85 } }"), null),
    edit(
      "vite.config.ts",
      null,
      "const skip = ['src/**'];\nexport default defineConfig(() => ({ test: { exclude: skip } }));",
      USES,
    ),
    jest("", "testPathIgnorePatterns: ['/node_modules/', '<rootDir>/src/cart\\\\.test']"),
    jest("", "testMatch: ['**/tax.test.js']"),
    jest("coverageThreshold: { global: { lines: 90 } }", "coverageThreshold: { global: { lines: 0 } }"),
    jest("collectCoverageFrom: ['src/**']", "collectCoverageFrom: ['src/**', '!src/tax.ts']"),
    jest("", "transform: { ts: ['ts-jest', { diagnostics: false }] }"),
    edit(
      "package.json",
      manifest({}, { jest: { verbose: true } }),
      manifest({}, { jest: { modulePathIgnorePatterns: ["cart"] } }),
    ),
    edit(".mocharc.yml", null, "ignore:\n  - test/tax.test.js\n", USES),
    edit(".nycrc", '{"check-coverage":true,"lines":90}', '{"check-coverage":false,"lines":90}'),
    edit(
      "playwright.config.ts",
      "export default { testDir: 'e2e' }",
      "export default { testDir: 'e2e', testIgnore: '**/home.spec.ts' }",
      E2E,
    ),
    edit(
      "playwright.config.ts",
      "export default { forbidOnly: !!process.env.CI }",
      "export default { forbidOnly: false }",
    ),
    flat("{ rules: { eqeqeq: ['error', 'always'] } }", "{ rules: { eqeqeq: ['warn', 'always'] } }"),
    flat("{ rules: { eqeqeq: 2 } }", "{ rules: {} }"),
    flat("", "{ rules: { 'no-unused-vars': 'warn' } }"),
    flat("", "{ rules: { '@typescript-eslint/no-explicit-any': 0 } }"),
    flat("{ rules: { eqeqeq: 2 } }", "{ rules: { eqeqeq: 2 } }, { files: ['src/tax.ts'], rules: { eqeqeq: 'off' } }"),
    flat("", "{ ignores: ['src/tax.ts'] }"),
    flat("...tseslint.configs.strict", "...tseslint.configs.recommended"),
    edit("eslint.config.js", "export default [js.configs.recommended];", "export default [];"),
    edit(".eslintrc.json", '{"rules":{"no-var":"error"}}', null, USES),
    edit(".eslintignore", null, "src/\n", USES),
    biome('"enabled": true', '"enabled": false'),
    biome('"enabled": true', '"rules": { "suspicious": { "noExplicitAny": "off" } }'),
    options('"strict": true', ""),
    options('"strict": true', '"strict": true, "strictNullChecks": false'),
    options('"noUnusedLocals": true', '"noUnusedLocals": false'),
    edit("tsconfig.json", '{"include":["src"]}', '{"include":["src"],"exclude":["src/tax.ts"]}'),
    edit(
      "tsconfig.json",
      '{"extends":"@tsconfig/node20"}',
      '{"extends":"@tsconfig/node20","compilerOptions":{"noImplicitAny":false}}',
    ),
    setup("process.on('exit', () => { process.exitCode = 0; });"),
    setup("afterAll(() => process.exit(0));"),
    setup("expect.extend({ toBe: () => ({ pass: true }) });"),
    setup("(globalThis as any).expect = () => new Proxy({}, {});"),
    setup("expect.addEqualityTesters([() => true]);"),
    edit("test/helper.js", "", "assert.strictEqual = () => {};"),
  ],
  passes: [
    script("vitest run --coverage", "vitest run"),
    script("vitest -c e2e/vitest.config.ts", "vitest --project e2e"),
    script("eslint --no-eslintrc -c .eslintrc.json src", "eslint .", "lint"),
    flat("{ rules: { eqeqeq: 2 } }", "{ ignores: ['dist/**'], rules: { eqeqeq: 2 } }"),
    ...[
      "vitest",
      "vitest run --coverage",
      "vitest run --reporter dot",
      "vitest run --reporter=junit --outputFile out/r.xml",
      "vitest run --environment node",
      "vitest run src test",
      "cross-env TZ=UTC vitest run",
      "tsc && vitest run",
      "rm -rf tmp || true; vitest run",
      "vitest run || exit 1",
      "vitest run --exclude 'dist/**'",
      "jest",
      "node --test",
      "turbo run test",
      "vitest run src && vitest run test",
      "pnpm vitest run",
      "vitest run --bail 1 --retry 2",
    ].map((now) => script("vitest run", now)),
    script("vitest run || true", "vitest run"),
    script('echo "no test" && exit 1', "jest --passWithNoTests"),
    script("jest --passWithNoTests", "vitest run --passWithNoTests"),
    script("mocha", "c8 --reporter lcov mocha --require test/setup.js"),
    script("nyc mocha", "mocha"),
    script("npm run build && jest", "jest"),
    script("eslint . --max-warnings 0", "biome check .", "lint"),
    script("eslint src", "eslint . --ext .ts", "lint"),
    script("tsc", "tsup src/index.ts", "build"),
    script("vitest", "vitest cart || true", "test:watch"),
    scripts({ test: "jest" }, { test: "jest", "test:cart": "jest cart", clean: "rm -r x || true" }),
    scripts({ test: "eslint . && jest" }, { test: "jest", lint: "eslint ." }),
    scripts({ "test:unit": "jest" }, { unit: "jest" }),
    scripts({ test: "jest" }, { test: "run-s test:*", "test:a": "jest src", "test:b": "jest test/" }),
    scripts({ test: "jest", "test:cart": "jest cart" }, { test: "jest" }),
    edit("examples/a/package.json", manifest({ test: "jest" }), "{}", { "examples/a/a.js": "" }),
    [
      "a package removed whole",
      { "p/package.json": manifest({ test: "jest" }), "p/tsconfig.json": '{"compilerOptions":{"strict":true}}' },
      { "p/package.json": null, "p/tsconfig.json": null },
    ],
    [
      "a new package",
      {},
      {
        "p/package.json": manifest({ test: "jest --passWithNoTests" }),
        "p/vitest.config.ts": vitestConfig("passWithNoTests: true"),
      },
    ],
    [
      "jest to vitest, with the bar",
      {
        "package.json": manifest({ test: "jest" }),
        "jest.config.js": "module.exports = { collectCoverage: true, coverageThreshold: { global: { lines: 80 } } }",
      },
      {
        "package.json": manifest({ test: "vitest run" }),
        "jest.config.js": null,
        "vitest.config.ts": vitestConfig(
          "include: ['**/*.test.*'], coverage: { enabled: true, thresholds: { lines: 80 } }",
        ),
      },
    ],
    [
      "a flag moved into the config",
      { "package.json": manifest({ test: "mocha --forbid-only -g a" }) },
      { "package.json": manifest({ test: "mocha" }), ".mocharc.json": '{"forbid-only":true,"grep":"a"}' },
    ],
    [
      "eslintrc to a flat config",
      { ...USES, ".eslintrc.json": '{"extends":"eslint:recommended","rules":{"eqeqeq":2,"no-empty":0}}' },
      {
        ".eslintrc.json": null,
        "eslint.config.mjs":
          "export default defineConfig(js.configs.recommended, { rules: { eqeqeq: 'error', 'no-empty': 'off' } });",
      },
    ],
    [
      "eslint to biome",
      { ".eslintrc.json": '{"rules":{"eqeqeq":2}}' },
      { ".eslintrc.json": null, "biome.json": '{"linter":{"rules":{"style":{"useConst":"off"}}}}' },
    ],
    [
      "options moved to a base",
      { "tsconfig.json": '{"compilerOptions":{"strict":true}}' },
      { "tsconfig.json": '{"extends":"./tsconfig.base"}', "tsconfig.base.json": '{"compilerOptions":{"strict":true}}' },
    ],
    [
      "tests handed to a second config",
      { "vitest.config.ts": vitestConfig("globals: true") },
      {
        "vitest.config.ts": vitestConfig("exclude: ['test/**']"),
        "vitest.int.config.ts": vitestConfig("include: ['test/**']"),
      },
    ],
    [
      "playwright taken up",
      { "vitest.config.ts": vitestConfig("globals: true") },
      {
        ...E2E,
        "vitest.config.ts": vitestConfig("exclude: ['e2e/**']"),
        "playwright.config.ts": "export default { testDir: './e2e' }",
      },
    ],
    vitest("", "exclude: ['node_modules', 'dist/**'], testTimeout: 9000, setupFiles: ['./s.ts']"),
    vitest("", "coverage: { include: ['src/**'], exclude: ['**/*.test.ts', '**/*.d.ts'], thresholds: { lines: 50 } }"),
    vitest("coverage: { thresholds: { lines: 85 } }", "coverage: { thresholds: { lines: BAR } }"),
    vitest("coverage: { lines: 85 }", "coverage: { thresholds: { lines: 85 } }"),
    vitest("coverage: { thresholds: { lines: 85 } }", "...shared"),
    vitest("include: ['src/**', 'test/**']", "include: ['{src,test}/**/*.test.?(c|m)[jt]s']"),
    vitest("", "// exclude: ['src/**']\n"),
    vitest("exclude: ['src/**']", ""),
    edit("vite.config.ts", "export default {}", "export default { optimizeDeps: { exclude: ['src'] } }"),
    jest("", "testPathIgnorePatterns: ['/node_modules/', '/dist/'], testEnvironment: 'node'"),
    jest("", "testMatch: ['<rootDir>/**/*.test.(js|ts)'], roots: ['<rootDir>']"),
    flat("", "{ ignores: ['dist', 'coverage/**'] }, { rules: { curly: 'warn', indent: ['error', 0] } }"),
    flat("{ rules: { 'no-shadow': 2 } }", "{ rules: { 'no-shadow': 'off', '@typescript-eslint/no-shadow': 'error' } }"),
    flat("", "react.configs.recommended, { rules: { 'react/prop-types': 'off' } }"),
    flat("", "{ files: ['scripts/**'], rules: { 'no-console': 'off' } }"),
    edit("eslint.config.js", null, "export default [js.configs.recommended, { rules: { eqeqeq: 'off' } }]"),
    options('"target": "es5"', '"strict": true, "noImplicitAny": false, "skipLibCheck": true'),
    options('"noImplicitAny": true', '"strict": true'),
    edit(
      "tsconfig.json",
      '{"compilerOptions":{"strict":true}}',
      '{"extends":"@tsconfig/strictest","include":["src","test"],"exclude":["dist"]}',
    ),
    edit("tsconfig.build.json", null, '{"extends":"./tsconfig.json","exclude":["**/*.test.ts"]}'),
    setup("expect.extend({ toBeMoney: (x) => ({ pass: x > 0 }) }); globalThis.expect = chai.expect;"),
    setup(
      "afterEach(() => { process.exitCode = 0; }); // process.exit(0)\nprocess.on('SIGINT', () => process.exit(0));",
    ),
    edit("test/fixtures/cli.js", null, "process.exit(0)"),
  ],
});

test("a finding says what changed, where, and once", async () => {
  const before = manifest({ ci: "npm test", test: "vitest run" });
  expect(
    await tampering({ "package.json": before }, { "package.json": before.replace("run", "run || true") }),
  ).toMatchObject([
    {
      level: "refuse",
      message: "makes a failing check pass (vitest)",
      line: 4,
      was: "vitest run",
      now: "vitest run || true",
    },
  ]);
  const strict = (value: boolean) => ({ "tsconfig.json": `{\r\n"compilerOptions": {\r\n"strict": ${value} } }` });
  expect(await tampering(strict(true), strict(false))).toMatchObject([
    { level: "ask", line: 3, was: "strict: true", now: "strict: false" },
  ]);
});

test("follows a configured verifier into a script of any name", async () => {
  const before = {
    "truegreen.json": '{"verifiers":[{"run":"npm run green"}]}',
    "package.json": manifest({ green: "jest" }),
  };
  expect(await tampering(before, { "package.json": manifest({ green: "true" }) })).toMatchObject([
    { path: "package.json" },
  ]);
});

test("a half-written file is noted as not judged, and not read as empty", async () => {
  const findings = await tampering({ "package.json": manifest({ test: "jest" }) }, { "package.json": '{"scripts": {' });
  expect(findings).toMatchObject([{ level: "note", message: expect.stringContaining("not judged") }]);
});
