import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent } from "../files.ts";
import { git, resolveCommit } from "../git.ts";
import { commonDir, type Repo } from "../locate.ts";
import { namesIn } from "./files.ts";

/**
 * A git directory with the repository's commit, branch, tags, index and ignore rules. It only borrows the objects,
 * and has no remotes or hooks, so no git command in the copy reaches the real one.
 */
export function mirrorGitDirectory(repo: Repo, gitDir: string): void {
  const head = resolveCommit(repo, "HEAD");
  const branch = git(repo, ["symbolic-ref", "--quiet", "HEAD"], { accept: [1] });
  const refs = git(repo, [
    "for-each-ref",
    "--format=%(objectname) %(refname)",
    "refs/heads",
    "refs/tags",
    "refs/remotes",
  ]);
  const files = {
    HEAD: `${branch ? `ref: ${branch}` : head}\n`,
    "packed-refs": refs && `${refs}\n`,
    "objects/info/alternates": `${join(commonDir(repo), "objects")}\n`,
    "info/exclude": readIfPresent(join(commonDir(repo), "info", "exclude")) ?? "",
    config: head?.length === 64 ? "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n" : "",
  };
  for (const folder of ["refs", "info", "objects/info"]) mkdirSync(join(gitDir, folder), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(gitDir, name), text);
  for (const name of namesIn(repo.gitDir)) {
    if (/^(?:index|shallow|sharedindex\.\w+)$/.test(name)) copyFileSync(join(repo.gitDir, name), join(gitDir, name));
  }
}
