import { join } from "node:path";
import type { Verifier } from "../../core/config/verifiers.ts";
import { groupBy } from "../../core/groups.ts";
import { orNothing } from "../../core/or-nothing.ts";
import type { Change, Tree } from "../../core/tree.ts";
import { languageOf } from "../../languages/registry.ts";
import { invocationsOf, runnersIn } from "../../runners/invocations.ts";
import { hasOwnDefault, settingsText } from "../../runners/reports/environment.ts";
import { textsOf } from "../../shell/model.ts";
import { untestedCode } from "../affected/untested.ts";
import { withTempFolder } from "../run/temp-folder.ts";
import type { RunOptions, VerifierRun } from "../run/types.ts";
import { type ChangedFile, changedCode } from "./changed-code.ts";
import type { Profile } from "./formats.ts";
import { type Instrumentation, instrument } from "./instrument.ts";
import { type Runner, settleRed } from "./plain-rerun.ts";
import { projectReport } from "./project-report.ts";
import type { FileResult } from "./run-coverage.ts";

/** Runs a test verifier with probes in the changed code that it covers. An error here costs only the coverage. */
export function runMeasured(
  verifier: Verifier,
  change: Change,
  options: RunOptions,
  run: Runner,
): Promise<VerifierRun> {
  const { root, config } = options;
  const files = orNothing(() => {
    const changed = changedCode(change, config);
    const paths = changed.map(({ path }) => path);
    const uncovered = untestedCode([verifier], root, change.after, paths);
    return changed.filter(({ path }) => !uncovered.includes(path));
  });
  if (!files?.length) return run({});

  return withTempFolder(async (folder) => {
    const instrumented = await instrumentAll(verifier, { ...options, tree: change.after, files, folder }).catch(
      () => [],
    );
    const env = Object.assign({}, options.env, ...instrumented.map((one) => one.env));
    const measured = await run({ env });
    const seen = instrumented.flatMap(({ read }) => orNothing(() => read(measured)) ?? []);
    const observed = new Map(seen.map((one) => [one.path, one]));
    const needsReport = files.some(({ path }) => !observed.get(path)?.isComplete);
    const report = needsReport ? orNothing(() => projectReport(verifier, root, measured.startedAt ?? 0)) : undefined;
    const settled =
      instrumented.length > 0 ? await settleRed(measured, { run, env, previous: options.previous }) : measured;

    // Tests that were cut off, or that failed only under the probes, may reach more.
    const isWhole = !measured.isCutShort && !measured.hasUnnamedFailure && settled.startedAt === measured.startedAt;
    const results = files.map((file) => {
      const own = observed.get(file.path);
      const result = (own?.isComplete ? own : fromReport(file, report)) ?? own ?? unmeasured(file);
      return { ...result, isComplete: result.isComplete && isWhole };
    });
    return { ...settled, coverage: { files: results } };
  });
}

/** The probes for each language, if all the verifier's test runners of that language can take them. */
async function instrumentAll(
  verifier: Verifier,
  request: RunOptions & { tree: Tree; files: readonly ChangedFile[]; folder: string },
): Promise<Instrumentation[]> {
  const { root, tree } = request;
  const env = { ...process.env, ...verifier.env, ...request.env };
  const invocations = invocationsOf(verifier, root);
  const commands = invocations.map(({ command }) => [command.program, ...textsOf(command.args)].join(" "));
  const instrumented: Instrumentation[] = [];
  for (const [language, files] of groupBy(request.files, ({ path }) => languageOf(path) ?? "")) {
    const runners = runnersIn(invocations).filter((runner) => runner.role === "test" && runner.language === language);
    const { collector } = (runners.every(({ coverage }) => coverage) && (await runners[0]?.coverage?.())) || {};
    const folder = join(request.folder, language);
    const one = collector && instrument(collector, { root, tree, files, folder, env, commands });
    const takesAway = (name: string): boolean => !env[name] && hasOwnDefault(name, settingsText(invocations, root));
    if (one && !Object.keys(one.env).some(takesAway)) instrumented.push(one);
  }
  return instrumented;
}

function unmeasured({ path }: ChangedFile): FileResult {
  return { path, isLoaded: false, isComplete: false, runnable: [], ran: [], functions: [] };
}

/** A report gives lines, so it says nothing of a function whose body is on its first line. */
function fromReport({ path, lines, functions }: ChangedFile, report: Profile | undefined): FileResult | undefined {
  const units = [...(report?.get(path)?.values() ?? [])];
  if (units.length === 0) return undefined;
  const unitsAt = (line: number): typeof units => units.filter((unit) => unit.line <= line && line <= unit.endLine);
  return {
    path,
    isLoaded: true,
    isComplete: true,
    runnable: lines.filter((line) => unitsAt(line).length > 0),
    ran: lines.filter((line) => unitsAt(line).some(({ isCovered }) => isCovered)),
    functions: functions.flatMap(({ line, endLine, bodyLine }) => {
      const body = units.filter((unit) => unit.endLine >= bodyLine && unit.endLine <= endLine);
      return body.length > 0 ? [{ line, endLine, isEntered: body.some(({ isCovered }) => isCovered) }] : [];
    }),
  };
}
