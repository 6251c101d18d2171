// Which commits the Action judges.
import { spawnSync } from "node:child_process";
import { fail, input, pullRequest } from "./workflow.mjs";

const git = (...args) => spawnSync("git", args, { encoding: "utf8" });

/** The base, and the head where that is not what is checked out. */
export function findRange() {
  if (git("rev-parse", "--git-dir").status !== 0) fail("No repository is here. Run actions/checkout first.");
  // The default checkout holds one commit, and so not the place where the branch began.
  if (git("rev-parse", "--is-shallow-repository").stdout.trim() === "true") {
    git("fetch", "--quiet", "--no-tags", "--unshallow", "origin");
  }
  const head = pullRequest && missingHead();
  const names = input("BASE") ? [input("BASE")] : pullRequest ? pullRequestBases() : pushBases();
  for (const name of names.filter((candidate) => !/^0*$/.test(candidate ?? ""))) {
    const base = commitOf(name) || commitOf(`origin/${name}`) || fetched(name.replace(/^origin\//, ""));
    if (!base) continue;
    // Once the pull request is merged, the way from the base to its head would read as a revert.
    return { base: head && isAncestor(head, base) ? pullRequest.base.sha : base, head };
  }
  return fail('No base revision was found. Give the input "base", and check out with "fetch-depth: 0".');
}

/** Under pull_request_target the base is checked out, and judging that against itself would pass anything. */
function missingHead() {
  const { sha } = pullRequest.head;
  if (isAncestor(sha, "HEAD")) return undefined;
  if (!commitOf(sha)) fetched(`refs/pull/${pullRequest.number}/head`);
  return commitOf(sha) || fail("The pull request's last commit could not be fetched, so nothing was judged.");
}

/** The event's `base.sha` can be older than the base that GitHub merged with, or that the branch has taken in. */
function pullRequestBases() {
  if (commitOf("HEAD^2") === pullRequest.head.sha) return ["HEAD^1"];
  return [`origin/${pullRequest.base.ref}`, pullRequest.base.sha];
}

/** A branch's first push has no commit before it, and a force push may have dropped that commit. */
function pushBases() {
  return [input("BEFORE"), input("DEFAULT_BRANCH")];
}

function isAncestor(older, newer) {
  return git("merge-base", "--is-ancestor", older, newer).status === 0;
}

function commitOf(name) {
  return git("rev-parse", "--quiet", "--verify", "--end-of-options", `${name}^{commit}`).stdout.trim();
}

function fetched(ref) {
  return git("fetch", "--quiet", "--no-tags", "--end-of-options", "origin", ref).status === 0 && commitOf("FETCH_HEAD");
}
