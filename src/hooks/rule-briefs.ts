import { once } from "../core/lazy.ts";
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
  const told = once(() => turnFacts(repo, turnId).rulesTold ?? []);
  const briefs = await rulesTouchedBy(edit, { config, hints: storedHints(repo) }, told);
  if (briefs.length > 0)
    updateTurnFacts(repo, turnId, () => ({ rulesTold: [...told(), ...briefs.map(({ sid }) => sid)] }));
  return joinTexts(briefs.map(({ text }) => text));
}
