import type { Finding } from "../core/finding.ts";
import { sha256 } from "../core/hash.ts";
import { differingLines } from "../core/text.ts";
import type { Change } from "../core/tree.ts";

/** What a change does to one file, as a finding's evidence: the stretch from its first changed line to its last. */
export function changedStretch(
  { before, after }: Change,
  path: string,
): Pick<Finding, "line" | "was" | "now"> & { verb: "adds" | "deletes" | "changes" } {
  const verb = before.has(path) ? (after.has(path) ? "changes" : "deletes") : "adds";
  const bytes = after.bytes(path);
  if (!bytes) return { verb, line: 1 };
  const text = after.read(path);
  if (text === undefined) return { verb, line: 1, now: `binary content ${sha256(bytes).slice(0, 12)}` };
  const { start, was, now } = differingLines(before.read(path) ?? "", text);
  return { verb, line: start + 1, was, now };
}
