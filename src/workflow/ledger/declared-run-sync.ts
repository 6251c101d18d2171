import { rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import { currentChange } from "../../repo/baseline/current.ts";
import type { Repo } from "../../repo/locate.ts";
import { type DeclaredRun, type Ending, PENDING_RUN, pendingRun, runStore } from "../../state/declared-run.ts";
import { adoptPendingPins, readPins } from "../contract/pins.ts";
import { textIn } from "../contract/workspace.ts";
import { adoptCheckpoints, createCheckpoint, listCheckpoints } from "./checkpoint.ts";
import { addEntry, adoptEntries, clearKeptLedger, MAX_REDS_KEPT, type Round } from "./ledger.ts";
import { writeProgress } from "./progress.ts";

/** Copies the agent's run, attestation, entries and checkpoints under the git directory. */
export async function adoptWork(repo: Repo): Promise<string | undefined> {
  const faults: string[] = [];
  /** The run is held whether or not these work, and the agent could make them fail. */
  const tolerate = async (what: string, work: () => unknown): Promise<void> => {
    try {
      await work();
    } catch (error) {
      faults.push(`truegreen could not ${what}: ${oneLine(messageOf(error), 300)}`);
    }
  };

  const isNew = adoptRun(repo);
  await tolerate("clear the run's request", () => rmSync(join(repo.root, PENDING_RUN), { force: true }));
  await tolerate("keep the attestation", () => adoptPendingPins(repo));
  await tolerate("keep a checkpoint", () => adoptCheckpoints(repo));
  const run = runStore(repo).read();
  if (run && !run.end) {
    const isAttested = await holdContract(repo, run);
    const entries = adoptEntries(repo, run);
    if (isNew) await tolerate("make a checkpoint", () => saveStart(repo, run));
    else if (isAttested) await tolerate("make a checkpoint", () => createCheckpoint(repo, "attested"));
    if (isNew || isAttested || entries.length > 0) await tolerate("write PROGRESS.md", () => writeProgress(repo));
  }
  return faults.join("\n") || undefined;
}

/** Saves the tree at once, since the same shell command may go on to change it. */
export async function noteStart(repo: Repo, run: DeclaredRun): Promise<void> {
  await regardless(() => saveStart(repo, run));
  writeProgress(repo);
}

export async function noteRound(
  repo: Repo,
  run: DeclaredRun,
  round: Omit<Round, "kind" | "id" | "time">,
): Promise<void> {
  const reds = round.reds.slice(0, MAX_REDS_KEPT).map((red) => oneLine(red, 200));
  addEntry(repo, run, { ...round, reds, kind: "round" });
  // A tree whose tests pass by a cheat has no red, and is nothing to go back to.
  const isGreen = round.state ? round.state.includes("GREEN") : round.redCount === 0;
  await regardless(() => isGreen && createCheckpoint(repo, "green"));
  await regardless(() => writeProgress(repo));
}

export async function closeRun(repo: Repo, state: Ending): Promise<void> {
  await adoptWork(repo);
  const run = runStore(repo).read();
  if (run && !run.end) runStore(repo).write({ ...run, end: { state, time: new Date().toISOString() } });
  await regardless(() => writeProgress(repo));
}

async function saveStart(repo: Repo, { startedAt }: DeclaredRun): Promise<void> {
  const isSaved = (await listCheckpoints(repo)).some(({ label, time }) => label === "start" && time >= startedAt);
  if (!isSaved) await createCheckpoint(repo, "start");
}

/** A second declaration never replaces a run that is under way. */
function adoptRun(repo: Repo): boolean {
  const offered = pendingRun(repo);
  if (!offered) return false;
  let isNew = false;
  runStore(repo).update((current) => {
    if (current && !current.end) return current;
    isNew = true;
    const { prd } = offered;
    // The agent may have trimmed the PRD before it declared the run.
    const handedOver = prd && currentChange(repo).before.read(prd.path);
    clearKeptLedger(repo);
    return { ...offered, prd: prd && { path: prd.path, text: handedOver ?? prd.text } };
  });
  return isNew;
}

/** Holds the run to its contract as first attested. Says whether that happened just now. */
async function holdContract(repo: Repo, run: DeclaredRun): Promise<boolean> {
  if (run.contract?.held) return false;
  const workspace = { root: repo.root, repo };
  const pins = readPins(repo);
  const path = run.contract?.path ?? pins.find(({ time }) => time >= run.startedAt)?.path;
  if (!path || !(pins.some((pin) => pin.path === path) || textIn(workspace, path)?.includes('"attestation"')))
    return false;
  const { standingVersion } = await import("../contract/standing.ts");
  const standing = standingVersion(workspace, path, { before: currentChange(repo).before });
  if (!standing) return false;
  const contract = { path, held: { text: standing.text, since: new Date().toISOString() } };
  runStore(repo).update((current = run) => (current.contract?.held ? current : { ...current, contract }));
  return true;
}

/** A failed checkpoint or progress note must not cost a command or Stop its verdict. */
async function regardless(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch {
    // The run is held all the same.
  }
}
