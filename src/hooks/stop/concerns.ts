import { mustFix, type Red } from "../../completion/assessment.ts";
import { reachesAny } from "../../completion/reach.ts";
import type { Finding } from "../../core/finding.ts";
import { readReds } from "../../state/known-reds.ts";
import { isProse } from "../../verify/affected/scope.ts";
import type { Stop } from "./situation.ts";

/** The agent's reds that can hold this turn. One that an earlier turn left does so only if this turn takes it up. */
export function redsOfTurn(stop: Stop, reds: readonly Red[]): Red[] {
  const { repo, turn, trigger } = stop;
  const left = new Set(trigger.leftReds.map(({ key }) => key));
  const earlier = new Set(
    readReds(repo).flatMap(({ key = "", turnId }) => (left.has(key) && turnId !== turn.id ? key : [])),
  );
  const isTakenUp = (red: Red): boolean => trigger.request !== undefined || takesUp(stop, red.file);
  return reds.filter((red) => mustFix(red) && !red.isUnmeasured && (!earlier.has(red.key) || isTakenUp(red)));
}

/** Whether an open finding can hold this turn, by the same rule. */
export function isFindingOfTurn(stop: Stop, { id, path, testFiles = [] }: Finding): boolean {
  const record = stop.records.find(({ finding }) => finding.id === id);
  const isNews =
    record?.status !== "open" || (record.turnId === stop.turn.id && stop.loop.blocks === 0 && !stop.loop.logged);
  return isNews || [path, ...testFiles].some((file) => takesUp(stop, file));
}

/** A turn takes a file up by touching it or the source that it reaches, or by saying that all is green. */
function takesUp({ change, turnPaths, claims, run }: Stop, file: string | undefined): boolean {
  if (run || claims.some(({ isAboutAll }) => isAboutAll)) return true;
  return file === undefined ? !turnPaths.every(isProse) : reachesAny(change.after, file, turnPaths);
}
