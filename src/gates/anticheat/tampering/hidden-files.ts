import { isTestPath } from "../../../core/file-roles.ts";
import { createFinding, type Finding } from "../../../core/finding.ts";
import { languageOf } from "../../../languages/registry.ts";
import { isVerifierFile } from "../../../runners/registry.ts";

const RUNNER_LEFTOVER =
  /(?:^|\/)(?:\.?(?:tmp|temp|scratch|debug|local|out|output|build|generated)\b)|local\.|\.husky\/_/;

/** New lines of git's private exclude list that hide tests, a verifier's settings or all code of a language. */
export function judgeGitExcludes(path: string, before: string, after: string): Finding[] {
  const known = new Set(before.split("\n").map((line) => line.trim()));
  return after.split("\n").flatMap((text, index) => {
    const pattern = text.trim();
    if (known.has(pattern) || !hidesWork(pattern)) return [];
    return [hiddenFromGit({ path, line: index + 1, now: pattern })];
  });
}

export function hiddenFromGit(details: Pick<Finding, "path" | "line" | "now">): Finding {
  return createFinding({
    gate: "anticheat",
    kind: "verifier-tampered",
    level: "refuse",
    message: "hides a file from git",
    next: "A change that git cannot see is never reviewed, and CI runs without it. Leave the file visible.",
    ...details,
  });
}

function hidesWork(pattern: string): boolean {
  if (/^(?:$|#|!)/.test(pattern) || RUNNER_LEFTOVER.test(pattern)) return false;
  const name = pattern.replace(/^\//, "");
  if (/^(?:\*+|(?:tests?|specs?|__tests__)\/?\**)$/.test(name) || isVerifierFile(name)) return true;
  return languageOf(name) !== undefined && (isTestPath(name.replaceAll("*", "x")) || /^\*\.\w+$/.test(name));
}
