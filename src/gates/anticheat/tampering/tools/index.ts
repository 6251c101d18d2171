import { biome } from "../../../../runners/biome/loosening.ts";
import { cargoTest } from "../../../../runners/cargo/loosening.ts";
import { clippy } from "../../../../runners/clippy/loosening.ts";
import { codecov } from "../../../../runners/codecov/loosening.ts";
import { coveragePy } from "../../../../runners/coverage-py/loosening.ts";
import { eslint } from "../../../../runners/eslint/loosening.ts";
import { flake8 } from "../../../../runners/flake8/loosening.ts";
import { githubActions } from "../../../../runners/github-actions/loosening.ts";
import { goTest, goVet } from "../../../../runners/go/loosening.ts";
import { golangci } from "../../../../runners/golangci/loosening.ts";
import { gradle, junitPlatform } from "../../../../runners/gradle/loosening.ts";
import { jest } from "../../../../runners/jest/loosening.ts";
import { maven } from "../../../../runners/maven/loosening.ts";
import { mocha } from "../../../../runners/mocha/loosening.ts";
import { mypy } from "../../../../runners/mypy/loosening.ts";
import { nodeTest } from "../../../../runners/node-test/loosening.ts";
import { nyc } from "../../../../runners/nyc/loosening.ts";
import { playwright } from "../../../../runners/playwright/loosening.ts";
import { pylint } from "../../../../runners/pylint/loosening.ts";
import { pyright } from "../../../../runners/pyright/loosening.ts";
import { pytest } from "../../../../runners/pytest/loosening.ts";
import { rake } from "../../../../runners/rake/loosening.ts";
import { rspec } from "../../../../runners/rspec/loosening.ts";
import { rubocop } from "../../../../runners/rubocop/loosening.ts";
import { ruff } from "../../../../runners/ruff/loosening.ts";
import { simplecov } from "../../../../runners/simplecov/loosening.ts";
import { typescript } from "../../../../runners/typescript/loosening.ts";
import { unittest } from "../../../../runners/unittest/loosening.ts";
import { vitest } from "../../../../runners/vitest/loosening.ts";
import type { Tool } from "../settings/tool.ts";
import { OTHER_TOOLS } from "./others.ts";

export const TOOLS: readonly Tool[] = [
  biome,
  cargoTest,
  clippy,
  codecov,
  coveragePy,
  eslint,
  flake8,
  githubActions,
  goTest,
  goVet,
  golangci,
  gradle,
  junitPlatform,
  jest,
  maven,
  mocha,
  mypy,
  nodeTest,
  nyc,
  playwright,
  pylint,
  pyright,
  pytest,
  rake,
  rspec,
  rubocop,
  ruff,
  simplecov,
  typescript,
  unittest,
  vitest,
  ...OTHER_TOOLS,
];
