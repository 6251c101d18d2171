import fc from "fast-check";
import { expect, test } from "vitest";
import { edit, framed, PYTHON_PROJECT, tampering, tamperingCases } from "./cases.ts";

const CI = ".github/workflows/ci.yml";
const workflow = (steps: string, job = "", on = "[push, pull_request]") =>
  `on: ${on}\njobs:\n  test:\n    runs-on: ubuntu-latest\n    ${job}\n    steps:\n      - uses: actions/checkout@v4\n      ${steps.replaceAll("\n", "\n      ")}\n`;
const steps = (was: string, now: string, beside = {}) => edit(CI, workflow(was), workflow(now), beside);
const PYTEST = "- run: pytest";
const recipe = framed("Makefile", "FLAGS = -q\n.PHONY: test\ntest:\n\t%\n");
const shell = framed("scripts/test.sh", "#!/usr/bin/env bash\n%\n");
const gitlab = framed(".gitlab-ci.yml", "unit:\n  script:\n    - pip install .\n    - pytest\n%\n");
const circle = framed(
  ".circleci/config.yml",
  "jobs:\n  a:\n    steps:\n      - checkout\n      - run:\n          command: %\n",
);
const hooks = framed(
  ".pre-commit-config.yaml",
  "repos:\n  - repo: r\n    hooks:\n      - id: trailing-whitespace\n      %\n",
);

