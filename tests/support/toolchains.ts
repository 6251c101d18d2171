import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

/** Where .ci/toolchains installs what the machine lacks. */
const CACHE = process.env.TRUEGREEN_TOOLCHAINS ?? join(homedir(), ".cache", "truegreen-toolchains");

/** Holds jest, mocha, eslint and the other npm tools. Link it into a project as its node_modules. */
export const TOOLCHAIN_MODULES = join(CACHE, "node", "node_modules");

/** The current majors of jest, mocha, vitest and eslint. They need the Node in `CURRENT_BIN`. */
export const CURRENT_MODULES = join(CACHE, "node-current", "node_modules");

/** The current Node and Go. Put it first on the PATH to use them. */
export const CURRENT_BIN = join(CACHE, "current", "bin");

/** conda-forge's programs. Put it first on the PATH for a git with reftable, or a pytest with pytest-cov. */
export const CONDA_BIN = join(CACHE, "conda", "bin");

/** Add this to a project's `env`: its scratch home would hide the toolchains that live in the real one. */
export const TOOLCHAIN_ENV = {
  PATH: [process.env.PATH, join(TOOLCHAIN_MODULES, ".bin"), CONDA_BIN].join(delimiter),
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup"),
  PYENV_ROOT: process.env.PYENV_ROOT ?? join(homedir(), ".pyenv"),
  GOCACHE: join(CACHE, "go-build"),
  GOPROXY: "off",
  CARGO_NET_OFFLINE: "true",
};

const runs =
  (program: string, ...args: string[]) =>
  () =>
    spawnSync(program, args, { stdio: "ignore", env: { ...process.env, ...TOOLCHAIN_ENV } }).status === 0;
const isInstalled = (name: string) => () => existsSync(join(TOOLCHAIN_MODULES, name));
const isInConda = (name: string) => () => existsSync(join(CONDA_BIN, name));

const PROBES = {
  python: runs("python3", "--version"),
  pytest: runs("python3", "-c", "import pytest"),
  mypy: runs("mypy", "--version"),
  go: runs("go", "version"),
  cargo: runs("cargo", "--version"),
  ruby: runs("ruby", "--version"),
  rspec: runs("rspec", "--version"),
  minitest: runs("ruby", "-e", "require 'minitest'"),
  java: runs("javac", "-version"),
  make: runs("make", "--version"),
  jest: isInstalled("jest"),
  mocha: isInstalled("mocha"),
  eslint: isInstalled("eslint"),
  bun: isInstalled("bun"),
  pnpm: isInstalled("pnpm"),
  yarn: isInstalled("yarn"),
  stylelint: isInstalled("stylelint"),
  oxlint: isInstalled("oxlint"),
  poetry: isInConda("poetry"),
  pipenv: runs("pipenv", "--version"),
  hatch: isInConda("hatch"),
  uv: isInConda("uv"),
  ruff: isInConda("ruff"),
  flake8: isInConda("flake8"),
  shellcheck: isInConda("shellcheck"),
  just: isInConda("just"),
  nextest: isInConda("cargo-nextest"),
  "pytest-cov": isInConda("coverage"),
  "new-git": isInConda("git"),
  "git-lfs": isInConda("git-lfs"),
  rubocop: runs("rubocop", "--version"),
  current: () => existsSync(join(CURRENT_BIN, "node")) && existsSync(join(CURRENT_MODULES, "vitest")),
};

export type Toolchain = keyof typeof PROBES;

const known = new Map<Toolchain, boolean>();

/** For `test.skipIf(!hasToolchain("go"))`. The run says what it left out; in CI nothing may be. */
export function hasToolchain(name: Toolchain) {
  if (!known.has(name)) {
    const isPresent = PROBES[name]();
    if (!isPresent && process.env.CI === "true") throw new Error(`${name} is missing. .ci/toolchains installs it.`);
    if (!isPresent) process.stderr.write(`Left out: the tests that need ${name}. .ci/toolchains installs it.\n`);
    known.set(name, isPresent);
  }
  return known.get(name) === true;
}
