import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { git } from "../../repo/git.ts";
import type { Repo } from "../../repo/locate.ts";
import { withTempFolder } from "./temp-folder.ts";

const LIST = ["ls-files", "-zv", "--stage", "--modified", "--others", "--exclude-standard"];

/** Git's index, with the files that differ from it. */
export function listFiles(repo: Repo): string {
  return git(repo, LIST);
}

/** The same, made on another core while this process goes on. Undefined where that fails: `listFiles` then says why. */
export function startListing(repo: Repo): Promise<string | undefined> {
  return withTempFolder(async (folder) => {
    // A pipe would fill up and hold git while this process is busy.
    const file = join(folder, "listing");
    const output = openSync(file, "w");
    const child = spawn("git", ["--no-optional-locks", ...LIST], {
      cwd: repo.root,
      stdio: ["ignore", output, "ignore"],
      windowsHide: true,
    });
    closeSync(output);
    const exitCode = await new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
    return exitCode === 0 ? readFileSync(file, "utf8") : undefined;
  }).catch(() => undefined);
}
