import { isForeign } from "../core/file-roles.ts";
import { type Finding, isBlocking, isTracked } from "../core/finding.ts";
import { mergeVerdicts, type Verdict } from "../core/verdict.ts";
import { configIn } from "../gates/baseline-config.ts";
import { languageOf } from "../languages/registry.ts";
import type { Turn } from "../repo/baseline/activity.ts";
import { rememberedView } from "../repo/baseline/view.ts";
import { repoPath } from "../repo/locate.ts";
import { workingTree } from "../repo/trees.ts";
import { recordApprovals } from "../state/approvals.ts";
import { findingsWith, readFindings, setStatus } from "../state/findings.ts";
import { recordInJournal } from "../state/journal.ts";
import { keepRedVersions } from "../state/red-versions.ts";
import { updateTurnFacts } from "../state/turn-facts.ts";
import { turnOf } from "../state/turns.ts";
import { syncDeclaredRun } from "../workflow/ledger/run-events.ts";
import type { HookContext } from "./context.ts";
import type { ToolEvent } from "./events.ts";
import { ruleBriefsFor } from "./rule-briefs.ts";
import { ruleOnChange } from "./ruling.ts";
import { type CallResult, reviewCall } from "./tool-result.ts";

/** Checks the tree after a tool that can write, and tells the agent once of each new finding. */
export async function afterTool(hook: HookContext, event: ToolEvent): Promise<Verdict> {
  const { repo } = hook;
  const { tool } = event;
  if (event.hasRun) {
    const asked = readFindings(repo).filter(({ status, toolId }) => status === "asked" && toolId === tool.id);
    recordApprovals(
      repo,
      asked.map(({ finding }) => finding),
      "in a dialog",
    );
  }
  const { wrote, review } = await reviewCall(hook, event);
  const activity = hook.readActivity();
  const turn = turnOf(activity, event.sessionId);
  if (turn && tool.kind === "shell") await readCommandOutput(hook, event, tool.command, turn, wrote);

  const found = review ? await tellOfFindings(hook, event, review, turn) : {};
  const verdicts = [found];
  if (activity && wrote.length > 0 && !found.block) {
    const written = { ...rememberedView(repo, activity, hook.copies).change, paths: wrote };
    hook.config ??= await configIn(written.before, hook.judgeOptions("tool"));
    // An edit got its rules before it ran.
    if (tool.kind !== "edit") verdicts.push({ tellAgent: await ruleBriefsFor(hook, written, turn?.id) });
    const { checkAtEdit } = await import("../verify/at-edit/check.ts");
    verdicts.push({ tellAgent: await checkAtEdit(repo, hook.config, written, turn?.id) });
  }
  if (tool.kind === "shell") verdicts.push({ tellAgent: await syncDeclaredRun(repo) });
  return mergeVerdicts(verdicts);
}

async function tellOfFindings(
  hook: HookContext,
  event: ToolEvent,
  { findings, change, undo }: NonNullable<CallResult["review"]>,
  turn: Turn | undefined,
): Promise<Verdict> {
  const untold = new Set(findingsWith(hook.repo, "found").map(({ id }) => id));
  const open = new Set(findingsWith(hook.repo, "open").map(({ id }) => id));
  const isDue = (finding: Finding): boolean => isTracked(finding) && (untold.has(finding.id) || open.has(finding.id));
  const ruled = await ruleOnChange(hook, turn, findings.filter(isDue), change, "tool");
  if (ruled.length === 0) return {};
  const { letThrough, settingOf } = await import("./announce.ts");
  const passed = letThrough(hook, ruled, turn?.id);
  const fresh = ruled.filter((finding) => isBlocking(finding) && untold.has(finding.id));
  if (fresh.length === 0) return passed;
  setStatus(hook.repo, fresh, "open", { turnId: turn?.id });
  recordInJournal(hook.repo, "reported", fresh);
  const { aftermathText } = await import("../report/refusal-text.ts");
  return { ...passed, block: aftermathText(fresh, settingOf(hook, event), undo) };
}

/** Notes which checks a command ran and which tests it showed failing. */
async function readCommandOutput(
  { repo }: HookContext,
  { output = "", hasFailed, cwd }: ToolEvent,
  command: string,
  turn: Turn,
  wrote: readonly string[],
): Promise<void> {
  // Neither prose nor what a test run leaves behind can have turned a test red.
  const isEdit = (path: string): boolean =>
    !isForeign(path) && !path.endsWith(".md") && (!wrote.includes(path) || languageOf(path) !== undefined);
  const sighting = { seenIn: "output", turnId: turn.id, isAfterEdit: turn.changedPaths.some(isEdit) } as const;
  const failed = await (await import("../policy/sightings.ts")).recordSightings(repo, output, sighting);
  keepRedVersions(
    repo,
    turn,
    failed.map(({ title }) => title),
  );
  const { kindsRunBy } = await import("../runners/invocations.ts");
  const folder = repoPath(repo, cwd) || ".";
  const kinds = [...kindsRunBy(command, folder, workingTree(repo)), ...(failed.length > 0 ? (["test"] as const) : [])];
  if (kinds.length === 0) return;
  updateTurnFacts(repo, turn.id, ({ checksRun, hasFailedCheck }) => ({
    checksRun: [...new Set([...checksRun, ...kinds])],
    hasFailedCheck: hasFailedCheck || hasFailed === true || failed.length > 0,
  }));
}
