import { UserError } from "../core/errors.ts";
import { type Finding, isBlocking } from "../core/finding.ts";
import { isWaivable } from "../core/policy.ts";
import { judgeWorktree } from "../gates/worktree.ts";
import type { Repo } from "../repo/locate.ts";
import { approvalLookup, recordApprovals } from "../state/approvals.ts";
import { readJournal } from "../state/journal.ts";

const MIN_ID_LENGTH = 4;
/** How long a refused edit still counts as waiting for an answer. */
const WAITING_MS = 60 * 60 * 1000;

/** The findings that wait for a person: those in the tree, and those that the agent has lately put to them. */
export async function waitingFindings(repo: Repo): Promise<Finding[]> {
  const approvedBy = approvalLookup(repo);
  const asked = readJournal(repo).filter(
    ({ action, time }) => action === "asked" && Date.now() - Date.parse(time) < WAITING_MS,
  );
  return distinct([...(await openFindings(repo)), ...asked.map(({ finding }) => finding)]).filter(
    (finding) => !approvedBy(finding),
  );
}

/** Records a person's approval of findings, named by id, by its start, or `all` for those that wait. All or none are taken. */
export async function approve(repo: Repo, names: readonly string[], channel: string): Promise<Finding[]> {
  if (names.length === 0)
    throw new UserError('Name the findings to approve, or "all". "truegreen status" lists those that wait.');
  const known = distinct([...readJournal(repo).map(({ finding }) => finding), ...(await openFindings(repo))]);
  const waiting = names.includes("all") ? (await waitingFindings(repo)).filter(isWaivable) : [];
  const findings = distinct([
    ...waiting,
    ...names.filter((name) => name !== "all").map((name) => findByName(name, known)),
  ]);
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

async function openFindings(repo: Repo): Promise<Finding[]> {
  // A broken config must not keep a person from approving the edit that mends it.
  const { findings } = await judgeWorktree(repo, { onBrokenConfig: (): void => {} });
  return findings.filter(isBlocking);
}

function distinct(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [finding.id, finding])).values()];
}
