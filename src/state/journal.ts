import { renameSync, statSync } from "node:fs";
import type { Finding } from "../core/finding.ts";
import { appendRecords, readRecords } from "../repo/files.ts";
import type { Repo } from "../repo/locate.ts";
import { withLock } from "../repo/lock.ts";
import { statePath } from "../repo/state.ts";

/** `refused` before it landed, `reported` after it did, `asked` of the person, or `approved` by them. */
export type JournalAction = "refused" | "reported" | "asked" | "approved";

export interface JournalEntry {
  readonly version: 1;
  readonly time: string;
  readonly action: JournalAction;
  readonly finding: Finding;
}

const MAX_BYTES = 4 * 2 ** 20;
const MAX_EXCERPT = 400;

export function recordInJournal(repo: Repo, action: JournalAction, findings: readonly Finding[]): void {
  if (findings.length === 0) return;
  const file = statePath(repo, "journal.jsonl");
  const time = new Date().toISOString();
  const entries = findings.map((finding): JournalEntry => {
    const [was, now] = [finding.was?.slice(0, MAX_EXCERPT), finding.now?.slice(0, MAX_EXCERPT)];
    return { version: 1, time, action, finding: { ...finding, was, now } };
  });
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
