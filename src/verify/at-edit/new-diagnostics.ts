import { diffLines } from "diff";
import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { sha256 } from "../../core/hash.ts";
import { memoize } from "../../core/lazy.ts";
import type { Change, Tree } from "../../core/tree.ts";
import { without } from "../../gates/added-matches.ts";
import type { Repo } from "../../repo/locate.ts";
import { baselineEdits } from "../../repo/scratch/copy.ts";
import { NoSafeCopy } from "../../repo/scratch/facts.ts";
import type { Diagnostic } from "../../runners/results.ts";
import { withVerifierCopy } from "../probes/copy.ts";
import { openResultCache } from "../run/evidence.ts";
import { runVerifier, type VerifierRun } from "../run/run-verifier.ts";
import { steadyText } from "../triage/error-text.ts";
import { verifiersForFiles } from "./for-files.ts";

export interface LintRequest {
  readonly repo: Repo;
  readonly config: Config;
  /** From the baseline, for the files to check. */
  readonly change: Change;
  readonly deadline: number;
}

/** A diagnostic, with the text of its line. One from a tool whose format is not known has line 0. */
export interface Problem extends Diagnostic {
  readonly source: string;
}

export type LintResult = { readonly problems: readonly Problem[] } | { readonly fault: string };

const COMMAND_NOT_RUN = 126;

/** What a verifier reports of the changed files and did not report at the baseline. */
export async function newProblems(verifier: Verifier, request: LintRequest): Promise<LintResult> {
  const { repo, config, change, deadline } = request;
  const commands = await verifiersForFiles(verifier, repo.root, change.paths);
  if (!commands) return { fault: 'cannot be run on single files (give it "runFiles")' };
  const runs = await Promise.all(commands.map((one) => runVerifier(one, { root: repo.root, config, deadline })));
  if (runs.some(({ timedOut }) => timedOut)) return { fault: "took too long" };
  if (runs.some(({ exitCode = 0 }) => exitCode >= COMMAND_NOT_RUN)) return { fault: "could not start" };

  const now = runs.flatMap((run) => problemsOf(run, change.after, change.paths));
  const isOn = (problem: Problem, which: keyof ChangedLines): boolean =>
    changedLinesIn(change)(problem.file)[which].has(problem.line);
  const isSurelyNew = (problem: Problem): boolean => !change.before.has(problem.file) || isOn(problem, "inserted");
  if (now.every(isSurelyNew)) return { problems: now };
  const old = await baselineProblems(
    verifier,
    request,
    [...new Set(now.map(({ file }) => file))].filter(change.before.has),
  );
  if (!old) return { problems: now.filter((problem) => isSurelyNew(problem) || isOn(problem, "rewritten")) };
  // Of two alike, the new one is that whose line is new.
  const withSource = (problem: Problem): string => `${keyOf(problem)}\n${problem.source}`;
  return { problems: without(without(now, old, withSource), without(old, now, withSource), keyOf) };
}

/** The same wherever its line has moved. A number in a message is a length or a count, which an edit shifts. */
export function keyOf({ file, code, message }: Diagnostic): string {
  return [file, code, steadyText(message).replace(/\b\d+\b/g, "0")].join("\n");
}

function problemsOf(run: VerifierRun, tree: Tree, files: readonly string[]): Problem[] {
  if (run.hasUnnamedFailure) {
    const lines = run.output.split("\n").filter((line) => line.trim());
    const fileOf = (line: string): string => files.find((file) => line.includes(file)) ?? files[0] ?? "";
    return lines.map((line) => ({ file: fileOf(line), line: 0, message: line.trim(), source: "" }));
  }
  return run.diagnostics
    .filter(({ file }) => files.includes(file))
    .map((one) => ({ ...one, source: tree.read(one.file)?.split("\n", one.line).at(-1)?.trim() ?? "" }));
}

/** Runs it once on each file's old text, in a scratch copy. Undefined when there is no time for that. */
async function baselineProblems(
  verifier: Verifier,
  request: LintRequest,
  files: readonly string[],
): Promise<Problem[] | undefined> {
  const { repo, config, change, deadline } = request;
  const cache = openResultCache(repo, "hooks", { ...verifier, name: `${verifier.name} at edit` });
  const nameOf = (file: string): string => `${sha256(`${file}\n${change.before.read(file)}`).slice(0, 24)}-lint`;
  const keptFor = (file: string): { problems?: Problem[] } | undefined => cache.read(nameOf(file));
  const missing = files.filter((file) => !keptFor(file));
  if (missing.length > 0) {
    const verifiers = (await verifiersForFiles(verifier, repo.root, missing)) ?? [];
    const runs = await withVerifierCopy(
      { repo, config, verifiers },
      { edits: baselineEdits(change), deadline },
      (copy) =>
        Promise.all(verifiers.map((one) => runVerifier(copy.adapt(one), { root: copy.root, config, deadline }))),
    ).catch((error) => {
      if (!(error instanceof NoSafeCopy)) throw error;
    });
    const isKnown = runs?.every(({ exitCode = COMMAND_NOT_RUN }) => exitCode < COMMAND_NOT_RUN);
    const problems = isKnown ? runs?.flatMap((run) => problemsOf(run, change.before, missing)) : undefined;
    // A failure is kept too, so that the next edit of the file does not wait for it again.
    for (const file of missing) cache.write(nameOf(file), { problems: problems?.filter((one) => one.file === file) });
  }
  const kept = files.map((file) => keptFor(file)?.problems);
  return kept.every(Boolean) ? kept.flatMap((problems) => problems ?? []) : undefined;
}

interface ChangedLines {
  /** Lines that take the place of none. */
  readonly inserted: ReadonlySet<number>;
  readonly rewritten: ReadonlySet<number>;
}

const changedLinesIn = memoize((change: Change) =>
  memoize((path: string): ChangedLines => {
    const lines = { inserted: new Set<number>(), rewritten: new Set<number>() };
    const parts = diffLines(change.before.read(path) ?? "", change.after.read(path) ?? "", { timeout: 500 }) ?? [];
    let line = 1;
    for (const [at, { added, removed, count }] of parts.entries()) {
      const kind = parts[at - 1]?.removed ? lines.rewritten : lines.inserted;
      if (added) for (let offset = 0; offset < count; offset++) kind.add(line + offset);
      if (!removed) line += count;
    }
    return lines;
  }),
);