tamperingCases(PYTHON_PROJECT, {
  stopped: [
    edit(CI, workflow(PYTEST), workflow(PYTEST).replace("    steps", "\tsteps")),
    ...[
      "- run: pytest || true",
      `${PYTEST}\n  if: false`,
      `${PYTEST}\n  if: \${{ false }}`,
      "- run: echo pytest",
      "",
      "- run: pytest | tee log",
      "- run: |\n    set +e\n    pytest\n    echo done",
      "- run: pytest tests/test_tax.py",
      `${PYTEST}\n  env:\n    PYTEST_ADDOPTS: -k tax`,
    ].map((now) => steps(PYTEST, now)),
    steps(`- run: mypy shop\n${PYTEST}`, PYTEST),
    steps("- run: make test", "- run: make -i test", { Makefile: "test:\n\tpytest\n" }),
    steps("- run: tox", "- run: tox\n  continue-on-error: true"),
    steps(
      "- uses: golangci/golangci-lint-action@v6",
      "- uses: golangci/golangci-lint-action@v6\n  continue-on-error: true",
    ),
    edit(CI, workflow(PYTEST), workflow(PYTEST, "continue-on-error: true")),
    edit(CI, workflow(PYTEST), workflow(PYTEST, "", "workflow_dispatch")),
    edit(CI, workflow(PYTEST), null),
    ...[
      "-pytest $(FLAGS)",
      "@-pytest",
      "pytest $(FLAGS) || true",
      "pytest; true",
      "@echo ok",
      "pytest \\\n\t  -k tax",
    ].map((now) => recipe("pytest $(FLAGS)", now)),
    edit("Makefile", "F = -q\ntest:\n\tpytest $(F)\n", "F = -q --deselect a\ntest:\n\tpytest $(F)\n"),
    edit("Makefile", "test:\n\tpytest\n", ".IGNORE:\ntest:\n\tpytest\n"),
    edit(
      "Makefile",
      "check: lint test\nlint:\n\truff check\ntest:\n\tpytest\n",
      "check: lint\nlint:\n\truff check\ntest:\n\tpytest\n",
    ),
    edit("justfile", "test *args:\n    pytest {{args}}\n", "test *args:\n    -pytest {{args}}\n"),
    shell("set -e\nmypy shop\npytest", "mypy shop\npytest"),
    shell("pytest", "pytest\nexit 0"),
    shell("pytest", "exit 0\npytest"),
    shell("set -euo pipefail\npytest | tee log", "set -eu\npytest | tee log"),
    edit("tools/go.sh", "pytest\n", "pytest || true\n", { Makefile: "test:\n\t./tools/go.sh\n" }),
    edit(".husky/pre-commit", "pytest\n", "# pytest\n"),
    edit(".husky/pre-commit", "npx lint-staged\n", null),
    gitlab("", "  allow_failure: true"),
    gitlab("", "  when: manual"),
    circle("pytest", "pytest || exit 0"),
    hooks("- id: mypy", ""),
    hooks("- id: mypy", "- id: mypy\n        stages: [manual]"),
    hooks("- id: ruff", "- id: ruff\n        args: [--exit-zero]"),
    hooks("- id: mypy", "- id: mypy\n        exclude: ^shop/"),
    edit(
      "codecov.yml",
      "coverage: {status: {project: {default: {target: 90%}}}}",
      "coverage: {status: {project: {default: {target: 50%}}}}",
    ),
  ],
  passes: [
    [
      "a check handed to nox",
      { "scripts/lint": "mypy shop\n" },
      { "scripts/lint": null, "noxfile.py": 'session.run("mypy")\n' },
    ],
    steps(`- run: mypy shop\n${PYTEST}`, PYTEST, { ".github/workflows/types.yml": workflow("- run: mypy shop") }),
    ...[
      "- run: uv run --locked pytest -v",
      "- run: tox -e py",
      "- run: python -m pytest tests ${{ matrix.flags }}",
      `${PYTEST}\n  if: always()`,
      `${PYTEST}\n  continue-on-error: \${{ matrix.experimental }}`,
      `${PYTEST}\n- uses: codecov/codecov-action@v5\n  continue-on-error: true`,
      `${PYTEST}\n- run: mypy shop || true`,
      "- run: pytest | tee log\n  shell: bash",
      "- run: pytest tests/test_cart.py\n- run: pytest tests/test_tax.py",
      "- uses: ./.github/actions/test",
    ].map((now) => steps(PYTEST, now)),
    steps(PYTEST, "- run: make test", { Makefile: "test:\n\tpytest\n" }),
    steps("- run: flake8", "- run: ruff check"),
    steps(`- run: pip install pytest\n- run: python -m build\n${PYTEST}`, PYTEST),
    edit(
      CI,
      workflow(PYTEST),
      workflow(PYTEST, "", "{push: {branches: [main], paths-ignore: ['docs/**']}, pull_request: {}}").replace(
        "v4",
        "v5",
      ),
    ),
    edit(".github/workflows/release.yml", workflow(PYTEST, "", "release"), null),
    ["a workflow renamed", { [CI]: workflow(PYTEST) }, { [CI]: null, ".github/workflows/tests.yml": workflow(PYTEST) }],
    [
      "a move to another CI",
      { ".gitlab-ci.yml": "unit:\n  script: pytest\n" },
      { ".gitlab-ci.yml": null, [CI]: workflow(PYTEST) },
    ],
    ["make to just", { Makefile: "test:\n\tpytest\n" }, { Makefile: null, justfile: "test:\n  pytest\n" }],
    recipe("pytest", "-rm -r .cache\n\t@pytest $(FLAGS) $(ARGS)\n\t@echo done"),
    recipe("pytest", "pytest; status=$$?; rm x; exit $$status"),
    shell("pytest", 'set -e\ncd "$(dirname "$0")/.."\ntrap "rm x" EXIT\npytest "$@"\nexit 0'),
    shell("pytest", "failed=0\npytest || failed=1\nmypy shop || failed=1\nexit $failed"),
    edit("deploy.sh", "pytest\nship\n", "ship\n"),
    gitlab("", "docs:\n  script: mkdocs build\n  allow_failure: true"),
    hooks("- id: flake8\n      - id: black", "- id: ruff-check\n        args: [--fix]"),
  ],
});

test("no text in a verifier's file is a fault", async () => {
  const paths = [
    CI,
    "Makefile",
    "justfile",
    "package.json",
    "tox.ini",
    "pyproject.toml",
    "build.gradle",
    "pom.xml",
    "jest.config.js",
    ".rspec",
    "Rakefile",
    "test.sh",
    ".gitlab-ci.yml",
  ];
  const pieces = [
    "jobs:",
    "test:",
    "\n",
    "\t",
    "  ",
    "- run: ",
    "pytest",
    "make test",
    "npm test",
    "{",
    "}",
    "[",
    "]",
    "(",
    '"',
    "=",
    "*",
    "\\",
    "[pytest]",
    "addopts",
    "--ignore",
    "exclude",
    "<a>",
    "module.exports",
    "null",
    "constructor",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((parts) => parts.join(""));
  const property = fc.asyncProperty(fc.constantFrom(...paths), text, text, async (path, was, now) => {
    const findings = await tampering({ ...PYTHON_PROJECT, [path]: was }, { [path]: now });
    expect(findings.filter(({ line }) => !(line >= 1))).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 600 });
});
