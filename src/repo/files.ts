import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { codeOf } from "../core/errors.ts";

/** A file's text, or undefined when there is no such file. */
export function readIfPresent(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Unlike `rmSync`, this loads none of Node's code for removing folders. */
export function removeIfPresent(file: string): void {
  try {
    unlinkSync(file);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
}

/** Removes those files of a folder that were last written more than `ageMs` ago. */
export function removeOlderThan(folder: string, ageMs: number, suffix = ""): void {
  for (const name of readdirSync(folder).filter((entry) => entry.endsWith(suffix))) {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > ageMs) removeIfPresent(join(folder, name));
  }
}

/** Replaces a file whole, so that a crash leaves the old content or the new. Creates its folder. */
export function writeAtomic(file: string, content: string | Uint8Array): void {
  const draft = `${file}.${process.pid}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(draft, content);
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Appends in one write, so that parallel writers do not interleave. */
export function appendRecords(file: string, records: readonly object[]): void {
  if (records.length === 0) return;
  mkdirSync(dirname(file), { recursive: true });
  // The line end comes first: it seals off a record that a crash cut short.
  appendFileSync(file, records.map((record) => `\n${JSON.stringify(record)}`).join(""));
}

/** The whole records of a file that `appendRecords` wrote. */
export function readRecords<T>(file: string): T[] {
  return (readIfPresent(file) ?? "").split("\n").flatMap((line) => {
    try {
      return line.startsWith("{") ? [JSON.parse(line) as T] : [];
    } catch {
      return [];
    }
  });
}
