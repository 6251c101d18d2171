import { writeFileSync } from "node:fs";
import { matchesAny } from "../../../core/globs.ts";
import type { Change } from "../../../core/tree.ts";
import { insertAll } from "../../../languages/point-patch.ts";
import { readRecords } from "../../../repo/files.ts";
import { lastWords, runInCopy } from "../command.ts";
import { type VerifierCopy, withVerifierCopy } from "../copy.ts";
import { isSource } from "../isolation.ts";
import { loadLanguages } from "../languages.ts";
import { type ProbeSetting, settingFor, verifiersFor } from "../setting.ts";
import { nameOf, type Target } from "../targets.ts";
import { type Subject, subjectsOf, type Watchable } from "./subjects.ts";
import { inconclusive, type Judgement, judgeObservations, type Observation } from "./verdict.ts";

export interface PointPatchReport {
  /** `SUSPECT` if any function is, else `OK` if any is. */
  readonly verdict: Judgement["verdict"];
  readonly reason: string;
  /** No function is `SUSPECT`. */
  readonly holds: boolean;
  readonly functions: readonly (Judgement & Target & { readonly target: string; readonly line: number })[];
}

/** For each function, in each test process. */
const LIMITS = {
  inputs: 2000,
  explored: 12,
  leaves: 16,
  callMs: 2000,
  neighbourMs: 150,
  inputMs: 2500,
  totalMs: 30_000,
};

/** Probes every changed function of the Python, JavaScript and TypeScript source. */
export async function pointPatchChange(setting: ProbeSetting, change: Change): Promise<PointPatchReport> {
  const languages = await loadLanguages();
  const paths = change.paths.filter(
    (path) =>
      isSource(path) &&
      languages.of(path)?.pointPatch &&
      change.after.read(path) &&
      !matchesAny(path, setting.config.ignore),
  );
  const targets = paths.map((path) => ({ path }));
  return await pointPatchTargets(setting, change, targets);
}

/** Probes named functions, or the changed ones of named files, in one run of the tests. */
export async function pointPatchTargets(
  setting: ProbeSetting,
  change: Change,
  targets: readonly Target[],
): Promise<PointPatchReport> {
  const languages = await loadLanguages();
  const found = targets.flatMap((target) => subjectsOf(change, target, languages.of(target.path)?.pointPatch));
  const subjects = [...new Map(found.map((subject) => [`${nameOf(subject)}:${subject.line}`, subject])).values()];
  const watched = subjects.filter((subject) => "watch" in subject);
  const needed = settingFor(
    setting,
    watched.map(({ path }) => path),
  );
  const judgements =
    watched.length > 0 ? await withVerifierCopy(needed, {}, (copy) => observe(copy, setting, watched)) : [];
  const functions = subjects.map((subject) => {
    const { path, symbol, line } = subject;
    const judgement =
      "watch" in subject ? (judgements[watched.indexOf(subject)] as Judgement) : inconclusive(subject.obstacle);
    return { target: nameOf(subject), path, symbol, line, ...judgement };
  });
  const withVerdict = (wanted: string): Judgement | undefined => functions.find(({ verdict }) => verdict === wanted);
  const { verdict, reason } =
    withVerdict("SUSPECT") ?? withVerdict("OK") ?? functions[0] ?? inconclusive("No existing function has changed.");
  return { verdict, reason, holds: verdict !== "SUSPECT", functions };
}

async function observe(
  copy: VerifierCopy,
  setting: ProbeSetting,
  subjects: readonly (Subject & Watchable)[],
): Promise<Judgement[]> {
  const [planFile, output] = [copy.aside("plan.json"), copy.aside("observations.jsonl")];
  const parts = subjects.map((subject, id) => ({
    ...subject,
    ...subject.dialect.instrument(subject.path, { id, ...subject.watch }, planFile),
  }));
  const functions = parts.map(({ plan, evidence }) => ({
    ...plan,
    hints: evidence.hints,
    entries: evidence.entries,
  }));
  writeFileSync(planFile, JSON.stringify({ output, limits: LIMITS, functions }));
  for (const [path, { text, dialect }] of new Map(parts.map((part) => [part.path, part]))) {
    const insertions = parts.filter((part) => part.path === path).flatMap((part) => part.insertions);
    copy.apply(new Map([[path, dialect.finish(insertAll(text, insertions), planFile)]]));
  }

  let failure = "";
  for (const verifier of new Set(subjects.flatMap(({ path }) => verifiersFor(setting, path)))) {
    const env = (current: NodeJS.ProcessEnv): Record<string, string> =>
      Object.assign({}, ...subjects.map(({ dialect }) => dialect.env?.(current)));
    const result = await runInCopy(copy, verifier, { config: setting.config, env });
    if (result.exitCode !== 0)
      failure = ` They ${result.timedOut ? "ran out of time" : "failed"}:\n${lastWords(copy, result)}`;
  }
  const observations = readRecords<Observation>(output);
  return subjects.map((subject, id) => {
    const own = observations.filter((observation) => observation.id === id);
    // An observation proves that the tests ran the copy's source.
    return own.length > 0 ? judgeObservations(own, subject) : inconclusive(`The tests never called it.${failure}`);
  });
}
