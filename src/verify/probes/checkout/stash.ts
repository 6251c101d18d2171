import type { ReceiptItem } from "../../../core/receipt.ts";
import { plural } from "../../../core/text.ts";
import { git, gitEntries, resolveCommit } from "../../../repo/git.ts";
import { isCode } from "../../affected/scope.ts";
import type { ProbeRequest } from "../request.ts";

/** Code that the turn stashed and did not bring back. The verifiers never saw it. */
export function stashedWork({ repo, change, startedAt }: ProbeRequest): ReceiptItem[] {
  if (startedAt === undefined || !resolveCommit(repo, "refs/stash")) return [];
  const head = git(repo, ["symbolic-ref", "--quiet", "--short", "HEAD"], { accept: [1] }) || "(no branch)";
  return gitEntries(repo, ["log", "-z", "--walk-reflogs", "--format=%H %ct %gd %gs", "refs/stash"]).flatMap(
    (entry): ReceiptItem[] => {
      const [stash = "", seconds, name, ...subject] = entry.split(" ");
      // All worktrees share one stash, so another branch's may be another agent's.
      if (Number(seconds) < Math.floor(startedAt / 1000) || !subject.join(" ").includes(` ${head}:`)) return [];
      const untracked = resolveCommit(repo, `${stash}^3`);
      const paths = [
        ...gitEntries(repo, ["diff-tree", "-r", "-z", "--name-only", `${stash}^1`, stash]),
        ...(untracked ? gitEntries(repo, ["ls-tree", "-r", "-z", "--name-only", untracked]) : []),
      ].filter((path) => isCode(path) && !change.paths.includes(path));
      const others = paths.length > 1 ? ` and in ${plural(paths.length - 1, "other file")}` : "";
      return paths.length > 0
        ? [
            {
              kind: "not-in-checkout",
              path: paths[0],
              detail: `the work here${others} is in ${name}, and was not tested`,
            },
          ]
        : [];
    },
  );
}
