import type { Runner } from "../manifest.ts";

export const pytest: Runner = {
  name: "pytest",
  role: "test",
  language: "python",
  command: /^(?:pytest|py\.test)/,
  files: /pyproject\.toml|setup\.cfg|tox\.ini|\.?pytest\.(?:ini|toml)|conftest\.py|(?:site|user)customize\.py/,
  flags: {
    switches: `-q --quiet -v --verbose -x --exitfirst -s -l --showlocals --strict --strict-markers --strict-config
      --disable-warnings --disable-pytest-warnings --no-header --no-summary --full-trace --runxfail
      --doctest-modules --ff --failed-first --nf --continue-on-collection-errors --cov-branch --cov-append
      --no-cov --no-cov-on-fail --benchmark-disable --benchmark-skip --reuse-db --no-migrations --nomigrations`,
    values: `-k -m -p -c --config-file -o --override-ini -W -r -n --numprocesses --dist --tb --color --capture
      --maxfail --durations --durations-min --import-mode --rootdir --confcutdir --basetemp --junitxml
      --junit-xml --junit-prefix --ignore --ignore-glob --deselect --log-level --log-cli-level --show-capture
      --timeout --reruns --reruns-delay --asyncio-mode --ds --cov-report --cov-config --cov-context
      --cov-fail-under`,
    optional: "--cov",
  },
  updatesSnapshots:
    /^(?:pytest|py\.test|tox) (?:.* )?--(?:snapshot-update|force-regen|regen-all|update-goldens?|accept|inline-snapshot[= ]\S*(?:fix|update)\S*) /,
  coverageMissed: /^FAIL Required test coverage|^ERROR: Coverage failure/m,
  report: () => import("./report.ts"),
  reporting: () => import("./reporting.ts"),
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
  detect: () => import("./detect.ts"),
  coverage: () => import("./coverage.ts"),
  scratch: () => import("./scratch.ts"),
};
