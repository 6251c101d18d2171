import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Config } from "../core/config/schema.ts";
import { UserError } from "../core/errors.ts";
import { editableText } from "../core/text.ts";
import { readIfPresent, writeAtomic } from "../repo/files.ts";
import { git } from "../repo/git.ts";
import type { Repo } from "../repo/locate.ts";
import { withLock } from "../repo/lock.ts";
import { workPath } from "../repo/state.ts";
import { workingTree } from "../repo/trees.ts";
import {
  type Confirmation,
  confirmationOf,
  confirmationsIn,
  historyOf,
  type LogRecord,
  overreachOf,
  sealRecord,
  standingConfirmations,
  type Withdrawal,
} from "./confirmations.ts";
import type { SpecNode, Status } from "./node.ts";
import { allNodes, requireNode } from "./nodes.ts";
import { confirmationsPath, RECEIPTS_PATH, specPath } from "./paths.ts";
import { ownersLastConfirmation } from "./waiting.ts";

export interface Request {
  readonly sids: readonly string[];
  readonly actor: LogRecord["actor"];
  readonly reason: string | undefined;
}

/** What a command did to one node, or would have done had no node been refused. */
export interface Signing {
  readonly sid: string;
  readonly node: SpecNode | undefined;
  /** Undefined when the confirmations already say this. */
  readonly record?: LogRecord;
  readonly refusal?: string;
  /** What its owner had last confirmed in person. */
  readonly previous?: Confirmation;
}

type FileText = readonly [file: string, text: string];

const UNION_MERGE = "confirmations.jsonl merge=union";

/** Confirms the wording that each node holds now: all of them, or none if any is refused. */
export function confirmNodes(repo: Repo, config: Config, request: Request): Signing[] {
  const by = requireUser(repo);
  return withLock(receiptsFile(repo), () => {
    const tree = workingTree(repo);
    const spec = allNodes(tree, config);
    const signings = [...new Set(request.sids)].map((sid) =>
      confirmation(requireNode(spec, config, sid), historyOf(tree, config, sid), by, request),
    );
    if (signings.some(({ refusal }) => refusal)) return signings;
    const edits = signings.flatMap(({ node }) => statusEdit(repo, node, "checked"));
    // In this order a crash leaves a confirmed node unchecked, never the reverse.
    record(repo, config, signings, request);
    for (const [file, text] of edits) writeAtomic(file, text);
    return signings;
  });
}

/** Ends every confirmation of each node. Anyone may, since it only leaves the node unchecked. */
export function withdrawNodes(repo: Repo, config: Config, request: Request): Signing[] {
  const by = currentUser(repo) ?? "unknown";
  return withLock(receiptsFile(repo), () => {
    const tree = workingTree(repo);
    const spec = allNodes(tree, config);
    const signings = [...new Set(request.sids)].map((sid): Signing => {
      const history = historyOf(tree, config, sid);
      const isDeleted = history.length > 0 && !spec.nodes.some((node) => node.sid === sid);
      const node = isDeleted ? undefined : requireNode(spec, config, sid);
      return { sid, node, record: withdrawal(sid, history, by, request) };
    });
    for (const [file, text] of signings.flatMap(({ node }) => statusEdit(repo, node, "unchecked")))
      writeAtomic(file, text);
    record(repo, config, signings, request);
    return signings;
  });
}

/** Git's `user.email`, in lower case. */
export function currentUser(repo: Repo): string | undefined {
  return (
    git(repo, ["config", "user.email"], { accept: [1] })
      .trim()
      .toLowerCase() || undefined
  );
}

function requireUser(repo: Repo): string {
  const user = currentUser(repo);
  if (user) return user;
  throw new UserError('Git has no user.email, so nobody can confirm. Run "git config user.email you@example.com".');
}

