import { renameSync, statSync } from "node:fs";
import type { Finding } from "../core/finding.ts";
import { appendRecords, readRecords } from "../repo/files.ts";
import type { Repo } from "../repo/locate.ts";
import { withLock } from "../repo/lock.ts";
import { statePath } from "../repo/state.ts";
import { abridged } from "./finding-record.ts";

/** `refused` before it landed, `reported` after it did, `asked` of the person, `approved` by them, or let through. */
export type JournalAction = "refused" | "reported" | "asked" | "approved" | "deferred" | "requested";

export interface JournalEntry {
  readonly version: 1;
  readonly time: string;
  readonly action: JournalAction;
  readonly finding: Finding;
}

const MAX_BYTES = 4 * 2 ** 20;

/** The journal is history, for `log` and `stats`. A finding's present status is in the finding store. */
export function recordInJournal(repo: Repo, action: JournalAction, findings: readonly Finding[]): void {
  if (findings.length === 0) return;
  const file = statePath(repo, "journal.jsonl");
  const time = new Date().toISOString();
  const entries = findings.map((finding): JournalEntry => ({ version: 1, time, action, finding: abridged(finding) }));
  withLock(file, () => {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES) renameSync(file, `${file}.old`);
    appendRecords(file, entries);
  });
}

/** Oldest first. */
export function readJournal(repo: Repo): JournalEntry[] {
  const file = statePath(repo, "journal.jsonl");
  return [`${file}.old`, file].flatMap(readRecords<JournalEntry>).filter(({ finding }) => finding?.id);
}
