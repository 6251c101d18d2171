import { biome } from "./biome/manifest.ts";
import { bun } from "./bun/manifest.ts";
import { bunTest } from "./bun-test/manifest.ts";
import { bundler } from "./bundler/manifest.ts";
import { cargo } from "./cargo/manifest.ts";
import { circleci } from "./circleci/manifest.ts";
import { clippy } from "./clippy/manifest.ts";
import { codecov } from "./codecov/manifest.ts";
import { coveragePy } from "./coverage-py/manifest.ts";
import { eslint } from "./eslint/manifest.ts";
import { flake8 } from "./flake8/manifest.ts";
import { githubActions } from "./github-actions/manifest.ts";
import { gitlabCi } from "./gitlab-ci/manifest.ts";
import { go } from "./go/manifest.ts";
import { goVet } from "./go-vet/manifest.ts";
import { golangci } from "./golangci/manifest.ts";
import { gradle } from "./gradle/manifest.ts";
import { hatch } from "./hatch/manifest.ts";
import { jest } from "./jest/manifest.ts";
import { junitPlatform } from "./junit-platform/manifest.ts";
import { just } from "./just/manifest.ts";
import { make } from "./make/manifest.ts";
import type { Runner } from "./manifest.ts";
import { maven } from "./maven/manifest.ts";
import { minitest } from "./minitest/manifest.ts";
import { mocha } from "./mocha/manifest.ts";
import { mypy } from "./mypy/manifest.ts";
import { nameOnly } from "./name-only/manifest.ts";
import { nextest } from "./nextest/manifest.ts";
import { nodeTest } from "./node-test/manifest.ts";
import { nox } from "./nox/manifest.ts";
import { npm } from "./npm/manifest.ts";
import { npmRunAll } from "./npm-run-all/manifest.ts";
import { nx } from "./nx/manifest.ts";
import { nyc } from "./nyc/manifest.ts";
import { oxlint } from "./oxlint/manifest.ts";
import { pdm } from "./pdm/manifest.ts";
import { pipenv } from "./pipenv/manifest.ts";
import { playwright } from "./playwright/manifest.ts";
import { pnpm } from "./pnpm/manifest.ts";
import { poetry } from "./poetry/manifest.ts";
import { preCommit } from "./pre-commit/manifest.ts";
import { pylint } from "./pylint/manifest.ts";
import { pyright } from "./pyright/manifest.ts";
import { pytest } from "./pytest/manifest.ts";
import { rake } from "./rake/manifest.ts";
import { rspec } from "./rspec/manifest.ts";
import { rubocop } from "./rubocop/manifest.ts";
import { ruff } from "./ruff/manifest.ts";
import { shellScript } from "./shell-script/manifest.ts";
import { shellcheck } from "./shellcheck/manifest.ts";
import { simplecov } from "./simplecov/manifest.ts";
import { stylelint } from "./stylelint/manifest.ts";
import { tox } from "./tox/manifest.ts";
import { turbo } from "./turbo/manifest.ts";
import { typescript } from "./typescript/manifest.ts";
import { unittest } from "./unittest/manifest.ts";
import { uv } from "./uv/manifest.ts";
import { vitest } from "./vitest/manifest.ts";
import { yarn } from "./yarn/manifest.ts";

/** Every runner. Where two match a command, the first names it. */
export const RUNNERS: readonly Runner[] = [
  vitest,
  jest,
  mocha,
  nodeTest,
  bunTest,
  playwright,
  pytest,
  unittest,
  go,
  cargo,
  nextest,
  rspec,
  rake,
  minitest,
  maven,
  gradle,
  junitPlatform,
  typescript,
  mypy,
  pyright,
  eslint,
  oxlint,
  biome,
  ruff,
  flake8,
  pylint,
  goVet,
  golangci,
  clippy,
  rubocop,
  stylelint,
  shellcheck,
  nyc,
  coveragePy,
  simplecov,
  codecov,
  npm,
  pnpm,
  yarn,
  bun,
  npmRunAll,
  turbo,
  nx,
  make,
  just,
  shellScript,
  tox,
  nox,
  uv,
  poetry,
  pipenv,
  hatch,
  pdm,
  bundler,
  githubActions,
  gitlabCi,
  circleci,
  preCommit,
  ...nameOnly,
];

export function runnerNamed(name: string): Runner | undefined {
  return RUNNERS.find((runner) => runner.name === name);
}

const RUNNER_FILE = new RegExp(`(?:^|/)(?:${RUNNERS.flatMap(({ files }) => files?.source ?? []).join("|")})$`);

/** Whether a file holds the settings or the commands of any runner. */
export function isVerifierFile(path: string): boolean {
  return RUNNER_FILE.test(path);
}