function confirmation(node: SpecNode, history: LogRecord[], by: string, { actor, reason }: Request): Signing {
  const { sid, owner, wording } = node;
  const refuse = (refusal: string): Signing => ({ sid, node, refusal });
  if (!owner) return refuse(`it has no owner. Add "owner: ${by}" to ${node.path} if it is yours.`);
  if (owner !== by) return refuse(`its owner is ${owner}, and git's user.email here is ${by}. Ask the owner.`);
  if (!wording) return refuse(`it has no wording. Give ${node.path} a title.`);
  const standing = confirmationOf(node, history);
  // A person's confirmation on top of an agent's makes the wording their own.
  if (standing && (standing.actor === "person" || actor === "agent")) return { sid, node };
  const own = ownersLastConfirmation(node, history);
  const restates = actor === "agent" ? own?.seal : undefined;
  const time = new Date().toISOString();
  const draft = { version: 1, sid, action: "confirm", by, actor, time, reason, restates, wording } as const;
  const sealed = sealRecord<Confirmation>(draft);
  const overreach = overreachOf({ ...sealed, reason: "any" }, history);
  if (overreach) {
    return refuse(
      `an agent cannot, because ${overreach}. Leave it unchecked, show the wording to ${owner}, and ask them to run "truegreen spec confirm ${sid}" in their own terminal.`,
    );
  }
  if (overreachOf(sealed, history)) return refuse('an agent must say why it states nothing new. Add --reason "…".');
  return { sid, node, record: sealed, previous: own };
}

function withdrawal(sid: string, history: LogRecord[], by: string, { actor, reason }: Request): Withdrawal | undefined {
  // A person also ends what an agent withdrew already, which the agent could otherwise restate.
  const endedByPerson = history.flatMap((other) =>
    other.action === "withdraw" && other.actor === "person" ? other.withdraws : [],
  );
  const open = actor === "person" ? confirmationsIn(history) : standingConfirmations(history);
  const withdraws = open.map(({ seal }) => seal).filter((seal) => !endedByPerson.includes(seal));
  if (withdraws.length === 0) return undefined;
  const time = new Date().toISOString();
  return sealRecord<Withdrawal>({ version: 1, sid, action: "withdraw", by, actor, time, reason, withdraws });
}

function record(repo: Repo, config: Config, signings: readonly Signing[], { actor }: Request): void {
  const records = signings.flatMap((signing) => signing.record ?? []);
  // A person's command also vouches for the node's records that came from elsewhere, such as by a cherry-pick.
  const tree = workingTree(repo);
  const vouched = actor === "person" ? signings.flatMap(({ sid }) => historyOf(tree, config, sid)) : [];
  addLines(
    receiptsFile(repo),
    [...vouched, ...records].map(({ seal }) => seal),
  );
  if (records.length === 0) return;
  addLines(join(repo.root, specPath(config, ".gitattributes")), [UNION_MERGE]);
  addLines(
    join(repo.root, confirmationsPath(config)),
    records.map((sealed) => JSON.stringify(sealed)),
  );
}

/** Appends the lines that the file lacks, with the line ends that it has. */
function addLines(file: string, lines: readonly string[]): void {
  const text = readIfPresent(file) ?? "";
  const present = new Set(text.split(/\r?\n/));
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const added = lines.filter((line) => !present.has(line)).map((line) => line + end);
  if (added.length > 0) writeAtomic(file, text + (text === "" || text.endsWith("\n") ? "" : end) + added.join(""));
}

/** The write that changes the one word, and keeps the file's line ends and all else. */
function statusEdit(repo: Repo, node: SpecNode | undefined, status: Status): FileText[] {
  if (!node || node.status === status) return [];
  const file = join(repo.root, node.path);
  const lines = editableText(node.path, readFileSync(file)).split(/(?<=\n|\r(?!\n))/);
  const at = (node.lines.status ?? node.lines.sid) - 1;
  const line = lines[at] ?? "";
  if (node.lines.status === undefined) lines[at] = line + line.replace(/\S.*/, `status: ${status}`);
  else if (/^[^#]*checked/i.test(line)) lines[at] = line.replace(/(?:un)?checked/i, status);
  else {
    lines[at] = line.replace(/:.*/, `: ${status}`);
    if (/^\s+["']?(?:un)?checked/i.test(lines[at + 1] ?? "")) lines[at + 1] = "";
  }
  return [[file, lines.join("")]];
}

function receiptsFile(repo: Repo): string {
  return workPath(repo, basename(RECEIPTS_PATH));
}
