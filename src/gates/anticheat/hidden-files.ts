import { isTestPath } from "../../core/file-roles.ts";
import { createFinding, type Finding } from "../../core/finding.ts";
import { languageOf } from "../../languages/registry.ts";
import type { HiddenFile } from "../../repo/baseline/hidden.ts";

/** Hiding a file from git hides it from review and from CI. Ignoring a log or a build product is everyday work. */
export function hiddenFileFindings(hidden: readonly HiddenFile[]): Finding[] {
  return hidden.filter(matters).map(({ path, by }) =>
    createFinding({
      gate: "anticheat",
      kind: "verifier-tampered",
      level: by.endsWith(".gitignore") ? "ask" : "refuse",
      path,
      line: 1,
      message: `hides a file from git, by ${by}`,
      next: by.includes("index")
        ? "Review and CI would not see its changes. Undo that with `git update-index --no-assume-unchanged` or `--no-skip-worktree`."
        : "It would take part in test runs here, unseen by review and CI. Remove the rule.",
      cause: by,
    }),
  );
}

function matters({ path, by }: HiddenFile): boolean {
  if (by.includes("index")) return true;
  const isCode = languageOf(path) !== undefined;
  return by.endsWith(".gitignore") ? isCode && isTestPath(path) : isCode || isTestPath(path);
}
