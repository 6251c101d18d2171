import { type DataObject, listOf, objectOf, parseData, valueAt } from "../../../../core/data.ts";
import { type CommandSource, type EntryPoint, lineHolding, type Step } from "./entry-point.ts";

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

export const gitlab = pipeline(/(?:^|\/)\.gitlab-ci\.yml$/, "the GitLab pipeline", (config, text) =>
  Object.entries(config).flatMap(([name, own]) => {
    const job = Object.assign(
      {},
      ...listOf(valueAt(own, "extends")).map((parent) => config[String(parent)]),
      objectOf(own),
    ) as DataObject;
    if (name.startsWith(".") || !job.script) return [];
    const script = listOf(job.script).flat().join("\n");
    const whens = job.rules ? listOf(job.rules).map((rule) => valueAt(rule, "when")) : [job.when];
    const isOff = whens.every((when) => when === "never" || when === "manual");
    const advisory = job.allow_failure
      ? ({ is: "ignored", by: `allow_failure: ${JSON.stringify(job.allow_failure)}` } as const)
      : undefined;
    const standing = isOff ? ({ is: "disabled", by: `when: ${whens[0]}` } as const) : advisory;
    return {
      script,
      line: lineHolding(text, script, lineHolding(text, `${name}:`)),
      flags: ["-eo", "pipefail"],
      standing,
    };
  }),
);

export const circleci = pipeline(/(?:^|\/)\.circleci\/config\.yml$/, "the CircleCI pipeline", (config, text) => {
  const scheduled = Object.values(objectOf(config.workflows)).flatMap((workflow) =>
    listOf(valueAt(workflow, "jobs")).map(nameOf),
  );
  return Object.entries({ ...objectOf(config.commands), ...objectOf(config.jobs) }).flatMap(([name, job]) => {
    const isOff = scheduled.length > 0 && name in objectOf(config.jobs) && !scheduled.includes(name);
    const standing = isOff ? ({ is: "disabled", by: `no workflow runs ${name}` } as const) : undefined;
    return listOf(valueAt(job, "steps")).map((step) => {
      const script = String(
        valueAt(step, "run", "command") ??
          valueAt(step, "run") ??
          (/\/.*(?:test|lint)/.test(nameOf(step)) ? `orb ${nameOf(step)}` : ""),
      );
      return { script, line: lineHolding(text, script), cwd: "", flags: ["-eo", "pipefail"], standing };
    });
  });
});

export const preCommit = pipeline(/(?:^|\/)\.pre-commit-config\.ya?ml$/, "pre-commit", (config, text) =>
  listOf(config.repos)
    .flatMap((repo) => listOf(valueAt(repo, "hooks")).map(objectOf))
    .flatMap(({ id, entry, args, stages = config.default_stages }) => {
      const command = entry ?? (HOOK_COMMANDS.test(String(id)) ? (SPELLINGS[String(id)] ?? id) : undefined);
      if (command === undefined) return [];
      const standing =
        listOf(stages).join() === "manual" ? ({ is: "disabled", by: "stages: [manual]" } as const) : undefined;
      return { script: [command, ...listOf(args)].join(" "), line: lineHolding(text, `id: ${id}`), standing };
    }),
);

/** A YAML file that is one entry point. */
function pipeline(name: RegExp, title: string, stepsOf: (config: DataObject, text: string) => Step[]): CommandSource {
  const read = (text: string): EntryPoint[] | undefined => {
    const data = parseData("yaml", text);
    return data === undefined
      ? undefined
      : [{ name: "pipeline", title, isCheck: true, steps: stepsOf(objectOf(data), text) }];
  };
  return { name, read };
}

function nameOf(item: unknown): string {
  return typeof item === "string" ? item : (Object.keys(objectOf(item))[0] ?? "");
}
