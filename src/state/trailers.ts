import { oneLine } from "../core/text.ts";
import { git, gitEntries, resolveCommit } from "../repo/git.ts";
import type { Repo } from "../repo/locate.ts";
import { type Approval, personsApprovals } from "./approvals.ts";

const KEY = "Truegreen-Approved";
/** Anywhere in a message, as a squash merge lists the messages of its commits. */
const TRAILER = new RegExp(`^[ \\t*]*${KEY}:[ \\t]*([0-9a-f]{8})\\b(?:.*\\bby (\\S.*))?`, "gim");
/** An agent often commits before the person has answered, so an approval may be of a commit this much older. */
const EARLIER_COMMITS_MS = 24 * 60 * 60 * 1000;

/** Who the commits after `base` say approved each finding, by its id. Their authors can write anything here. */
export function claimedApprovals(repo: Repo, base: string, head = "HEAD"): Map<string, string> {
  const commits = gitEntries(repo, ["log", "-z", "--no-show-signature", "--format=%ae%n%B", `${base}..${head}`, "--"]);
  return new Map(
    commits.flatMap((commit) => {
      const author = commit.slice(0, commit.indexOf("\n"));
      return [...commit.matchAll(TRAILER)].map(([, id = "", by = author]) => [id.toLowerCase(), oneLine(by)] as const);
    }),
  );
}

/** The trailers for approvals of staged or lately committed files that no commit carries yet. */
export function pendingTrailers(repo: Repo): string[] {
  const approvals = personsApprovals(repo);
  if (approvals.length === 0) return [];
  const staged = gitEntries(repo, ["diff", "--cached", "--name-only", "--no-renames", "-z"]);
  const hasHistory = resolveCommit(repo, "HEAD") !== undefined;
  const log = (...args: string[]): string => (hasHistory ? git(repo, ["log", "-1", "--format=%h", ...args]) : "");
  const isPending = ({ time, finding: { id, path } }: Approval): boolean => {
    const since = `--since=${new Date(Date.parse(time) - EARLIER_COMMITS_MS).toISOString()}`;
    const isLocal = (): boolean => log(since, "HEAD", "--not", "--remotes", "--", path) !== "";
    return (
      !/^\.(?:git)?$|^\.\.|^\//.test(path) &&
      (staged.includes(path) || isLocal()) &&
      !log(since, `--grep=${KEY}: ${id}`)
    );
  };
  const by = git(repo, ["config", "user.email"], { accept: [1] }) || "unknown";
  return approvals.filter(isPending).map(({ finding: { id, kind, path }, channel }) => {
    const how = channel === "as you asked" ? "asked for in a prompt" : channel;
    return oneLine(`${KEY}: ${id} ${kind} in ${oneLine(path, 200)} by ${by}, ${how}`, 500);
  });
}
