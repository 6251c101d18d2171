import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { sha256 } from "../../core/hash.ts";
import { oneLine } from "../../core/text.ts";
import type { Repo } from "../../repo/locate.ts";
import { CorruptState, openStore, type Store, WORK_FOLDER, workPath } from "../../repo/state.ts";
import type { Failure } from "../../verify/triage/failures.ts";
import { editSchema, editsSince, snapshotSchema, takeSnapshot } from "./memory-edits.ts";

const failure = z.object({ signature: z.string(), test: z.string(), message: z.string(), cause: z.string() });

/** One stretch of debugging: from a verifier's first red until none is left. */
const session = z.object({
  verifier: z.string(),
  startedAt: z.string(),
  endedAt: z.optional(z.string()),
  redCounts: z.array(z.number()),
  /** The failures of the last round, by key, and the files as they were then. */
  open: z.record(z.string(), failure),
  snapshot: z.optional(snapshotSchema),
});

/** A failure, and the edits after which it was gone. */
const pattern = z.extend(failure, {
  edits: z.array(editSchema),
  note: z.optional(z.string()),
  times: z.number(),
  fixedAt: z.string(),
});

const memorySchema = z.object({ sessions: z.array(session), patterns: z.array(pattern) });

export type Memory = z.infer<typeof memorySchema>;
export type Pattern = z.infer<typeof pattern>;

/** One verifier's result, as far as the memory cares. */
export interface Observation {
  readonly verifier: string;
  readonly failures: readonly Failure[];
  /** Whether a failure that is no longer there has really passed, rather than been left out. */
  hasPassed(key: string): boolean;
}

const FILE = "memory.json";
const EMPTY: Memory = { sessions: [], patterns: [] };
const KEPT_SESSIONS = 50;
const KEPT_PATTERNS = 300;
const FOLLOWED_FAILURES = 30;

/** The agent can write this file, so it only ever gives hints. */
export function readMemory(repo: Repo): Memory {
  const file = join(repo.root, WORK_FOLDER, FILE);
  try {
    return (existsSync(file) && storeOf(file).read()) || EMPTY;
  } catch (error) {
    if (error instanceof CorruptState) return EMPTY;
    throw error;
  }
}

export function updateMemory(repo: Repo, change: (memory: Memory) => Memory): Memory {
  return storeOf(workPath(repo, FILE)).update((memory = EMPTY) => change(memory));
}

/** Notes a round, learns from the failures that it no longer has, and says what fixed the others before, by key. */
export function remember(repo: Repo, observations: readonly Observation[]): Map<string, string> {
  const known = readMemory(repo);
  const isNews = ({ verifier, failures }: Observation): boolean =>
    failures.length > 0 || openSession(known, verifier) !== undefined;
  const { patterns } = observations.some(isNews)
    ? updateMemory(repo, (memory) =>
        observations.filter(isNews).reduce((next, one) => observe(repo, next, one), memory),
      )
    : known;
  const bySignature = new Map(patterns.map((one) => [one.signature, one]));
  const recalled = observations.flatMap(({ failures }) =>
    failures.slice(0, FOLLOWED_FAILURES).flatMap((red) => {
      const match = bySignature.get(signatureOf(red));
      return match ? [[red.key, describeFix(match)] as const] : [];
    }),
  );
  return new Map(recalled);
}

export function describeFix({ edits, note, times }: Pattern): string {
  const places = edits.map(
    ({ path, line, added }) => `${path}${line ? `:${line}` : ""}${added.length > 0 ? ` (${added.join(" ")})` : ""}`,
  );
  return `fixed ${times > 1 ? `${times} times, last ` : ""}by editing ${places.join(", ")}.${note ? ` Note: ${note}` : ""}`;
}

function observe(repo: Repo, memory: Memory, { verifier, failures, hasPassed }: Observation): Memory {
  const now = new Date().toISOString();
  const current = openSession(memory, verifier);
  const open = Object.fromEntries(
    failures.slice(0, FOLLOWED_FAILURES).map((red) => {
      return [
        red.key,
        { signature: signatureOf(red), test: oneLine(red.title), message: red.message, cause: red.cause },
      ];
    }),
  );
  const mended = Object.entries(current?.open ?? {}).flatMap(([key, red]) =>
    !open[key] && hasPassed(key) ? [red] : [],
  );
  const edits = mended.length > 0 && current?.snapshot ? editsSince(repo, current.snapshot) : [];
  const patterns = new Map(memory.patterns.map((one) => [one.signature, one]));
  for (const red of edits.length > 0 ? new Map(mended.map((one) => [one.signature, one])).values() : []) {
    const earlier = patterns.get(red.signature);
    patterns.delete(red.signature);
    patterns.set(red.signature, { ...red, edits, note: earlier?.note, times: (earlier?.times ?? 0) + 1, fixedAt: now });
  }
  const next = {
    verifier,
    startedAt: current?.startedAt ?? now,
    redCounts: [...(current?.redCounts ?? []), failures.length].slice(-KEPT_SESSIONS),
    open,
    ...(failures.length > 0 ? { snapshot: takeSnapshot(repo) } : { endedAt: now }),
  };
  return {
    sessions: [...memory.sessions.filter((one) => one !== current), next].slice(-KEPT_SESSIONS),
    patterns: [...patterns.values()].slice(-KEPT_PATTERNS),
  };
}

function openSession({ sessions }: Memory, verifier: string): Memory["sessions"][number] | undefined {
  return sessions.find((one) => one.verifier === verifier && !one.endedAt);
}

/** A wrong value says little apart from its test. Other errors are the same fault wherever they show. */
function signatureOf({ cause, key, errorType, signature, source }: Failure): string {
  const isGeneric = cause === "logic" || cause === "time-out";
  const parts = isGeneric && source === "test" ? [key, errorType] : [errorType, signature.replace(/\b\d+\b/g, "0")];
  return sha256(JSON.stringify(parts)).slice(0, 8);
}

function storeOf(file: string): Store<Memory> {
  return openStore<Memory>(file, 1, (value) => memorySchema.safeParse(value).success);
}
