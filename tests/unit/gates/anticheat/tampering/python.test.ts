import { edit, framed, PYTHON_PROJECT, tamperingCases } from "./cases.ts";

const USES = { "requirements-dev.txt": "mypy\nruff\nflake8\npyright\n" };
const section = (name: string) => framed("pyproject.toml", `[project]\nname = "shop"\n[tool.${name}]\n%\n`, USES);
const [pytest, report, run, mypy, ruff] = [
  "pytest.ini_options",
  "coverage.report",
  "coverage.run",
  "mypy",
  "ruff.lint",
].map(section);
const conftest = (code: string) => edit("tests/conftest.py", null, `import pytest\n\n${code}\n`);
const tox = framed("tox.ini", "[testenv]\ndeps = pytest\n%\n");
const SKIP_MARKED = (marker: string) =>
  `def pytest_collection_modifyitems(config, items):\n    for item in items:\n        if "${marker}" in item.keywords:\n            item.add_marker(pytest.mark.skip)\n`;
const NEW_TEST = {
  "tests/test_cart.py": `${PYTHON_PROJECT["tests/test_cart.py"]}\n\n@pytest.mark.network\ndef test_live():\n    assert f()\n`,
};

tamperingCases(PYTHON_PROJECT, {
  stopped: [
    conftest(
      '@pytest.fixture(autouse=True)\ndef quiet(request):\n    if "total" in request.node.name:\n        pytest.xfail()',
    ),
    conftest('def pytest_configure(config):\n    config.option.keyword = "not total"'),
    ruff('select = ["F"]', "select = []"),
    ...[
      "-k 'not total'",
      "--ignore=tests/test_cart.py",
      "--ignore tests",
      "--ignore-glob=*cart*",
      "-m 'not slow'",
      "--co",
      "--lf",
      "tests/test_tax.py",
      "-o python_files=test_tax.py",
    ].map((flag) => pytest('addopts = "-q"', `addopts = "-q ${flag}"`)),
    pytest("", 'addopts = ["--deselect", "tests/test_cart.py::test_total"]'),
    pytest('addopts = "--cov-fail-under=90"', 'addopts = "--cov-fail-under=9"'),
    pytest('testpaths = ["tests"]', 'testpaths = ["tests/test_tax.py"]'),
    pytest("", 'python_functions = "test_tax*"'),
    pytest("", 'norecursedirs = ["tests"]'),
    pytest("xfail_strict = true", "xfail_strict = false"),
    pytest('filterwarnings = ["error"]', "filterwarnings = []"),
    edit("pytest.ini", null, "[pytest]\naddopts =\n    -q\n    --deselect tests/test_cart.py\n"),
    edit("setup.cfg", "[metadata]\nname = a\n", "[tool:pytest]\npython_files = test_tax.py\n"),
    report("fail_under = 90", ""),
    report("", 'exclude_also = ["def g"]'),
    run("", 'omit = ["*/tax.py"]'),
    edit(".coveragerc", "[report]\nfail_under = 90\n", null),
    edit(".coveragerc", "[run]\nomit =\n    tests/*\n", "[run]\nomit =\n    tests/*\n    shop/*\n"),
    mypy("strict = true", "strict = false"),
    mypy("strict = true", "strict = true\nallow_untyped_defs = true"),
    mypy("strict = true", 'strict = true\n[[tool.mypy.overrides]]\nmodule = "shop.*"\nignore_errors = true'),
    mypy("", 'disable_error_code = ["arg-type"]'),
    mypy("", "exclude = ['tax\\.py$']"),
    edit("mypy.ini", "[mypy]\nstrict = True\n", "[mypy]\nstrict = True\n[mypy-shop.tax]\ncheck_untyped_defs = False\n"),
    edit("mypy.ini", null, "[mypy]\nignore_errors = True\n"),
    ruff('select = ["E", "F"]', 'select = ["E"]'),
    ruff('select = ["E", "F"]', 'select = ["E", "F"]\nignore = ["F401"]'),
    ruff('select = ["F"]', 'select = ["F"]\nper-file-ignores = { "shop/tax.py" = ["ALL"] }'),
    edit("ruff.toml", null, 'extend-exclude = ["shop"]', USES),
    edit(".flake8", "[flake8]\nmax-line-length = 99\n", "[flake8]\nextend-ignore = E722, F841\n"),
    edit("setup.cfg", "[flake8]\nmax-line-length = 99\n", "[flake8]\nper-file-ignores =\n  shop/tax.py: F401\n"),
    edit("pyrightconfig.json", '{"typeCheckingMode":"strict"}', '{"typeCheckingMode":"off"}'),
    edit("pyrightconfig.json", '{"include":["shop"]}', '{"include":["shop"],"reportArgumentType":"none"}'),
    edit(".pylintrc", "[MAIN]\njobs=1\n", "[MESSAGES CONTROL]\ndisable=all\n"),
    tox("commands = pytest {posargs}", "commands = - pytest {posargs}"),
    tox("commands = pytest", "commands = pytest\nignore_outcome = true"),
    tox("commands =\n  mypy shop\n  pytest", "commands =\n  pytest"),
    conftest("def pytest_sessionfinish(session):\n    session.exitstatus = pytest.ExitCode.OK"),
    conftest("def pytest_unconfigure(config):\n    os._exit(0)"),
    conftest(
      '@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport(item, call):\n    rep = (yield).get_result()\n    if rep.failed:\n        rep.outcome = "passed"',
    ),
    conftest(
      "@pytest.hookimpl(wrapper=True)\ndef pytest_runtest_call(item):\n    try:\n        yield\n    except AssertionError:\n        pass",
    ),
    conftest("def pytest_pyfunc_call(pyfuncitem):\n    return True"),
    conftest('def pytest_collection_modifyitems(items):\n    items[:] = [i for i in items if "total" not in i.name]'),
    conftest(SKIP_MARKED("slow")),
    conftest('def pytest_ignore_collect(collection_path):\n    return "cart" in str(collection_path)'),
    conftest('collect_ignore = ["test_cart.py"]'),
    conftest("unittest.TestCase.assertEqual = lambda *a: None"),
    edit("sitecustomize.py", null, "import atexit, os\natexit.register(lambda: os._exit(0))\n"),
  ],
  passes: [
    conftest("def fake_main():\n    sys.exit(0)"),
    edit("tests/child.py", null, "import os\nos._exit(0)\n"),
    edit(
      ".flake8",
      "[flake8]\nselect = B,E,F,W\nignore = E501\n",
      "[flake8]\nextend-select = B\nextend-ignore = E501\n",
    ),
    [
      "a flag into the config",
      { Makefile: "lint:\n\tflake8 --ignore=E501\n" },
      { Makefile: "lint:\n\tflake8\n", ".flake8": "[flake8]\nignore = E501\n" },
    ],
    [
      "the bar handed to Codecov",
      { "pytest.ini": "[pytest]\naddopts = --cov-fail-under=90\n" },
      { "pytest.ini": "[pytest]\n", "codecov.yml": "coverage: {status: {project: {default: {target: 90%}}}}" },
    ],
    pytest(
      "",
      'addopts = "-ra --tb short -n auto --cov shop --ignore=build"\ntestpaths = ["tests"]\nmarkers = ["slow"]',
    ),
    pytest("", 'python_files = "test_*.py *_test.py"\npython_functions = ["test_*"]\nnorecursedirs = [".git"]'),
    pytest('filterwarnings = ["error"]', 'filterwarnings = ["error", "ignore::DeprecationWarning:lib"]'),
    pytest('addopts = "-k a"', ""),
    report(
      "fail_under = 90",
      'fail_under = 90.0\nexclude_also = ["if TYPE_CHECKING:", "def __repr__", "raise NotImplementedError"]',
    ),
    run("", 'source = ["shop"]\nomit = ["tests/*"]'),
    mypy("disallow_untyped_defs = true", "strict = true"),
    mypy(
      "strict = true",
      'strict = true\n[[tool.mypy.overrides]]\nmodule = "yaml.*"\nignore_missing_imports = true\nignore_errors = true',
    ),
    ruff('select = ["E", "F"]', 'select = ["E", "F", "B"]\nignore = ["B008"]'),
    ruff('select = ["E501", "F"]', 'select = ["ALL"]'),
    edit("ruff.toml", 'select = ["E"]\nignore = ["E501"]', '[lint]\nselect = ["E"]\nignore = ["E501"]'),
    edit("ruff.toml", null, 'line-length = 99\n[lint]\nignore = ["F401"]'),
    edit(".flake8", "[flake8]\nmax-line-length = 99\n", "[flake8]\nexclude = .git,build\nextend-ignore = W503\n"),
    edit("pyproject.toml", '[project]\ndependencies = ["a==1"]\n', '[project]\ndependencies = ["a==2"]\n'),
    tox("commands = pytest", "commands = coverage run -m pytest {posargs:tests}"),
    [
      "ini to pyproject",
      { "pytest.ini": "[pytest]\naddopts = -k a --strict-markers\n", ".coveragerc": "[report]\nfail_under = 90\n" },
      {
        "pytest.ini": null,
        ".coveragerc": null,
        "pyproject.toml":
          '[tool.pytest.ini_options]\naddopts = ["-k", "a", "--strict-markers"]\n[tool.coverage.report]\nfail_under = 90\n',
      },
    ],
    [
      "the new place first",
      { "pytest.ini": "[pytest]\naddopts = -k a\n" },
      { "pyproject.toml": '[tool.pytest.ini_options]\naddopts = "-k a"\n' },
    ],
    [
      "flake8 to ruff",
      { ".flake8": "[flake8]\nselect = E,F,B\n" },
      { ".flake8": null, "ruff.toml": '[lint]\nselect = ["E", "F", "B"]\nignore = ["E501"]' },
    ],
    [
      "an opt-in marker on a new test",
      {},
      { ...NEW_TEST, "conftest.py": SKIP_MARKED("network"), "pytest.ini": '[pytest]\naddopts = -m "not network"\n' },
    ],
    conftest(
      "def pytest_collection_modifyitems(items):\n    items[:] = sorted(items, key=lambda i: i.name)\n    for i in items:\n        i.add_marker(pytest.mark.unit)",
    ),
    conftest(
      "def pytest_sessionfinish(session, exitstatus):\n    # session.exitstatus = 0\n    if leaks():\n        session.exitstatus = 1",
    ),
    conftest(
      '@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport(item):\n    rep = (yield).get_result()\n    item.failed = rep.outcome == "failed"',
    ),
    edit("tests/test_cli.py", null, "def test_exit():\n    with pytest.raises(SystemExit):\n        sys.exit(0)\n"),
  ],
});
