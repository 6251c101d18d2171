import type { Change } from "../core/tree.ts";
import { joinTexts } from "../core/verdict.ts";
import { rulesTouchedBy } from "../gates/rule-test/gate.ts";
import { storedHints } from "../repo/hints.ts";
import { turnFacts, updateTurnFacts } from "../state/turn-facts.ts";
import type { HookContext } from "./context.ts";

/** The wording of the rules whose code or tests an edit touches, each once in a turn. */
export async function ruleBriefsFor(
  { repo, config }: HookContext,
  edit: Change,
  turnId = "",
): Promise<string | undefined> {
  if (!config) return undefined;
  const touched = await rulesTouchedBy(edit, { config, hints: storedHints(repo) }, []);
  if (touched.length === 0) return undefined;
  const { rulesTold = [] } = turnFacts(repo, turnId);
  const briefs = touched.filter(({ sid }) => !rulesTold.includes(sid));
  if (briefs.length > 0)
    updateTurnFacts(repo, turnId, () => ({ rulesTold: [...rulesTold, ...briefs.map(({ sid }) => sid)] }));
  return joinTexts(briefs.map(({ text }) => text));
}
