import { UserError } from "../core/errors.ts";
import { type Repo, requireRepo } from "../repo/locate.ts";
import { type DeclaredRun, latestRun } from "../state/declared-run.ts";

/** The run that a ledger command is about. Throws a UserError when there is none, or `isOpen` and it has ended. */
export function requireRun({ isOpen }: { isOpen: boolean }): { repo: Repo; run: DeclaredRun } {
  const repo = requireRepo();
  const run = latestRun(repo);
  if (run && !(isOpen && run.end)) return { repo, run };
  const last = run?.end ? ` The last one ended as ${run.end.state}.` : "";
  throw new UserError(`No run is under way.${last} Declare one with "truegreen ledger init --task TEXT".`);
}
