// What `check` and `gate` share for CI: approvals by flag and by trailer, and the receipt as a file.
import { writeFileSync } from "node:fs";
import type { Command } from "commander";
import { isAgentCaller } from "../core/caller.ts";
import { loadConfig } from "../core/config/load.ts";
import { UserError } from "../core/errors.ts";
import type { Finding } from "../core/finding.ts";
import type { ApprovalLookup } from "../core/policy.ts";
import type { Receipt, ReceiptItem } from "../core/receipt.ts";
import { closest } from "../core/suggest.ts";
import { oneLine } from "../core/text.ts";
import { requireCommit, resolveCommit } from "../repo/git.ts";
import type { Repo } from "../repo/locate.ts";
import { commitTree } from "../repo/trees.ts";
import { KINDS } from "../report/kinds/catalogue.ts";
import { receiptMarkdown } from "../report/receipt/markdown.ts";
import { claimedApprovals } from "../state/trailers.ts";
import { commaList } from "./option-values.ts";

export interface CiOptions {
  readonly base?: string;
  readonly head?: string;
  readonly approve?: string[];
  readonly approvedBy?: string;
  readonly summary?: string;
}

export interface CiApprovals {
  readonly lookup: ApprovalLookup;
  /** Who the commits say approved each finding, by its id, where the base does not trust that. */
  readonly claims: ReadonlyMap<string, string>;
}

/** GitHub takes 65,536 characters in a comment. This leaves room for the Action's own lines. */
const MAX_SUMMARY = 64_000;

export function withCiOptions(command: Command): Command {
  return command
    .option("--approve <ids or kinds>", 'for CI: let these findings through, by id, by kind or "all"', commaList)
    .option("--approved-by <name>", "with --approve: who approved them")
    .option("--summary <file>", "also write the receipt to this file, as Markdown");
}

export function ciApprovals(repo: Repo | undefined, options: CiOptions): CiApprovals {
  const { base, head, approve = [], approvedBy = "flag" } = options;
  approve.forEach(requireIdOrKind);
  const from = repo && base !== undefined && resolveCommit(repo, "HEAD") ? requireCommit(repo, base) : undefined;
  const claims = repo && from ? claimedApprovals(repo, from, requireCommit(repo, head ?? "HEAD")) : new Map();
  // An agent could write a trailer to pass its own check.
  const isTrusted = repo && !isAgentCaller() && claims.size > 0 && loadConfig(commitTree(repo, from)).trustTrailers;
  const lookup = ({ id, kind }: Finding): string | undefined => {
    if (["all", id, kind].some((word) => approve.includes(word))) return `approved by ${oneLine(approvedBy)}`;
    return isTrusted && claims.has(id) ? `approved by ${claims.get(id)}, as its commit says` : undefined;
  };
  return { lookup, claims: isTrusted ? new Map() : claims };
}

export function claimText(by: string): string {
  return `its commit claims an approval by ${by}, which a maintainer has to accept`;
}

export function writeSummary(file: string, receipt: Receipt, { claims }: CiApprovals): void {
  const items = receipt.items.map((item): ReceiptItem => {
    const by = claims.get(item.findingId ?? "");
    return by && !item.by ? { ...item, by: claimText(by) } : item;
  });
  writeFileSync(file, receiptMarkdown({ ...receipt, items }, { maxLength: MAX_SUMMARY }));
}

function requireIdOrKind(word: string): void {
  const kinds = KINDS.map(({ kind }) => kind);
  if (/^(?:[0-9a-f]{8}|all)$/.test(word) || kinds.includes(word)) return;
  const guess = closest(word, kinds);
  const cure = guess ? `Did you mean ${guess}?` : '"truegreen explain" lists the kinds.';
  throw new UserError(`--approve "${oneLine(word, 60)}" is neither a finding's id (8 hex digits) nor a kind. ${cure}`);
}
