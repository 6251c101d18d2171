import type { Config } from "../core/config/schema.ts";
import { holdsTests } from "../core/file-roles.ts";
import { NO_HINTS } from "../core/gate.ts";
import type { ReceiptItem, ReceiptPart } from "../core/receipt.ts";
import { applyEdits, type Change, changeOver } from "../core/tree.ts";
import { testCheats } from "../gates/anticheat/tests/gate.ts";
import { definedTests, nameKey } from "../languages/test-titles.ts";
import type { RedVersion } from "../state/red-versions.ts";

/**
 * The tests that the agent wrote, saw fail, and then weakened, fitted or dropped. The baseline never had them, so the
 * gates see no loss. Here the same gate compares each with the text that failed.
 */
export async function fittedTests(
  change: Change,
  config: Config,
  versions: readonly RedVersion[],
): Promise<ReceiptPart> {
  const items = new Map<string, ReceiptItem>();
  const judged = new Set<string>();
  for (const { path, text, titles } of versions.toReversed()) {
    const old = new Set(definedTests(path, change.before.read(path) ?? ""));
    const isOwn = (test: string): boolean =>
      !old.has(nameKey(test)) &&
      !judged.has(`${path}\n${nameKey(test)}`) &&
      titles.some((one) => isSameTitle(one, test));
    // The turn's other files stay in the change, so that a test which only moved is found again.
    const others = change.paths.filter((other) => other !== path && holdsTests(change, other));
    const before = applyEdits(
      change.after,
      new Map<string, string | Buffer | null>([
        [path, text],
        ...others.map((one) => [one, change.before.bytes(one) ?? null] as const),
      ]),
    );
    const since = changeOver(before, change.after, [path, ...others]);
    const findings = since.paths.includes(path)
      ? await testCheats(since, { config, moment: "stop", hints: NO_HINTS })
      : [];
    for (const { test, was, now, message, kind, ...finding } of findings) {
      if (finding.path !== path || !test || kind === "focus" || !isOwn(test)) continue;
      const difference = was && now ? { was, now } : {};
      items.set(`${path}\n${test}`, {
        kind: "test-fitted",
        path,
        test,
        ...difference,
        detail: `it failed, and a later edit ${message}`,
      });
    }
    for (const title of titles) judged.add(`${path}\n${nameKey(title)}`);
  }
  return { items: [...items.values()] };
}

/** A runner adds the names of subtests and rows to a title. */
function isSameTitle(reported: string, defined: string): boolean {
  return [reported, reported.split("/", 1)[0] ?? ""].some((title) => nameKey(title) === nameKey(defined));
}
