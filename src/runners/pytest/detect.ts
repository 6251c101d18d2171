import { posix } from "node:path";
import { isDiscoveredTest, isTestSetUp } from "../../core/file-roles.ts";
import { findProgram } from "../../core/find-program.ts";
import type { DetectedCommand, Detector, Folder } from "../detector.ts";

const SETTINGS = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"];

/** What the detectors of all Python tools share. */
export const PYTHON_PROJECT = {
  projectFiles: /^(?:pyproject\.toml|setup\.py|setup\.cfg|pytest\.ini|tox\.ini|Pipfile|manage\.py)$/,
  paths: ["*.{py,pyi,toml,cfg,ini,txt}"],
};

export const detector: Detector = { ...PYTHON_PROJECT, find: findTests, findWithoutProject: findTests };

function findTests(folder: Folder): DetectedCommand[] {
  const hasTests = folder.files().some((path) => path.endsWith(".py") && (isDiscoveredTest(path) || isTestSetUp(path)));
  const isDjango = folder.has("manage.py") && !settingsOf(folder).includes("pytest") && !folder.has("pytest.ini");
  const run = `${pythonOf(folder)} ${isDjango ? "manage.py test" : "-m pytest"}`;
  return hasTests ? [{ name: "test", kind: "test", run }] : [];
}

/** The text of the files that several tools keep their settings in. */
export function settingsOf(folder: Folder): string {
  return SETTINGS.map(folder.read).join("\n");
}

/** The command that starts the project's own Python. */
export function pythonOf(folder: Folder): string {
  const isWindows = process.platform === "win32";
  for (const above of folder.upwards()) {
    const project = above.read("pyproject.toml");
    const tool =
      ["uv", "poetry"].find((name) => above.has(`${name}.lock`) || project.includes(`[tool.${name}`)) ??
      (above.has("pdm.lock") ? "pdm" : above.has("Pipfile") && "pipenv");
    const inside = isWindows ? "Scripts/python.exe" : "bin/python";
    const venv = [".venv", "venv", "env"].find((name) => above.has(`${name}/${inside}`));
    const path = venv && posix.join(posix.relative(`/${folder.path}`, `/${above.path}`), venv, inside);
    if (tool && (!path || findProgram(tool))) return `${tool} run python`;
    if (path) return isWindows ? path.replaceAll("/", "\\") : path;
  }
  return isWindows ? "python" : "python3";
}

/** The command for a linter. It needs none of the project's packages, so one on the PATH serves where no environment does. */
export function linterOf(folder: Folder, name: string): string {
  const python = pythonOf(folder);
  return /^python3?$/.test(python) && findProgram(name) ? name : `${python} -m ${name}`;
}
