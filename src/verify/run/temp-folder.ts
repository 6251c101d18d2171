import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Older than any run can be, so only a killed process left it behind. */
const ABANDONED_MS = 24 * 60 * 60 * 1000;

/** Gives `work` a folder of its own for the reports and output of one run. */
export async function withTempFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const parent = join(tmpdir(), `truegreen-runs-${process.getuid?.() ?? "user"}`);
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(parent)) {
    const modifiedAt = statSync(join(parent, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - modifiedAt > ABANDONED_MS) rmSync(join(parent, name), { recursive: true, force: true });
  }
  const folder = mkdtempSync(join(parent, "run-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
