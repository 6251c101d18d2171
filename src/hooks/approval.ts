import { UserError } from "../core/errors.ts";
import { type Finding, isBlocking } from "../core/finding.ts";
import { isWaivable } from "../core/policy.ts";
import { judgeWorktree } from "../gates/worktree.ts";
import type { Repo } from "../repo/locate.ts";
import { approvalLookup, recordApprovals } from "../state/approvals.ts";
import { lastPutToUser, readFindings, waitingRecords } from "../state/findings.ts";
import { readJournal } from "../state/journal.ts";

const MIN_ID_LENGTH = 4;

/** The findings that wait for a person. */
export interface Waiting {
  /** In the tree, and in the way until they are fixed or approved. */
  readonly open: readonly Finding[];
  /** Edits and commands that were kept from landing. */
  readonly refused: readonly Finding[];
  /** In the tree, and let through for now. They are not approved, so `check` in CI may still stop them. */
  readonly letThrough: readonly Finding[];
}

/** Sorts the findings of the worktree by their status, and adds those that only the hooks know of. */
export function waitingFindings(repo: Repo, inTree: readonly Finding[]): Waiting {
  const approvedBy = approvalLookup(repo);
  const records = new Map(readFindings(repo).map((record) => [record.finding.id, record]));
  const isLetThrough = ({ id }: Finding): boolean => {
    const { status = "found", isPast = false } = records.get(id) ?? {};
    return ["deferred", "requested", "listed"].includes(status) && !isPast;
  };
  const present = new Set(inTree.map(({ id }) => id));
  const waiting = waitingRecords(repo).filter(({ finding }) => !approvedBy(finding));
  const open = distinct([
    ...inTree.filter((finding) => isBlocking(finding) && !isLetThrough(finding)),
    ...waiting.flatMap(({ finding, status, isFromRun }) =>
      status === "open" && (isFromRun || present.has(finding.id)) ? [finding] : [],
    ),
  ]);
  return {
    open,
    refused: waiting.flatMap(({ finding, status }) => (status !== "open" && !present.has(finding.id) ? [finding] : [])),
    letThrough: inTree
      .filter((finding) => !finding.waiver && isLetThrough(finding))
      .map((finding) => records.get(finding.id)?.finding ?? finding),
  };
}

/**
 * Records a person's approval of findings: those named by id or its start, `all` that wait, or with no name those that
 * were last put to them. All or none are taken.
 */
export async function approve(repo: Repo, names: readonly string[], channel: string): Promise<Finding[]> {
  // A broken config must not keep a person from approving the edit that mends it.
  const inTree = names.length > 0 ? (await judgeWorktree(repo, { onBrokenConfig: (): void => {} })).findings : [];
  const logged = [...readJournal(repo), ...readFindings(repo)].map(({ finding }) => finding);
  const known = distinct([...logged, ...inTree.filter(isBlocking)]);
  const named = names.flatMap((name) => {
    if (name !== "all") return [findByName(name, known)];
    const { open, refused } = waitingFindings(repo, inTree);
    return [...open, ...refused].filter(isWaivable);
  });
  const findings = distinct(names.length > 0 ? named : lastPutToUser(repo));
  const approvedBy = approvalLookup(repo);
  recordApprovals(
    repo,
    findings.filter((finding) => !approvedBy(finding)),
    channel,
  );
  return findings;
}

function findByName(name: string, known: readonly Finding[]): Finding {
  const start = name.toLowerCase();
  const [finding, ...others] = start.length < MIN_ID_LENGTH ? [] : known.filter(({ id }) => id.startsWith(start));
  if (!finding)
    throw new UserError(`No finding has the id "${name}". "truegreen status" and "truegreen log" show the ids.`);
  if (others.length > 0) throw new UserError(`Several findings start with "${name}". Give the whole id.`);
  if (isWaivable(finding)) return finding;
  throw new UserError(`Finding ${finding.id} is not one that an approval can lift. ${finding.next}`);
}

function distinct(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [finding.id, finding])).values()];
}
