import type { Verifier } from "../../core/config/verifiers.ts";
import { invocationsOf } from "../../runners/invocations.ts";
import { parseFlags } from "../../runners/narrowing/flags.ts";
import { commandSettings } from "../../runners/narrowing/reach.ts";

/** Whether a verifier runs a test file, by its runners' arguments and configs. True where that cannot be told. */
export async function testFileFilter(verifier: Verifier, root: string): Promise<(testFile: string) => boolean> {
  const takers: ((file: string) => boolean)[] = [];
  for (const { command, matches } of invocationsOf(verifier, root)) {
    for (const { runner, args } of matches.filter((match) => match.runner.role === "test")) {
      const { selector } = (await runner.select?.()) ?? {};
      const parsed = parseFlags(args, runner);
      if (!selector || !parsed) return (): boolean => true;
      const { folder } = command;
      const env = { ...process.env, ...verifier.env, ...command.env };
      const { reaches } = await commandSettings(runner, parsed, { root, folder, env, readsConfig: !selector.isFilter });
      takers.push((file) => file.startsWith(folder) && selector.takes.test(file) && reaches(file.slice(folder.length)));
    }
  }
  return (file): boolean => takers.length === 0 || takers.some((takes) => takes(file));
}
