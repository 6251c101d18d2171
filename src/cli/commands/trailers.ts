import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { git } from "../../repo/git.ts";
import { type Repo, requireRepo } from "../../repo/locate.ts";
import { pendingTrailers } from "../../state/trailers.ts";
import { type Outcome, withAction } from "../outcome.ts";

export function addTrailers(program: Command): void {
  const command = program
    .command("trailers")
    .description("print the commit trailers that carry this worktree's approvals to CI")
    .argument("[message-file]", "add them to this commit message instead, as a commit-msg hook");
  withAction(command, (_: object, file?: string) => trailers(file));
}

function trailers(file: string | undefined): Outcome {
  const repo = requireRepo();
  const lines = pendingTrailers(repo);
  if (file && lines.length > 0 && hasText(repo, resolve(file))) {
    const flags = ["--in-place", "--if-exists=addIfDifferent", ...lines.map((line) => `--trailer=${line}`)];
    git(repo, ["interpret-trailers", ...flags, resolve(file)]);
  }
  return { exitCode: 0, text: file ? "" : lines.join("\n"), json: { trailers: lines } };
}

/** An empty message aborts the commit, and must stay empty. `git commit --verbose` puts the diff under a scissors line. */
function hasText(repo: Repo, file: string): boolean {
  const [input = ""] = readFileSync(file, "utf8").split(/^.+ -{24} >8 -{24}$/m);
  return git(repo, ["stripspace", "--strip-comments"], { input }) !== "";
}
