import { rmSync } from "node:fs";
import * as z from "zod/mini";
import { appendRecords, readRecords } from "../../repo/files.ts";
import type { Repo } from "../../repo/locate.ts";
import { withLock } from "../../repo/lock.ts";
import { statePath, WORK_FOLDER, workPath } from "../../repo/state.ts";
import { workingTree } from "../../repo/trees.ts";
import type { DeclaredRun } from "../../state/declared-run.ts";
import { redactSecrets } from "../../verify/run/secrets.ts";

export const RUN_STATES = [
  "INTAKE",
  "CONTEXT_PACK",
  "PRECHECK",
  "BASELINE",
  "TRIAGE",
  "PLAN_ONE_FIX",
  "INNER_VERIFY",
  "OUTER_VERIFY",
  "SMOKE_ASSERT",
  "QUALITY_REVIEW",
  "PRD_COVERAGE",
  "GATE",
  "REPORT",
] as const;
export type RunState = (typeof RUN_STATES)[number];

const stamp = { id: z.string(), time: z.iso.datetime() };
const text = z.optional(z.string());

/** What the agent says that it is doing. It holds no count: counts are measured. */
const stepSchema = z.object({
  ...stamp,
  kind: z.literal("step"),
  state: z.enum(RUN_STATES),
  note: text,
  fix: z.optional(z.object({ hypothesis: z.string(), prediction: text, change: text })),
  score: z.optional(z.number()),
  rule: z.optional(z.object({ text: z.string(), evidence: z.string() })),
  simplification: z.optional(z.object({ text: z.string(), ceiling: z.string(), revisit: z.string() })),
  smoke: z.optional(z.array(z.object({ command: z.string(), isGreen: z.boolean() }))),
});

/** One measurement by `verify`, `gate` or Stop. */
const roundSchema = z.object({
  ...stamp,
  kind: z.literal("round"),
  source: z.enum(["verify", "gate", "stop"]),
  redCount: z.int().check(z.gte(0)),
  reds: z.readonly(z.array(z.string())),
  isWhole: z.boolean(),
  state: text,
  quarantined: z.optional(z.readonly(z.array(z.string()))),
});

const entrySchema = z.discriminatedUnion("kind", [stepSchema, roundSchema]);

export type Step = z.infer<typeof stepSchema>;
export type Round = z.infer<typeof roundSchema>;
export type Entry = Step | Round;
type Draft = Omit<Step, "id" | "time"> | Omit<Round, "id" | "time">;

export const MAX_REDS_KEPT = 50;
const WORK_LEDGER = "ledger.jsonl";

/** A run's entries in the order in which the hooks saw them, then those that they have not seen yet. */
export function readLedger(repo: Repo, run: DeclaredRun): Entry[] {
  const kept = keptEntries(repo, run);
  return run.end ? kept : [...kept, ...unseenEntries(repo, run, kept)];
}

/** Stop's rounds go under the git directory, and all else where a sandboxed agent can write. */
export function addEntry(repo: Repo, run: DeclaredRun, draft: Draft): void {
  const id = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
  const clean = JSON.stringify(draft, (_, value) => (typeof value === "string" ? redactSecrets(value) : value));
  const record = { version: 1, run: run.id, id, time: new Date().toISOString(), ...JSON.parse(clean) };
  const isStops = draft.kind === "round" && draft.source === "stop";
  appendRecords(isStops ? keptFile(repo) : workPath(repo, WORK_LEDGER), [record]);
}

/** For the hooks: copies the agent's new entries under the git directory, so that deleting its file loses nothing. */
export function adoptEntries(repo: Repo, run: DeclaredRun): Entry[] {
  return withLock(keptFile(repo), () => {
    const unseen = unseenEntries(repo, run, keptEntries(repo, run));
    appendRecords(
      keptFile(repo),
      unseen.map((entry) => ({ version: 1, run: run.id, ...entry })),
    );
    return unseen;
  });
}

export function clearWorkLedger(repo: Repo): void {
  rmSync(workPath(repo, WORK_LEDGER), { force: true, recursive: true });
}

/** For the hooks, when a new run starts. */
export function clearKeptLedger(repo: Repo): void {
  rmSync(keptFile(repo), { force: true });
}

function keptFile(repo: Repo): string {
  return statePath(repo, "run-ledger.jsonl");
}

function keptEntries(repo: Repo, run: DeclaredRun): Entry[] {
  const records = readRecords<{ run?: string }>(keptFile(repo)).filter((record) => record.run === run.id);
  return records.flatMap((record) => entrySchema.safeParse(record).data ?? []);
}

/** The agent can write anything here, so a line that speaks for Stop is dropped with those that make no sense. */
function unseenEntries(repo: Repo, run: DeclaredRun, kept: readonly Entry[]): Entry[] {
  const seen = new Set(kept.map(({ id }) => id));
  const lines = workingTree(repo).read(`${WORK_FOLDER}/${WORK_LEDGER}`)?.split("\n") ?? [];
  return lines.flatMap((line) => {
    try {
      const record = JSON.parse(line) as { run?: string; id: string; source?: string };
      return record.run !== run.id || seen.has(record.id) || record.source === "stop" ? [] : entrySchema.parse(record);
    } catch {
      return [];
    }
  });
}
