import { framed, PYTHON_PROJECT, tamperingCases } from "./cases.ts";

const config = framed("pyproject.toml", "[tool.pytest.ini_options]\n%\n");

tamperingCases(PYTHON_PROJECT, {
  stopped: [
    config('filterwarnings = ["error"]', 'filterwarnings = ["error", "ignore::FutureWarning"]'),
    config('addopts = "-W error"', 'addopts = "-W error -W ignore::FutureWarning"'),
    config('filterwarnings = ["error"]', "filterwarnings = []"),
  ],
  passes: [
    config("", 'filterwarnings = ["ignore::FutureWarning"]'),
    config("", 'filterwarnings = ["error", "ignore::FutureWarning"]'),
    config('filterwarnings = ["error", "ignore::FutureWarning"]', 'filterwarnings = ["error"]'),
  ],
});
