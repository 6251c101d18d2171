import { dirname, join } from "node:path";
import { UserError } from "../../../core/errors.ts";
import { applyMutation, type Mutation } from "../../../languages/mutations.ts";
import { type CommandResult, runCommand } from "../../run/process.ts";
import { lastWords, runInCopy } from "../command.ts";
import type { VerifierCopy } from "../copy.ts";
import { whileBroken } from "../isolation.ts";
import { loadLanguages } from "../languages.ts";
import { type ProbeSetting, verifiersFor } from "../setting.ts";
import type { MutationPlan } from "./plan.ts";
import { type MutantStatus, mutantTimeoutMs } from "./results.ts";

/** One worker's copy, in which it tries mutants one after another. */
export interface Worker {
  /** Throws unless the tests pass without a mutant. */
  requireGreen(plan: MutationPlan, options?: { readonly again: boolean }): Promise<void>;
  /** Whether the tests notice when the file cannot be loaded at all. */
  isReached(plan: MutationPlan): Promise<boolean>;
  /** Undefined when the deadline cut the run short. */
  test(plan: MutationPlan, mutation: Mutation, deadline: number): Promise<MutantStatus | undefined>;
}

export function createWorker(copy: VerifierCopy, setting: ProbeSetting, timeoutSeconds: number | undefined): Worker {
  const { config } = setting;
  const greenMs = new Map<string, number>();
  const keyOf = (plan: MutationPlan): string => JSON.stringify(verifiersFor(setting, plan.path));

  const firstRed = async (plan: MutationPlan, timeoutMs?: number): Promise<CommandResult | undefined> => {
    for (const verifier of verifiersFor(setting, plan.path)) {
      const result = await runInCopy(copy, verifier, { config, timeoutMs, env: copy.bailEnvironment });
      if (result.exitCode !== 0) return result;
    }
    return undefined;
  };
  const withText = async <T>(plan: MutationPlan, text: string, work: () => Promise<T>): Promise<T> => {
    const undo = copy.apply(new Map([[plan.path, text]]));
    return await work().finally(() => copy.apply(undo));
  };
  const compiles = async (plan: MutationPlan, { output }: CommandResult): Promise<boolean> => {
    const language = (await loadLanguages()).of(plan.path);
    const command = output.trim() === "" ? language?.compileCommand : undefined;
    const cwd = dirname(join(copy.root, plan.path));
    const words =
      command &&
      (await runCommand({ command, cwd, env: copy.environment(), timeoutMs: 120_000, sandbox: config.sandbox }));
    return !language?.compileError.test(words ? words.output : output);
  };
  const limitOf = (plan: MutationPlan): number =>
    timeoutSeconds ? timeoutSeconds * 1000 : mutantTimeoutMs(greenMs.get(keyOf(plan)) ?? 0);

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
        : `Mutation needs a green run.${leftOutHint(copy)}`;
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

function leftOutHint({ leftOut: [path] }: VerifierCopy): string {
  return path ? ` ${path} was too large to copy: if they need it, name it in "copyIgnored".` : "";
}
