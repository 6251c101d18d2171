import type { Finding } from "../core/finding.ts";
import { readIfPresent, readRecords } from "../repo/files.ts";
import type { Repo } from "../repo/locate.ts";
import { statePath } from "../repo/state.ts";
import type { FindingRecord, Status } from "./finding-record.ts";
import { readJournal } from "./journal.ts";

interface EarlierApproval {
  readonly time: string;
  readonly channel: string;
  readonly finding?: Pick<Finding, "id" | "kind" | "path" | "test" | "message" | "cause">;
}

/** Stands in for the text of a finding of which only the id was kept. The next review finds the finding itself. */
const UNKNOWN: Omit<Finding, "id"> = {
  gate: "anticheat",
  kind: "test-removed",
  level: "ask",
  path: ".",
  line: 1,
  message: "was found before the upgrade",
  next: "",
};

/** The statuses that releases before the finding store spread over four files. Those files are left as they are. */
export function earlierFindings(repo: Repo): FindingRecord[] {
  const activity = earlierFile(repo, "activity.json");
  const approvals = readRecords<EarlierApproval>(statePath(repo, "approvals.jsonl"));
  const held = listOf<Finding>(earlierFile(repo, "stop.json").held);
  const journal = readJournal(repo);
  const latest = new Map(journal.map((entry) => [entry.finding.id, entry]));
  const recordOf = (id: string, status: Status): FindingRecord => {
    const entry = latest.get(id);
    return { finding: entry?.finding ?? { ...UNKNOWN, id }, status, time: entry ? Date.parse(entry.time) : 0 };
  };
  const records: FindingRecord[] = [
    ...listOf<string>(activity.denied)
      .filter((id) => latest.has(id))
      .map((id) => recordOf(id, "refused")),
    ...journal.filter(({ action }) => action === "asked").map(({ finding }) => recordOf(finding.id, "asked")),
    ...listOf<string>(activity.open).map((id) => recordOf(id, latest.has(id) ? "open" : "found")),
    ...held.map((finding) => ({ ...recordOf(finding.id, "open"), finding, isFromRun: true })),
    ...listOf<string>(activity.settled).map((id) => recordOf(id, "users")),
    // Should the store itself be lost, the log still knows what a person approved.
    ...journal
      .filter(({ action }) => action === "approved")
      .map(({ finding: { waiver, ...finding }, time }): FindingRecord => {
        return { finding, status: "approved", time: Date.parse(time), channel: waiver?.replace(/^approved /, "") };
      }),
    ...approvals.flatMap(({ finding, time, channel }): FindingRecord[] => {
      if (!finding?.id) return [];
      const whole = { ...recordOf(finding.id, "approved").finding, ...finding, waiver: undefined };
      return [{ finding: whole, status: "approved", time: Date.parse(time), channel }];
    }),
  ];
  return [...new Map(records.map((record) => [record.finding.id, record])).values()];
}

/** The reds that agents had left, as verifier by key. */
export function earlierOwnReds(repo: Repo): [key: string, verifier: string][] {
  return Object.entries(earlierFile(repo, "stop.json").ownReds ?? {});
}

function earlierFile(repo: Repo, name: string): Record<string, object | undefined> {
  const text = readIfPresent(statePath(repo, name));
  try {
    return JSON.parse(text ?? "{}") ?? {};
  } catch {
    // The file's own store reports that it is corrupt.
    return {};
  }
}

function listOf<T>(value: unknown): T[] {
  return Array.isArray(value) ? value.filter(Boolean) : [];
}
