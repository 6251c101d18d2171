import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Verifier } from "../../core/config/verifiers.ts";
import { sha256 } from "../../core/hash.ts";
import { orNothing } from "../../core/or-nothing.ts";
import type { Repo } from "../../repo/locate.ts";
import { openStore, statePath, WORK_FOLDER, workPath } from "../../repo/state.ts";
import type { TestResult } from "../../runners/results.ts";
import { hasIgnoredChange, ignoredEntries, namesIn } from "./ignored-files.ts";
import type { VerifierRun } from "./types.ts";

/** The hooks keep their results under the git directory, and never read those of the agent's own commands. */
export type CacheOwner = "hooks" | "commands";

/** A verifier's result on one tree. */
export interface KeptRun {
  readonly time: number;
  readonly run: VerifierRun;
  /** The turn and its tool count. A red holds only while this stays the same. */
  readonly stamp?: string;
  /** The other runs on the same tree, which tell flaky from red. */
  readonly reruns?: readonly VerifierRun[];
  /** Of a scratch run: whether it was shown to test the copy's source. */
  readonly isIsolated?: boolean;
  /** What git ignored when it was kept. */
  readonly ignored?: readonly string[];
}

/** A verifier's last run in the real tree, and when it took place. */
interface LatestRun {
  readonly key: string;
  readonly startedAt?: number;
  readonly endedAt?: number;
}

/** Small documents about one verifier. They only save time, so errors in reading or writing them are ignored. */
export interface ResultCache {
  read<T extends object>(name: string): T | undefined;
  write(name: string, value: object): void;
  runOn(key: string): KeptRun | undefined;
  /** As `runOn`, unless an ignored file has changed since, such as generated code or an installed package. */
  reusableRunOn(key: string): KeptRun | undefined;
  /** The last result in the real tree. */
  latest(): KeptRun | undefined;
  keepRun(keys: readonly string[], kept: KeptRun): void;
  newLogFile(): string | undefined;
}

const KEPT_DOCUMENTS = 16;
const KEPT_VERIFIERS = 100;
const KEPT_LOGS = 20;
const KEPT_LOG_BYTES = 200 * 2 ** 20;
/** A log that the last feedback points to may take more room for a while. */
const FRESH_MS = 15 * 60 * 1000;
const FRESH_ROOM = 10;
/** A file's time comes from a coarser clock than `Date.now()`. */
const CLOCK_TICK_MS = 10;
const MAX_AGE_MS = 14 * 24 * 60 * 60 * 1000;

export function openResultCache(
  repo: Repo,
  cacheOwner: CacheOwner,
  { name, run, cwd }: Pick<Verifier, "name" | "run" | "cwd">,
): ResultCache {
  const pathOf = (...names: string[]): string => (cacheOwner === "hooks" ? statePath : workPath)(repo, ...names);
  const id = sha256(JSON.stringify([name, run, cwd])).slice(0, 12);
  const read = <T extends object>(document: string): T | undefined =>
    orNothing(() => openStore<T>(pathOf("results", id, `${document}.json`), 1).read());
  const write = (document: string, value: object): void =>
    orNothing(() => {
      openStore(pathOf("results", id, `${document}.json`), 1).write(value);
      prune(pathOf("results", id), KEPT_DOCUMENTS, Number.POSITIVE_INFINITY, /^[0-9a-f]{24}|\.(?:tmp|corrupt)$/);
    });
  const runOn = (key: string): KeptRun | undefined => [read<KeptRun>(key)].find((kept) => kept && isKeptRun(kept));
  return {
    read,
    write,
    runOn,
    reusableRunOn: (key: string): KeptRun | undefined =>
      [runOn(key)].find((kept) => kept && orNothing(() => areIgnoredFilesSame(repo, kept, pathOf("results")))),
    latest: (): KeptRun | undefined => runOn(read<LatestRun>("latest")?.key ?? "none"),
    keepRun(keys: readonly string[], kept: KeptRun): void {
      const ignored = orNothing(() => ignoredEntries(repo));
      for (const key of new Set(keys)) write(key, { ...kept, ignored });
      write("latest", { key: keys.at(-1), startedAt: kept.run.startedAt, endedAt: kept.time });
      orNothing(() => prune(pathOf("results"), KEPT_VERIFIERS));
    },
    newLogFile: (): string | undefined =>
      orNothing(() => {
        const time = new Date().toISOString().replace(/\D/g, "");
        const file = pathOf("logs", `${time}-${process.pid}-${name.replace(/[^\w-]+/g, "-").slice(0, 40)}.log`);
        // Proves that the folder can be written, so that the run falls back to a temporary log where it cannot.
        openStore(file, 1).write({});
        prune(pathOf("logs"), KEPT_LOGS, KEPT_LOG_BYTES);
        return file;
      }),
  };
}

