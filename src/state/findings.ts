import { type Finding, isTracked } from "../core/finding.ts";
import { isWaivable } from "../core/policy.ts";
import type { Repo } from "../repo/locate.ts";
import { openStore, type Store, statePath } from "../repo/state.ts";
import { abridged, type FindingRecord, type Status, type StatusDetails } from "./finding-record.ts";
import { recordInJournal } from "./journal.ts";
import { earlierFindings } from "./migration.ts";

/** The statuses of findings that the agent's work has in the tree. */
const IN_TREE: readonly Status[] = ["found", "open", "deferred", "requested", "listed"];
/** These only matter for a while, so the oldest make room. */
const PASSING: readonly Status[] = ["refused", "asked", "listed"];
const MAX_PASSING = 2000;
const WAITING_MS = 24 * 60 * 60 * 1000;

/** One record for each finding, the latest change last. */
export function readFindings(repo: Repo): readonly FindingRecord[] {
  return storeOf(repo).read()?.records ?? earlierFindings(repo);
}

export function findingsWith(repo: Repo, ...statuses: Status[]): Finding[] {
  return readFindings(repo).flatMap(({ finding, status }) => (statuses.includes(status) ? [finding] : []));
}

export function setStatus(repo: Repo, findings: readonly Finding[], status: Status, details: StatusDetails = {}): void {
  if (findings.length > 0) updateFindings(repo, (records) => withStatus(records, findings, status, details));
}

export function forgetFindings(repo: Repo, isGone: (record: FindingRecord) => boolean): void {
  if (readFindings(repo).some(isGone)) updateFindings(repo, (records) => records.filter((record) => !isGone(record)));
}

export function usersIds(repo: Repo): string[] {
  return findingsWith(repo, "users").map(({ id }) => id);
}

/** For when the baseline has moved over the user's edits. */
export function forgetUsers(repo: Repo): void {
  forgetFindings(repo, ({ status }) => status === "users");
}

/** The findings that are no news when they turn up in the tree. */
export function knownIds(repo: Repo): Set<string> {
  const known = readFindings(repo).filter((record) => record.status !== "found" && !isOutOfTree(record));
  return new Set(known.map(({ finding }) => finding.id));
}

/** The records of what a person could allow: open findings, and calls that were refused lately. */
export function waitingRecords(repo: Repo): FindingRecord[] {
  return readFindings(repo).filter(
    ({ status, time }) =>
      status === "open" || ((status === "refused" || status === "asked") && Date.now() - time < WAITING_MS),
  );
}

/** What the word `approve` covers: the waiting findings of `turnId`, else of the latest turn but `othersTurns`. */
export function lastPutToUser(repo: Repo, turnId?: string, othersTurns: readonly string[] = []): Finding[] {
  const waiting = waitingRecords(repo).filter(
    (record) => isWaivable(record.finding) && !othersTurns.includes(record.turnId ?? ""),
  );
  const latest = waiting.find((record) => turnId !== undefined && record.turnId === turnId) ?? waiting.at(-1);
  return waiting.filter((record) => record.turnId === latest?.turnId).map(({ finding }) => finding);
}

/**
 * Takes in a review of the whole change, or of `judgedPaths`, and returns its findings less the user's: the new ones in
 * files that the user has just edited. Forgets findings that are fixed, so that one is reported again if it comes back.
 */
export function recordReview(
  repo: Repo,
  findings: readonly Finding[],
  editedByUser: readonly string[],
  judgedPaths?: readonly string[],
): Finding[] {
  const stored = readFindings(repo);
  const statusOf = new Map(stored.map(({ finding, status }) => [finding.id, status]));
  const inTree = new Set(stored.filter((record) => !isOutOfTree(record)).map(({ finding }) => finding.id));
  const fresh = findings.filter((finding) => isTracked(finding) && !inTree.has(finding.id));
  const users = fresh.filter(({ path }) => editedByUser.includes(path));
  const present = new Set(findings.map(({ id }) => id));
  const judged = judgedPaths && new Set(judgedPaths);
  const hasLeft = ({ finding, status, isFromRun, isPast }: FindingRecord): boolean =>
    IN_TREE.includes(status) &&
    !isFromRun &&
    !isPast &&
    !present.has(finding.id) &&
    (judged?.has(finding.path) ?? true);
  if (fresh.length > 0 || stored.some(hasLeft)) {
    updateFindings(repo, (records) => {
      const kept = records.flatMap((record) => {
        if (!hasLeft(record)) return [record];
        return record.status === "listed" ? [{ ...record, isPast: true }] : [];
      });
      return withStatus(withStatus(kept, fresh, "found"), users, "users");
    });
  }
  return findings.filter((finding) => !users.includes(finding) && statusOf.get(finding.id) !== "users");
}

