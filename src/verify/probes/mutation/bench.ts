import { dirname, join } from "node:path";
import { UserError } from "../../../core/errors.ts";
import { applyMutation, type Mutation } from "../../../languages/mutations.ts";
import { languageOf } from "../../../languages/registry.ts";
import type { ScratchCopy } from "../../../repo/scratch/copy.ts";
import { type CommandResult, runCommand } from "../../run/process.ts";
import { whileBroken } from "../isolation.ts";
import { lastWords, type ProbeSetting, runInCopy, verifiersFor } from "../setting.ts";
import type { MutationPlan } from "./plan.ts";
import type { MutantStatus } from "./results.ts";

/** One worker's copy, in which it tries mutants one after another. */
export interface Bench {
  /** Throws unless the tests pass without a mutant. */
  requireGreen(plan: MutationPlan, options?: { readonly again: boolean }): Promise<void>;
  /** Whether the tests notice when the file cannot be loaded at all. */
  isReached(plan: MutationPlan): Promise<boolean>;
  /** Undefined when the deadline cut the run short. */
  test(plan: MutationPlan, mutation: Mutation, deadline: number): Promise<MutantStatus | undefined>;
}

const DOES_NOT_COMPILE: Record<string, RegExp> = {
  javascript: /\bTS\d{4,5}: |Transform failed|\[PARSE_ERROR\]|^\s*\^+\s*\n+\W*SyntaxError: /m,
  python: /^\W*(?:E\s+)?\^+\s*\n\W*(?:E\s+)?(?:Syntax|Indentation)Error: |^Found \d+ errors? in \d+ files?/m,
  go: /\[(?:build|setup) failed\]|^# \S+.*\n\S*\.go:\d+:\d+: /m,
  rust: /^error(?:\[E\d+\]:|: could not compile)/m,
  ruby: /\bSyntaxError\b|: syntax errors?\b/,
  java: /\.java:\d+: error: |COMPILATION ERROR|[Cc]ompilation fail/,
};
/** For a test command that prints nothing. These run in the file's folder. */
const COMPILE: Record<string, string> = { go: "go build .", rust: "cargo check --quiet" };

export function createBench(copy: ScratchCopy, setting: ProbeSetting, timeoutSeconds: number | undefined): Bench {
  const { config } = setting;
  const greenMs = new Map<string, number>();
  const keyOf = (plan: MutationPlan): string => JSON.stringify(verifiersFor(setting, plan.path));
  // One failure is all that a mutant needs.
  const env = { PYTEST_ADDOPTS: `${process.env.PYTEST_ADDOPTS ?? ""} -x`.trim() };

  const firstRed = async (plan: MutationPlan, timeoutMs?: number): Promise<CommandResult | undefined> => {
    for (const verifier of verifiersFor(setting, plan.path)) {
      const result = await runInCopy(copy, verifier, { config, timeoutMs, env });
      if (result.exitCode !== 0) return result;
    }
    return undefined;
  };
  const withText = async <T>(plan: MutationPlan, text: string, work: () => Promise<T>): Promise<T> => {
    const undo = copy.apply(new Map([[plan.path, text]]));
    return await work().finally(() => copy.apply(undo));
  };
  const compiles = async (plan: MutationPlan, { output }: CommandResult): Promise<boolean> => {
    const language = languageOf(plan.path) ?? "";
    const command = output.trim() === "" ? COMPILE[language] : undefined;
    const cwd = dirname(join(copy.root, plan.path));
    const words =
      command && (await runCommand({ command, cwd, env: copy.env, timeoutMs: 120_000, sandbox: config.sandbox }));
    return !DOES_NOT_COMPILE[language]?.test(words ? words.output : output);
  };
  const limitOf = (plan: MutationPlan): number =>
    timeoutSeconds ? timeoutSeconds * 1000 : 2 * (greenMs.get(keyOf(plan)) ?? 0) + 4000;

  return {
    async requireGreen(plan: MutationPlan, { again } = { again: false }): Promise<void> {
      if (greenMs.has(keyOf(plan)) && !again) return;
      const startedAt = Date.now();
      // Mutants are written from the decoded text, so the decoding alone must not fail a test.
      const red = await withText(plan, plan.text, () => firstRed(plan));
      greenMs.set(keyOf(plan), Date.now() - startedAt);
      if (!red) return;
      const fault = red.timedOut ? "ran out of time" : "failed";
      const cure = again
        ? "They passed at first, so they are flaky or leave state behind, and no kill can be trusted."
        : 'Mutation needs a green run. If they pass in your tree, name the ignored files that they need in "copyIgnored".';
      throw new UserError(`The tests ${fault} without any mutant. ${cure}\n${lastWords(copy, red)}`);
    },
    isReached: async (plan: MutationPlan): Promise<boolean> =>
      (await whileBroken(copy, [plan.path], () => firstRed(plan, limitOf(plan)))) !== undefined,
    test: (plan: MutationPlan, mutation: Mutation, deadline: number): Promise<MutantStatus | undefined> =>
      withText(plan, applyMutation(plan.text, mutation), async () => {
        const timeoutMs = Math.min(limitOf(plan), deadline - Date.now());
        const red = await firstRed(plan, timeoutMs);
        if (!red) return "survived";
        if (red.timedOut) return timeoutMs < limitOf(plan) ? undefined : "timeout";
        return (await compiles(plan, red)) ? "killed" : "invalid";
      }),
  };
}
