import { sha256 } from "../core/hash.ts";
import type { Repo } from "../repo/locate.ts";
import { workingFileIds } from "../verify/run/tree-key.ts";

/** Changes with any file that git does not ignore. Staging and committing leave it as it is. */
export function treeDigest(repo: Repo): string {
  return sha256([...workingFileIds(repo)].map(String).sort().join("\n")).slice(0, 16);
}
