import type { Config } from "../../core/config/schema.ts";
import { type Verifier, verifierOf } from "../../core/config/verifiers.ts";
import { oneLine, shellQuote } from "../../core/text.ts";
import type { Repo } from "../../repo/locate.ts";
import type { TestResult, VerifierRun } from "../../runners/results.ts";
import type { DeclaredRun } from "../../state/declared-run.ts";
import { namesEveryTest } from "../contract/reds.ts";
import { digestOfSealed } from "../contract/sealed-files.ts";

type NamedTest = Pick<TestResult, "title" | "suites" | "file"> & { readonly id?: string };

/** The config's verifiers and the run's own, so that declaring a run can add a check but never drop one. */
export function verifiersOf(run: Pick<DeclaredRun, "commands"> | undefined, config: Config): Verifier[] {
  const isConfigured = (command: string): boolean =>
    config.verifiers.some((verifier) => verifier.run === command && verifier.cwd === ".");
  const own = (run?.commands ?? []).filter((command) => !isConfigured(command));
  return [
    ...config.verifiers,
    ...own.map((command, at) => verifierOf(command, { name: at ? `run-${at + 1}` : "run" })),
  ];
}

/** Whether a test's red is the task's, whatever the baseline says. */
export function isTarget({ targets }: Pick<DeclaredRun, "targets">, test: NamedTest): boolean {
  return targets.length === 0 || targets.some((target) => names(target, test));
}

/** A sentence for each target that was neither seen to fail nor to pass. Reds are reported as reds. */
export function unmetTargets({ targets }: Pick<DeclaredRun, "targets">, runs: readonly VerifierRun[]): string[] {
  const reporting = runs.filter(({ runners }) => runners.length > 0);
  const mayHavePassed = (reporting.length > 0 ? reporting : runs).some(mayPassUnnamed);
  const tests = runs.flatMap((run) => run.tests);
  return targets.flatMap((target) => {
    const named = tests.filter((test) => names(target, test));
    if (named.some(({ status }) => status !== "skipped")) return [];
    if (named.length === 0 && mayHavePassed) return [];
    return [
      `The run's target "${oneLine(target)}" ${named.length > 0 ? "was skipped" : "did not run"}. It has to pass.`,
    ];
  });
}

/** A sentence for each script of the run's own verifiers that is no longer as it was declared. Each is a red. */
export function swappedVerifiers(repo: Repo, { scripts }: DeclaredRun): string[] {
  return Object.entries(scripts)
    .filter(([path, digest]) => digestOfSealed(repo, path) !== digest)
    .map(
      ([path]) =>
        `${oneLine(path)} is the run's verifier, and has changed since the run was declared. ` +
        `Put it back with "truegreen checkpoint restore start ${shellQuote(path)}".`,
    );
}

/** Whether a test that a run does not name may have passed in it. One in a file that did not load has not. */
function mayPassUnnamed(run: VerifierRun): boolean {
  if (run.isNarrowed) return true;
  const isUnloaded = run.tests.some(({ status, isWholeFile }) => isWholeFile && status === "failed");
  return !namesEveryTest(run) && !run.isCutShort && !run.hasUnnamedFailure && !isUnloaded;
}

/** A target is a test's id, a file or folder, part of a test's full name, or `file::name`. */
function names(target: string, { id, title, suites, file = "" }: NamedTest): boolean {
  const squeeze = (text: string): string =>
    text
      .toLowerCase()
      .replace(/\s*(?:::|>|›)\s*|\s+/g, " ")
      .trim();
  const path = target.replaceAll("\\", "/").replace(/^\.\/|\/$/g, "");
  if (id === target || `/${file}`.endsWith(`/${path}`) || file.startsWith(`${path}/`)) return true;
  const [, place = "", name = target] = /^(\S+\.\w+)\s*(?:::|>)\s*(.+)$/.exec(path) ?? [];
  const isInPlace = place === "" || file === "" || `/${file}`.endsWith(`/${place}`);
  return isInPlace && squeeze([...suites, title].join(" ")).includes(squeeze(name));
}
