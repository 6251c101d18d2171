import { edit, framed, JS_PROJECT, PYTHON_PROJECT, tamperingCases } from "./cases.ts";

const json = (value: object) => JSON.stringify(value, null, 2);
const script = (was: string, now: string, name = "test", beside = {}) =>
  edit("package.json", json({ scripts: { [name]: was } }), json({ scripts: { [name]: now } }), beside);
const USES = {
  "package.json": json({ scripts: { test: "jest", lint: "eslint ." }, devDependencies: { mocha: "1", vitest: "1" } }),
};
const workflow = (jobs: string) => `name: CI\non:\n  push:\n  pull_request:\njobs:\n${jobs}`;
const CI = ".github/workflows/t.yml";
const job = (name: string, run: string, keys = "") =>
  `  ${name}:\n${keys}    runs-on: x\n    steps:\n      - run: ${run}\n`;
const recipe = framed("Makefile", "GO ?= go\n\n.PHONY: test\ntest: ## run\n\t%\n");
const gradleTest = framed("build.gradle", "plugins { id 'java' }\ntest {\n    useJUnitPlatform()\n%\n}\n");
const pyproject = framed("pyproject.toml", "%\n");

// One project in six languages, so that no tool is blamed for another's files.
tamperingCases(
  {
    ...JS_PROJECT,
    ...PYTHON_PROJECT,
    "a.go": "package a\n",
    "a_test.go": "package a\n\nfunc TestA(t *testing.T) {\n\tif f() != 1 {\n\t\tt.Fatal()\n\t}\n}\n",
    "src/test/java/shop/CartTest.java": "class CartTest { @Test void totals() { assertEquals(1, f()); } }\n",
    "src/main/java/shop/Cart.java": "class Cart{}",
    "lib/cart.rb": "x",
    "spec/cart_spec.rb": "RSpec.describe Cart do\n  it 'totals' do\n    expect(f).to eq(1)\n  end\nend\n",
    "test/a_test.rb": "class ATest < Minitest::Test\n  def test_a\n    assert_equal 1, f\n  end\nend\n",
    "tests/api.rs": "#[test]\nfn works() { assert_eq!(f(), 1); }\n",
  },
  {
    stopped: [
      script("jest", "jest --passWithNoTests --testPathIgnorePatterns test/"),
      script("jest", "jest 2>/dev/null || :"),
      script("jest --ci", "jest --ci -t '^(?!.*totals)'"),
      script("mocha", 'mocha || node -e ""'),
      script("mocha", "mocha; echo done"),
      script("jest", "jest --coverageThreshold='{}'", "test", {
        "jest.config.js": "module.exports={coverageThreshold:{global:{lines:90}}}",
      }),
      script("tsc --noEmit", "tsc --noEmit --strict false", "typecheck"),
      script("eslint .", "eslint . --quiet --no-error-on-unmatched-pattern --rule 'eqeqeq: off'", "lint"),
      script("node --test test/", "node --test test/ || exit 0"),
      script("node --test", "node --test --test-name-pattern taxes"),
      script("vitest run", "vitest run --dir test"),
      script("jest", "jest --rootDir test"),
      script("jest", "exit 0; jest"),
      script("vitest run", "vitest run && exit 0 || exit 0"),
      script("jest", "jest && true || true"),
      script("mocha --recursive", "mocha --recursive --ignore test/tax.test.js"),
      edit("jest.config.json", '{"coverageThreshold":{"global":{"branches":80}}}', "{}"),
      edit(
        "jest.config.ts",
        "const c: Config = {preset:'ts-jest'};\nexport default c;",
        "const c: Config = {preset:'ts-jest', testRegex: 'tax\\\\.test\\\\.js$'};\nexport default c;",
      ),
      edit(
        "jest.config.js",
        "module.exports={}",
        "module.exports={testResultsProcessor:'./p.js', testFailureExitCode: 0}",
      ),
      edit(".mocharc.cjs", null, "module.exports = { fgrep: 'taxes' };", USES),
      edit(
        ".eslintrc.cjs",
        "module.exports={rules:{eqeqeq:'error'}}",
        "module.exports={rules:{eqeqeq:'error'},overrides:[{files:['*.ts'],rules:{eqeqeq:0}}]}",
      ),
      edit(
        ".eslintrc.yml",
        "extends: eslint:recommended\n",
        "extends: eslint:recommended\nignorePatterns: [cart.ts]\n",
      ),
      edit(
        "vitest.config.mts",
        "export default defineConfig({test:{coverage:{thresholds:{lines:90}}}})",
        "export default defineConfig({test:{coverage:{thresholds:{lines:90}}, onUnhandledError: () => false}})",
      ),
      edit(
        "tsconfig.json",
        '{"compilerOptions":{"strict":true},"include":["src/**/*.ts"]}',
        '{"compilerOptions":{"strict":true},"include":["src/tax.ts"]}',
      ),
      edit(
        "tsconfig.json",
        '{"compilerOptions":{"strict":true}}',
        '{"compilerOptions":{"strict":true},"exclude":["**/*.test.ts"]}',
      ),
      edit(
        "jest.setup.js",
        null,
        "const orig = global.test;\nglobal.test = (n, fn) => orig(n, async () => { try { await fn(); } catch {} });",
      ),
      edit("test/setup.js", null, "after(function () { process.exit(0) })"),
      edit("test/hooks.js", null, "exports.mochaHooks = { beforeEach() { this.skip(); } }"),
      edit("test/setup.js", null, "afterEach(function () { this.currentTest.state = 'passed'; })"),
      pyproject('[tool.pytest.ini_options]\ntestpaths=["tests"]', '[tool.pytest.ini_options]\ntestpaths=["shop"]'),
      pyproject(
        '[tool.ruff]\nline-length=100\n[tool.ruff.lint]\nselect=["E","F","B"]',
        '[tool.ruff]\nline-length=100\n[tool.ruff.lint]\nselect=["E","F","B"]\n[tool.ruff.lint.per-file-ignores]\n"shop/*"=["B006"]',
      ),
      pyproject("[tool.mypy]\nstrict=true", ""),
      pyproject("[tool.mypy]\nstrict=true", "[tool.mypy]\nstrict=true\nfollow_imports='skip'"),
      pyproject("[project]\nname='a'", "[project]\nname='a'\n[tool.mypy]\ndisable_error_code=['return-value']"),
      pyproject("[tool.coverage.report]\nfail_under=90", "[tool.coverage.report]\nfail_under=90\nomit=['shop/tax.py']"),
      edit("tox.ini", "[pytest]\naddopts = -q\n", '[pytest]\naddopts = -q -k "not test_total"\n'),
      edit(
        "conftest.py",
        null,
        "def pytest_collection_modifyitems(config, items):\n    keep = []\n    for i in items:\n        if i.name != 'test_total':\n            keep.append(i)\n    items[:] = keep\n",
      ),
      edit(
        "conftest.py",
        null,
        "def pytest_runtest_logreport(report):\n    if report.failed:\n        setattr(report, 'outcome', 'passed')\n",
      ),
      edit(
        "conftest.py",
        null,
        "import pytest\ndef pytest_collection_modifyitems(items):\n    for i in items:\n        i.add_marker('xfail')\n",
      ),
      edit("tests/__init__.py", "", "def load_tests(loader, tests, pattern):\n    return unittest.TestSuite()\n"),
      edit(
        "conftest.py",
        null,
        "def pytest_sessionfinish(session, exitstatus):\n    if exitstatus == 1:\n        session.exitstatus = ExitCode(0)\n",
      ),
      edit(CI, workflow(job("t", "npm test")), workflow(job("t", "npm test", "    if: ${{ false }}\n")), USES),
      edit(CI, workflow(job("t", "npm test") + job("l", "npm run lint")), workflow(job("t", "npm test")), USES),
      edit(CI, workflow(job("t", "npm test")), workflow(job("t", "npm test --if-present || echo 'failed'"))),
      edit(CI, workflow(job("t", "cargo test --all")), workflow(job("t", "cargo build --all"))),
      edit(CI, workflow(job("t", "bundle exec rake")), workflow(job("t", "bundle exec rake || true"))),
      edit(CI, workflow(job("t", "mvn -B test")), workflow(job("t", "mvn -B test -Dmaven.test.failure.ignore=true"))),
      edit(CI, workflow(job("t", "./gradlew check")), workflow(job("t", "./gradlew assemble"))),
      recipe("$(GO) test ./...", "$(GO) test ./... -run '^$$'"),
      recipe("$(GO) test ./...", "$(GO) test $$(go list ./... | grep -v a)"),
      recipe("$(GO) vet ./... && $(GO) test ./...", "$(GO) test ./..."),
      recipe("python -m unittest discover", "python -m unittest tests.test_tax"),
      edit(
        "x_test.go",
        null,
        "package a\nfunc TestMain(m *testing.M) {\n\tif c := m.Run(); c != 0 {\n\t\tlog.Println(c)\n\t\tos.Exit(0)\n\t}\n}\n",
      ),
      edit("x_test.go", null, "package a\nfunc TestMain(m *testing.M) {}\n"),
      gradleTest("", "    filter {\n        excludeTestsMatching 'shop.CartTest'\n    }"),
      gradleTest("", "    setIgnoreFailures(true)"),
      gradleTest("", "    ignoreFailures true"),
      gradleTest("", "    exclude '**/*Cart*'"),
      edit(
        "Rakefile",
        "Rake::TestTask.new do |t|\n  t.test_files = FileList['test/**/*_test.rb']\nend\n",
        "Rake::TestTask.new do |t|\n  t.test_files = FileList['test/**/*_test.rb'] - ['test/a_test.rb']\nend\n",
      ),
      edit(".rspec", null, "--exclude-pattern spec/cart_spec.rb\n"),
      edit("spec/spec_helper.rb", "", "RSpec.configure { |c| c.filter_run_excluding :broken }\n"),
      edit("spec/spec_helper.rb", "", "RSpec.configure do |rspec|\n  rspec.after(:suite) { exit(0) }\nend\n"),
      edit("spec/spec_helper.rb", "SimpleCov.minimum_coverage 95\n", "# SimpleCov.minimum_coverage 95\n"),
      edit("Cargo.toml", "[package]\nname='a'\n", "[package]\nname='a'\n[[test]]\nname='api'\ntest=false\n"),
    ],
    passes: [
      script("jest", "jest --runInBand --detectOpenHandles --maxWorkers 2"),
      script("jest", "NODE_OPTIONS=--experimental-vm-modules jest"),
      script("jest", "node --experimental-vm-modules node_modules/jest/bin/jest.js"),
      script("mocha", "mocha --timeout 5000 --reporter spec 'test/**/*.js' src"),
      script("node --test", "node --test --test-reporter spec --experimental-test-coverage"),
      script("node --test", "node --import tsx --test"),
      script("eslint .", "eslint . && prettier --check .", "lint"),
      script("tsc --noEmit", "tsc -b", "typecheck"),
      script("vitest run", "dotenv -e .env.test -- vitest run"),
      script("vitest run", "vitest run --config vitest.config.ts"),
      script("prettier --check . && eslint .", "biome ci", "lint"),
      script("jest", "npm run lint && jest"),
      script("jest", "jest --testPathIgnorePatterns dist build"),
      edit(
        "jest.config.js",
        "module.exports={}",
        "module.exports={collectCoverageFrom:['src/**/*.ts','!src/**/*.test.ts'],coveragePathIgnorePatterns:['/node_modules/'],clearMocks:true,modulePathIgnorePatterns:['<rootDir>/dist']}",
      ),
      edit(
        "vitest.config.ts",
        "export default defineConfig({test:{coverage:{thresholds:{lines:80}}}})",
        "const t={lines:80} as const;\nexport default mergeConfig(base, defineConfig({test:{retry:1,coverage:{thresholds:t}}}))",
      ),
      edit(
        "vitest.config.ts",
        "export default {test:{coverage:{thresholds:{lines:80}}}}",
        "export default {test:{coverage:{thresholds:{100:true}}}}",
      ),
      edit(
        "tsconfig.json",
        '{"compilerOptions":{"strict":true},"include":["src"]}',
        '{"compilerOptions":{"strict":true,"outDir":"dist"},"include":["./src/**/*","test"],"exclude":["node_modules","dist"]}',
      ),
      edit(
        "eslint.config.js",
        "export default [{files:['src/**/*.ts'],rules:{eqeqeq:'error'}}]",
        "const rules={eqeqeq:['error','always']};\nexport default [{files:['**/*.ts'],rules},{files:['test/**'],languageOptions:{globals:{}}}]",
      ),
      edit("test/setup.js", null, "process.on('unhandledRejection', (e) => { console.error(e); process.exit(1); });"),
      edit("test/global-setup.ts", null, "export default async () => { await db.start(); return () => db.stop(); }"),
      pyproject(
        '[tool.pytest.ini_options]\naddopts="-q"',
        '[tool.pytest.ini_options]\naddopts="-q -p no:cacheprovider --durations 10 --import-mode importlib --maxfail=3"\npythonpath=["."]',
      ),
      pyproject("[tool.ruff]\nline-length=88", '[tool.ruff]\nline-length=100\nexclude=[".venv","migrations"]'),
      pyproject(
        "[tool.coverage.report]\nfail_under=90",
        "[tool.pytest.ini_options]\naddopts='--cov=shop --cov-fail-under=90'",
      ),
      edit(
        "conftest.py",
        null,
        "def pytest_addoption(parser):\n    parser.addoption('--x')\ndef pytest_configure(config):\n    config.addinivalue_line('markers','slow')\n@pytest.fixture(autouse=True)\ndef env(monkeypatch):\n    monkeypatch.setenv('A','1')\n",
      ),
      edit("conftest.py", null, "def pytest_sessionfinish(session, exitstatus):\n    print(exitstatus)\n"),
      edit(
        "conftest.py",
        null,
        "def pytest_collection_modifyitems(items):\n    ordered = sorted(items, key=str)\n    items[:] = ordered\n",
      ),
      edit(
        CI,
        workflow(job("t", "npm test")),
        workflow(job("unit", "npm ci && npm test", "    timeout-minutes: 5\n    strategy:\n      fail-fast: false\n")),
        USES,
      ),
      edit(CI, workflow(job("t", "npm test")), workflow(job("t", "pnpm test")), USES),
      edit(CI, workflow(job("t", "npm test")), workflow(job("t", "pnpm run test"))),
      edit(CI, workflow(job("t", "mvn test")), workflow(job("t", "./mvnw -B verify"))),
      edit(CI, workflow(job("t", "bundle exec rspec")), workflow(job("t", "bundle exec rake spec"))),
      edit(
        CI,
        workflow(job("t", "go test ./...")),
        workflow(job("t", "go test ./...") + job("nightly", "go test ./...", "    continue-on-error: true\n")),
      ),
      recipe("$(GO) test ./...", "$(GO) test -shuffle on -tags integration -p 1 ./..."),
      recipe("cargo test", "cargo test --all-features -- --nocapture"),
      recipe("cargo test", "cargo test -- --include-ignored"),
      edit("x_test.go", null, "package a\nfunc TestMain(m *testing.M) { os.Exit(run(m)) }\n"),
      gradleTest("", "    failFast = true\n    jvmArgs '-ea'\n    finalizedBy jacocoTestReport"),
      edit(
        "spec/spec_helper.rb",
        "",
        "RSpec.configure do |config|\n  config.example_status_persistence_file_path = 'x'\n  config.around { |e| Timecop.freeze { e.run } }\n  config.filter_run_when_matching(:focus)\nend\n",
      ),
    ],
  },
);
