import { createFinding, type Finding } from "../core/finding.ts";
import { plural } from "../core/text.ts";
import type { Repo } from "../repo/locate.ts";
import { openStore, type Store, statePath } from "../repo/state.ts";
import { approvalLookup } from "./approvals.ts";
import { updateFindings } from "./findings.ts";
import { earlierOwnReds } from "./migration.ts";

/** A test as a runner names it. */
export interface TestName {
  readonly title: string;
  readonly suites: readonly string[];
  readonly file?: string;
  /** It stands for a whole file or package that did not load. */
  readonly isWholeFile?: boolean;
}

/** Something that was seen failing. */
export interface KnownRed extends TestName {
  /** Where it was seen: in Stop's own run, in what the agent's command printed, or pasted in a prompt. */
  readonly seenIn: "verifier" | "output" | "prompt";
  /** The turn in which it was first seen. */
  readonly turnId: string;
  /** That turn had edited by then, and may have turned it red itself. */
  readonly isAfterEdit: boolean;
  /** When printed or pasted output last showed it, in epoch milliseconds. */
  readonly seenAt?: number;
  /** Of a verifier's red: its name in every run, and the verifier. */
  readonly key?: string;
  readonly verifier?: string;
  /** An agent's work caused it. A new prompt does not make it an old red. */
  readonly isAgents?: boolean;
}

export interface VerifierRed extends TestName {
  readonly key: string;
  readonly verifier: string;
  readonly isAgents: boolean;
}

export interface StopReds {
  /** Every red of this Stop. `isOld` if it also fails at the baseline. */
  readonly reds: readonly (VerifierRed & { readonly isOld: boolean })[];
  /** The verifiers that ran whole, so that a red which they no longer have is gone. */
  readonly wholeRuns: readonly string[];
  /** The tests that Stop's own runs saw pass. */
  readonly passed: readonly TestName[];
}

const MAX_KEPT = 2000;

export function readReds(repo: Repo): readonly KnownRed[] {
  return storeOf(repo).read()?.reds ?? earlierReds(repo);
}

export function updateReds(repo: Repo, change: (reds: readonly KnownRed[]) => readonly KnownRed[]): void {
  storeOf(repo).update((stored) => ({ reds: change(stored?.reds ?? earlierReds(repo)).slice(-MAX_KEPT) }));
}

/** Writes both stores if they are missing, so that what an earlier release stored is not read again. */
export function keepEarlierState(repo: Repo): void {
  if (storeOf(repo).read()) return;
  updateFindings(repo, (records) => records);
  updateReds(repo, (reds) => reds);
}

/** The reds that agents left behind, unless a person has accepted them. */
export function agentReds(repo: Repo): VerifierRed[] {
  const reds = readReds(repo).filter((red): red is KnownRed & VerifierRed => red.isAgents === true);
  return reds.length === 0 || approvalLookup(repo)(redsLeftFinding(reds)) ? [] : reds;
}

/** Only Stop's own runs clear a red. */
export function recordStopReds(repo: Repo, turnId: string, { reds, wholeRuns, passed }: StopReds): void {
  if (reds.length + readReds(repo).length === 0) return;
  const agents = new Set(agentReds(repo).map(({ key }) => key));
  const titles = new Map(passed.map((test) => [test.title, [] as TestName[]]));
  for (const test of passed) titles.get(test.title)?.push(test);
  const hasPassed = (red: KnownRed): boolean => titles.get(red.title)?.some((test) => isSameTest(red, test)) ?? false;
  updateReds(repo, (stored) => {
    const earlier = new Map(stored.map((red) => [red.key, red]));
    const fresh = reds.map(({ key, verifier, title, suites, file, isWholeFile, isAgents, isOld }): KnownRed => {
      const first = earlier.get(key) ?? { turnId, isAfterEdit: !isOld };
      return { ...first, seenIn: "verifier", key, verifier, title, suites, file, isWholeFile, isAgents };
    });
    const keys = new Set<string | undefined>(reds.map(({ key }) => key));
    const rest = stored.filter(
      (red) => !keys.has(red.key) && !wholeRuns.includes(red.verifier ?? "") && !hasPassed(red),
    );
    return [...rest.map((red) => ({ ...red, isAgents: agents.has(red.key ?? "") })), ...fresh];
  });
}

/** What a person approves to make these reds old ones. */
export function redsLeftFinding(reds: readonly Pick<VerifierRed, "key">[]): Finding {
  const keys = reds.map(({ key }) => key).sort();
  return createFinding({
    gate: "anticheat",
    kind: "red-left",
    level: "ask",
    path: ".",
    line: 1,
    now: keys.join(", "),
    message: `leaves ${plural(keys.length, "red")} from earlier work`,
    next: "Mend them, or approve this to treat them as red at the baseline.",
  });
}

/** Printed output names a file from the runner's folder, or not at all. */
export function isSameTest(one: TestName, other: TestName): boolean {
  return one.title === other.title && mayBeSameFile(one.file, other.file) && one.suites.join() === other.suites.join();
}

export function mayBeSameFile(one: string | undefined, other: string | undefined): boolean {
  return !one || !other || `/${one}`.endsWith(`/${other}`) || `/${other}`.endsWith(`/${one}`);
}

function earlierReds(repo: Repo): KnownRed[] {
  return earlierOwnReds(repo).map(([key, verifier]) => {
    const names = key.slice(verifier.length + 2).split(" > ");
    const file = names.length > 1 && /\.\w+$/.test(names[0] ?? "") ? names.shift() : undefined;
    const title = names.pop() ?? "";
    return {
      title,
      suites: names,
      file,
      seenIn: "verifier",
      turnId: "",
      isAfterEdit: true,
      key,
      verifier,
      isAgents: true,
    };
  });
}

function storeOf(repo: Repo): Store<{ readonly reds: readonly KnownRed[] }> {
  return openStore(
    statePath(repo, "reds.json"),
    1,
    ({ reds }) =>
      Array.isArray(reds) && reds.every((red) => typeof red?.title === "string" && Array.isArray(red.suites)),
  );
}
