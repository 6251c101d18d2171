import { listOf, objectOf, valueAt } from "../../core/data.ts";
import { lineHolding } from "../../shell/scripts/entry-point.ts";
import { pipeline } from "../../shell/scripts/pipeline.ts";
import { excludes } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

/** The hooks of pre-commit that are checks, with the command that each stands for. */
const HOOK_COMMANDS =
  /^(?:ruff|ruff-check|mypy|flake8|pylint|pyright|eslint|rubocop|shellcheck|bandit|pytest|clippy|golangci-lint|go-vet|biome-check)$/;
const SPELLINGS: Readonly<Record<string, string>> = {
  ruff: "ruff check",
  "ruff-check": "ruff check",
  clippy: "cargo clippy",
  "golangci-lint": "golangci-lint run",
  "go-vet": "go vet",
  "biome-check": "biome check",
};

const preCommit = pipeline(/(?:^|\/)\.pre-commit-config\.ya?ml$/, "pre-commit", (config, text) =>
  listOf(config.repos)
    .flatMap((repo) => listOf(valueAt(repo, "hooks")).map(objectOf))
    .flatMap(({ id, entry, args, stages = config.default_stages }) => {
      const command = entry ?? (HOOK_COMMANDS.test(String(id)) ? (SPELLINGS[String(id)] ?? id) : undefined);
      if (command === undefined) return [];
      const enforcement =
        listOf(stages).join() === "manual" ? ({ is: "disabled", by: "stages: [manual]" } as const) : undefined;
      return { script: [command, ...listOf(args)].join(" "), line: lineHolding(text, `id: ${id}`), enforcement };
    }),
);

export const table: LooseningTable = {
  commands: preCommit,
  role: "lint",
  sources: [{ name: /\.pre-commit-config\.ya?ml/ }],
  rules: [excludes("exclude repos.hooks.exclude", "code", "regex")],
};
