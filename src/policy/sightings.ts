import type { Repo } from "../repo/locate.ts";
import { statFile } from "../repo/trees.ts";
import { isSameTest, type KnownRed, readReds, type TestName, updateReds } from "../state/known-reds.ts";

const MAY_SHOW_FAILURE = /fail|not ok|error|[✖✗×●]/i;
const MAX_SIGHTINGS = 500;
const LIFE_MS = 24 * 60 * 60 * 1000;

interface Sighting {
  readonly seenIn: "output" | "prompt";
  readonly turnId: string;
  readonly isAfterEdit: boolean;
}

/** Remembers the tests that printed or pasted output shows failing, and returns them. It never clears one. */
export async function recordSightings(repo: Repo, text: string, sighting: Sighting): Promise<TestName[]> {
  if (!MAY_SHOW_FAILURE.test(text)) return [];
  const { failedTestsIn } = await import("../runners/reports/output.ts");
  const failed = (await failedTestsIn(text))
    .slice(0, MAX_SIGHTINGS)
    .map(({ title, suites, file, isWholeFile }): TestName => ({ title, suites, file, isWholeFile }));
  if (failed.length === 0) return [];
  const seenAt = Date.now();
  updateReds(repo, (stored) => {
    const isSeen = (red: KnownRed): boolean => failed.some((test) => isSameTest(red, test));
    const fresh = failed.filter((test) => !stored.some((red) => isSameTest(red, test)));
    return [
      ...stored.map((red) => (isSeen(red) ? { ...red, seenAt } : red)),
      ...fresh.map((test) => ({ ...test, ...sighting, seenAt })),
    ];
  });
  return failed;
}

/** Between turns: output says nothing of code that has been edited since, unless a verifier has confirmed it. */
export function forgetOutdatedSightings(repo: Repo, editedPaths: readonly string[]): void {
  const isSighting = ({ seenIn }: KnownRed): boolean => seenIn !== "verifier";
  if (!readReds(repo).some(isSighting)) return;
  const times = editedPaths.map((path) => statFile(repo, path)?.mtimeMs ?? 0);
  const since = times.reduce((latest, time) => Math.max(latest, time), Date.now() - LIFE_MS);
  updateReds(repo, (stored) => stored.filter((red) => !isSighting(red) || (red.seenAt ?? 0) >= since));
}

/** A turn that takes over an interrupted one's edits also takes over the tests that those turned red. */
export function carrySightings(repo: Repo, fromTurnId: string, turnId: string): void {
  const isCarried = (red: KnownRed): boolean => red.seenIn === "output" && red.isAfterEdit && red.turnId === fromTurnId;
  if (readReds(repo).some(isCarried))
    updateReds(repo, (stored) => stored.map((red) => (isCarried(red) ? { ...red, turnId } : red)));
}