/** Gives the findings that the policy let through their status, and returns those that are news to the user. */
export function recordLetThrough(repo: Repo, findings: readonly Finding[], turnId?: string): Finding[] {
  // Stop has nothing to check of a note, and a commit may pass with it.
  setStatus(
    repo,
    findings.filter(({ ruling }) => ruling === "noted"),
    "listed",
    { turnId },
  );
  const records = new Map(readFindings(repo).map((record) => [record.finding.id, record]));
  return (["requested", "deferred"] as const).flatMap((status) => {
    const fresh = findings.filter(({ id, ruling }) => {
      const record = records.get(id);
      // What replay left open stays so until replay clears it, or the person asks for it.
      return ruling === status && record?.status !== status && !(record?.isFromRun && status === "deferred");
    });
    setStatus(repo, fresh, status, { turnId });
    recordInJournal(repo, status, fresh);
    return fresh;
  });
}

/** What one Stop made of the findings. */
export interface StopOutcome {
  /** They hold the agent, or stand in the receipt's first line. */
  readonly open: readonly Finding[];
  /** The same, of those that only running the tests could find. Leave it out if this Stop did not get to run them. */
  readonly openFromRuns?: readonly Finding[];
  /** The receipt shows them. Give none while the agent is still held. */
  readonly listed: readonly Finding[];
}

export function recordStop(repo: Repo, turnId: string, { open, openFromRuns, listed }: StopOutcome): void {
  if (open.length + listed.length + (openFromRuns?.length ?? 0) + findingsWith(repo, "open").length === 0) return;
  updateFindings(repo, (stored) => {
    const records = stored.filter(({ isFromRun }) => !(isFromRun && openFromRuns));
    const stays = new Set(
      records.filter(({ status, isFromRun }) => status === "approved" || isFromRun).map(({ finding }) => finding.id),
    );
    const closed = listed.filter((finding) => isTracked(finding) && !stays.has(finding.id));
    const held = { turnId, heldTurn: turnId };
    const judged = withStatus(withStatus(records, closed, "listed", { turnId }), open, "open", held);
    return withStatus(judged, openFromRuns ?? [], "open", { ...held, isFromRun: true });
  });
}

function isOutOfTree({ status, isPast }: FindingRecord): boolean {
  return status === "refused" || status === "asked" || isPast === true;
}

function withStatus(
  records: readonly FindingRecord[],
  findings: readonly Finding[],
  status: Status,
  details: StatusDetails = {},
): FindingRecord[] {
  const time = Date.now();
  const changed = new Map(findings.map((one) => [one.id, { finding: abridged(one), status, time, ...details }]));
  return [...records.filter(({ finding }) => !changed.has(finding.id)), ...changed.values()];
}

export function updateFindings(
  repo: Repo,
  change: (records: readonly FindingRecord[]) => readonly FindingRecord[],
): void {
  storeOf(repo).update((stored) => {
    const records = change(stored?.records ?? earlierFindings(repo));
    const surplus = new Set(records.filter(({ status }) => PASSING.includes(status)).slice(0, -MAX_PASSING));
    return { records: records.filter((record) => !surplus.has(record)) };
  });
}

function storeOf(repo: Repo): Store<{ readonly records: readonly FindingRecord[] }> {
  return openStore(
    statePath(repo, "findings.json"),
    1,
    ({ records }) => Array.isArray(records) && records.every((record) => typeof record?.finding?.id === "string"),
  );
}
