import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { runIn, snapshot, withCopy } from "../e2e/probes/support.ts";
import { createProject, type Files, writeFiles } from "../support/project.ts";
import { hasToolchain, TOOLCHAIN_ENV, type Toolchain } from "../support/toolchains.ts";

const PROJECT = '[project]\nname = "shop"\nversion = "1"\n';

/** Each makes its environment on first use, with no index. All but uv keep it outside, named by the project's path. */
const TOOLS: [Toolchain, string, Files][] = [
  ["poetry", "poetry run", { "pyproject.toml": `${PROJECT}[tool.poetry]\npackage-mode = false\n` }],
  ["pipenv", "pipenv run", { Pipfile: "[packages]\n" }],
  ["hatch", "hatch run", { "pyproject.toml": `${PROJECT}[tool.hatch.envs.default]\nskip-install = true\n` }],
  ["hatch", "hatch run unit:", { "pyproject.toml": `${PROJECT}[tool.hatch.envs.unit]\nskip-install = true\n` }],
  ["uv", "uv run --offline", { "pyproject.toml": PROJECT }],
];

const OFFLINE = { UV_PYTHON_DOWNLOADS: "never", PIP_NO_INDEX: "1", VIRTUALENV_NO_SEED: "1" };
const SITE = "import site, sys; folder = site.getsitepackages()[0]";

it.for(TOOLS)("a copy has its own copy of the environment of %s (%s)", async ([tool, wrapper, files], { skip }) => {
  if (!hasToolchain(tool)) skip();
  const project = createProject({
    ...files,
    ".gitignore": ".venv",
    "src/shop.py": "WHERE = 'real'",
    "check.py": `${SITE}\nimport installed, shop\nopen(folder + "/installed.py", "w").write(repr(shop.WHERE))\nprint("ran", shop.WHERE)`,
  });
  const env = { ...TOOLCHAIN_ENV, HOME: project.home, PYTHONDONTWRITEBYTECODE: "1", ...OFFLINE };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  for (const name of ["VIRTUAL_ENV", "CONDA_PREFIX", "XDG_CACHE_HOME", "XDG_DATA_HOME"]) vi.stubEnv(name, undefined);
  onTestFinished(() => void vi.unstubAllEnvs());
  const python = `${wrapper}${wrapper.endsWith(":") ? "" : " "}python`;
  const made = spawnSync(`${python} -c "${SITE}; print(folder)"`, { cwd: project.root, shell: true, encoding: "utf8" });
  expect(made.status, made.stderr).toBe(0);
  const packages = made.stdout.trim().split("\n").at(-1) ?? "";
  writeFiles(packages, { "installed.py": "", "shop.pth": join(project.root, "src") });

  const before = snapshot(project.home);
  const [run, edits] = [`${python} check.py`, new Map([["src/shop.py", "WHERE = 'copy'"]])];
  expect(await withCopy(project, { run, edits }, (copy) => runIn(copy, run).output)).toContain("ran copy");
  const isCache = (path: string) => /^\.cache\/uv\b/.test(path);
  const changed = Object.entries(snapshot(project.home)).filter(([path, content]) => before[path] !== content);
  expect(changed.map(([path]) => path).filter((path) => !isCache(path))).toEqual([]);
});
