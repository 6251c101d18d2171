import { isBlocking } from "../core/finding.ts";
import { mergeVerdicts, type Verdict } from "../core/verdict.ts";
import { workingTree } from "../repo/trees.ts";
import { turnOf } from "../state/turns.ts";
import { needsAtEdit } from "../verify/at-edit/needed.ts";
import type { HookContext } from "./context.ts";
import type { ToolEvent } from "./events.ts";
import { ruleBriefsFor } from "./rule-briefs.ts";
import { ruleOnChange } from "./ruling.ts";
import { proposeCall, recordCall } from "./tool-call.ts";

/** Judges a tool call before it runs: it passes, is refused, or goes to the person. */
export async function beforeTool(hook: HookContext, event: ToolEvent): Promise<Verdict> {
  const proposal = await proposeCall(hook, event);
  const { intent, change, added } = proposal;
  const turn = hook.attempt("The prompt was not taken into account.", () =>
    turnOf(hook.readActivity(), event.sessionId),
  );
  const findings = await ruleOnChange(hook, turn, [...intent.findings, ...added], change, "edit");
  const blocking = findings.filter(isBlocking);
  const announce = findings.length > 0 ? await import("./announce.ts") : undefined;
  const refusal = blocking.length > 0 ? announce?.refuseCall(hook, event, blocking, turn?.id) : undefined;
  const edit = { before: workingTree(hook.repo), after: change.after, paths: [...intent.edits.keys()] };
  const needsAfterHook = refusal ? refusal.ask !== undefined : hook.config && (await needsAtEdit(hook.config, edit));
  await recordCall(hook, event, proposal, { mayRun: !refusal?.block, needsAfterHook });
  if (refusal && edit.paths.length > 0) {
    const { keepRefusedEdit } = await import("../state/refused-edits.ts");
    hook.attempt("The refused edit was not kept.", () =>
      keepRefusedEdit(
        hook.repo,
        blocking.map(({ id }) => id),
        edit,
      ),
    );
  }
  if (refusal?.block) return refusal;
  return mergeVerdicts([
    refusal ?? {},
    announce?.letThrough(hook, findings, turn?.id) ?? {},
    { tellAgent: await ruleBriefsFor(hook, edit, turn?.id) },
  ]);
}
