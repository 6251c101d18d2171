import type { Verifier } from "../../core/config/verifiers.ts";
import { narrowCommand } from "../../runners/narrowing/narrow.ts";
import { perFileCommands } from "../../runners/narrowing/per-file.ts";
import { isProse } from "../affected/scope.ts";

/** The verifier as commands for just `files`. None if it checks none of them, and undefined if it cannot be narrowed. */
export async function verifiersForFiles(
  verifier: Verifier,
  root: string,
  files: readonly string[],
): Promise<Verifier[] | undefined> {
  if (verifier.runFiles) {
    const run = await narrowCommand(verifier, root, {
      files: files.filter((file) => verifier.paths || !isProse(file)),
    });
    return run ? [{ ...verifier, run, kind: "lint" }] : [];
  }
  const commands = await perFileCommands(verifier, root, files);
  return commands?.map(({ run, cwd, env }) => ({
    ...verifier,
    run,
    cwd,
    kind: "lint",
    env: { ...verifier.env, ...env },
  }));
}