/** Each test's last result, whichever verifier and whoever ran it. For showing only: the agent can write some of it. */
export function lastTestResults(repo: Repo): (TestResult & { readonly verifier: string; readonly time: string })[] {
  const caches = [statePath(repo, "results"), join(repo.root, WORK_FOLDER, "results")].flatMap((folder) =>
    namesIn(folder).map((id) => join(folder, id)),
  );
  const documents = caches.flatMap((cache) => namesIn(cache).map((name) => join(cache, name)));
  const runs = documents
    .filter((file) => /[\\/][0-9a-f]{24}\.json$/.test(file))
    .flatMap((file) => orNothing(() => openStore<KeptRun>(file, 1, isKeptRun).read()) ?? [])
    .sort((one, other) => one.time - other.time);
  const results = new Map<string, TestResult & { verifier: string; time: string }>();
  for (const { run, time } of runs) {
    // A whole run says which tests there are; a narrowed one only updates some.
    if (!run.isNarrowed) for (const [id, { verifier }] of results) if (verifier === run.name) results.delete(id);
    for (const test of run.tests)
      results.set(test.id, { ...test, verifier: run.name, time: new Date(time).toISOString() });
  }
  return [...results.values()];
}

/** What another verifier wrote afterwards, as a build does, follows from the tracked files and so does not count. */
function areIgnoredFilesSame(repo: Repo, { time, ignored }: KeptRun, results: string): boolean {
  if (!ignored?.every((path) => existsSync(join(repo.root, path)))) return false;
  const runs = namesIn(results).flatMap((id) => openStore<LatestRun>(join(results, id, "latest.json"), 1).read() ?? []);
  const isDuringRun = (at: number): boolean =>
    runs.some(({ startedAt = 0, endedAt = 0 }) => at >= startedAt - CLOCK_TICK_MS && at <= endedAt);
  return !hasIgnoredChange(repo, (changedAt) => changedAt > time && !isDuringRun(changedAt));
}

function isKeptRun({ time, run }: KeptRun): boolean {
  return Number.isFinite(time) && Array.isArray(run?.tests);
}

/** Keeps the newest entries of a folder, within a count, a size and an age. */
function prune(folder: string, count: number, bytes = Number.POSITIVE_INFINITY, only = /./): void {
  const entries = readdirSync(folder)
    .filter((name) => only.test(name))
    .map((name) => ({ file: join(folder, name), stats: statSync(join(folder, name), { throwIfNoEntry: false }) }))
    .sort((one, other) => (other.stats?.mtimeMs ?? 0) - (one.stats?.mtimeMs ?? 0));
  let total = 0;
  for (const [at, { file, stats }] of entries.entries()) {
    total += stats?.size ?? 0;
    const age = Date.now() - (stats?.mtimeMs ?? 0);
    const room = age < FRESH_MS ? FRESH_ROOM * bytes : bytes;
    if (at >= count || total > room || age > MAX_AGE_MS) rmSync(file, { recursive: true, force: true });
  }
}
