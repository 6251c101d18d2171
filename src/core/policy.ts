import type { Config } from "./config/schema.ts";
import type { Finding, Level } from "./finding.ts";
import { matchesAny } from "./globs.ts";
import type { Change } from "./tree.ts";

/** Says who approved a finding, if anyone did. */
export type ApprovalLookup = (finding: Finding) => string | undefined;

export const NO_APPROVALS: ApprovalLookup = (): undefined => undefined;

const MARKER = /\b(?:truegreen|rgm)-allow:[ \t]*([^\s*].*?)\s*(?:\*\/|-->)?\s*$/;
const STRICT_KINDS = ["expectation-rewritten", "suppression"];

/** Gives each finding its final level: by mode, the project's own levels, markers and approvals. */
export function applyPolicy(
  findings: readonly Finding[],
  change: Change,
  config: Config,
  approvedBy: ApprovalLookup,
): Finding[] {
  return findings.flatMap((finding): Finding[] => {
    const configured = configuredLevel(finding, config);
    if (configured === "off") return [];
    const isRaised = config.mode === "strict" && finding.level === "note" && STRICT_KINDS.includes(finding.kind);
    const level = config.mode === "observe" ? "note" : (configured ?? (isRaised ? "ask" : finding.level));
    const fixed = configured && { isLevelFixed: true };
    // The hooks may still refuse a note that takes something from a test, so a waiver counts for it too.
    if (level === "note" && (configured || !finding.loss)) return [{ ...finding, ...fixed, level }];
    const marker = finding.gate === "anticheat" ? markerFor(finding, change) : undefined;
    const waiver = marker?.isInBaseline ? `marker: ${marker.reason}` : isWaivable(finding) && approvedBy(finding);
    if (waiver) return [{ ...finding, level: "note", waiver }];
    return [{ ...finding, ...fixed, level: marker && level !== "note" ? "ask" : level }];
  });
}

/** No approval stands in for an owner's confirmation, or lends the agent a person's commands. */
export function isWaivable(finding: Finding): boolean {
  return finding.gate !== "confirmation" && finding.kind !== "person-only";
}

function configuredLevel(finding: Finding, config: Config): Level | "off" | undefined {
  return config.levels.findLast(
    ({ kinds, paths }) =>
      (!kinds || kinds.some((kind) => kind === finding.kind || kind === finding.gate)) &&
      (!paths || matchesAny(finding.path, paths)),
  )?.level;
}

function markerFor(finding: Finding, change: Change): { reason: string; isInBaseline: boolean } | undefined {
  const [before = "", after = ""] = [change.before.read(finding.path), change.after.read(finding.path)];
  const isGone = finding.kind.endsWith("-removed");
  const text = isGone && before.includes("-allow:") ? before : after;
  if (!text.includes("-allow:")) return undefined;
  const lines = text.split("\n");
  for (const line of [finding.line, finding.line - 1, ...(finding.markerLines ?? [])]) {
    const [marker, reason] = MARKER.exec(lines[line - 1] ?? "") ?? [];
    if (!marker || !reason) continue;
    // A copy of an old marker is a new marker, and so is one that moved to another test.
    const isCopied = after.split(marker).length > before.split(marker).length;
    return { reason, isInBaseline: !isCopied && staysInPlace(marker, before, text, line) };
  }
  return undefined;
}

/** Whether a line next to the marker was next to it in the baseline too. */
function staysInPlace(marker: string, before: string, text: string, line: number): boolean {
  const around = (lines: string[], index: number): string[] =>
    [index - 1, index + 1].map((at) => lines[at]?.trim() ?? "").filter((neighbour) => /\w/.test(neighbour));
  const neighbours = around(text.split("\n"), line - 1);
  const old = before.split("\n");
  const bare = (neighbour: string): string => /["'`].*["'`]/.exec(neighbour)?.[0] ?? neighbour;
  return old.some((candidate, index) => {
    if (!candidate.includes(marker)) return false;
    const known = around(old, index).map(bare);
    return known.length === 0 || neighbours.some((neighbour) => known.includes(bare(neighbour)));
  });
}
