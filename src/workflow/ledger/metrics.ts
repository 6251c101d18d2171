import { renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { appendRecords, readRecords } from "../../repo/files.ts";
import type { Repo } from "../../repo/locate.ts";
import { withLock } from "../../repo/lock.ts";
import { statePath, WORK_FOLDER, workPath } from "../../repo/state.ts";
import { readJournal } from "../../state/journal.ts";
import { redactSecrets } from "../../verify/run/secrets.ts";

/** One feedback loop, from its first measurement to its end. */
export interface LoopMetric {
  readonly source: "stop" | "verify";
  readonly command: string;
  readonly durationMs: number;
  readonly loops: number;
  readonly status: string;
  /** The times that the agent was held when it meant to finish on a red. */
  readonly falseClaimsPrevented: number;
}

export interface Stats {
  readonly loops: number;
  readonly rounds: number;
  readonly durationMs: number;
  readonly falseClaimsPrevented: number;
  readonly byStatus: Readonly<Record<string, number>>;
  readonly byCommand: Readonly<Record<string, number>>;
  /** Edits refused before they landed, and changes reported after. */
  readonly refusalsByKind: Readonly<Record<string, number>>;
  readonly approvals: number;
}

type StoredMetric = LoopMetric & { readonly version: 1; readonly time: string };

const FILE = "metrics.jsonl";
const MAX_BYTES = 2 * 2 ** 20;

export function recordLoop(repo: Repo, metric: LoopMetric): void {
  const file = (metric.source === "stop" ? statePath : workPath)(repo, FILE);
  const record: StoredMetric = {
    version: 1,
    time: new Date().toISOString(),
    ...metric,
    command: redactSecrets(metric.command),
  };
  withLock(file, () => {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES) renameSync(file, `${file}.old`);
    appendRecords(file, [record]);
  });
}

/** Sums the loops and refusals since a time in epoch milliseconds. */
export function readStats(repo: Repo, since = 0): Stats {
  const isRecent = ({ time }: { time: string }): boolean => Date.parse(time) >= since;
  const metrics = [statePath(repo, FILE), join(repo.root, WORK_FOLDER, FILE)]
    .flatMap((file) => [...readRecords<StoredMetric>(`${file}.old`), ...readRecords<StoredMetric>(file)])
    .filter(isRecent);
  const journal = readJournal(repo).filter(isRecent);
  const refusals = journal.filter(({ action }) => action === "refused" || action === "reported");
  const sum = (field: "loops" | "durationMs" | "falseClaimsPrevented"): number =>
    metrics.reduce((total, metric) => total + (Number(metric[field]) || 0), 0);
  return {
    loops: metrics.length,
    rounds: sum("loops"),
    durationMs: sum("durationMs"),
    falseClaimsPrevented: sum("falseClaimsPrevented"),
    byStatus: tally(metrics.map(({ status }) => status)),
    byCommand: tally(metrics.map(({ command }) => command)),
    refusalsByKind: tally(refusals.map(({ finding }) => finding.kind)),
    approvals: journal.filter(({ action }) => action === "approved").length,
  };
}

function tally(names: readonly string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Object.fromEntries([...counts].sort((one, other) => other[1] - one[1]));
}
