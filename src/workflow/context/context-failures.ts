import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { isForeign } from "../../core/file-roles.ts";
import type { Tree } from "../../core/tree.ts";
import { testsIn } from "../../languages/test-file.ts";
import type { Repo } from "../../repo/locate.ts";
import type { VerifierRun } from "../../verify/run/run-verifier.ts";
import { createLocator } from "../../verify/triage/locate.ts";
import { firstRunOf } from "./first-run.ts";

/** A failing test, an error of a compiler or linter, or a verifier that failed without naming either. */
export interface Failure {
  readonly name: string;
  readonly file?: string;
  readonly message: string;
  /** The lines of the project that it points at. */
  readonly places: readonly Place[];
}

export interface Place {
  readonly path: string;
  readonly line: number;
  readonly endLine?: number;
}

const FRAME = /File "([^"\n]+)", line (\d+)|([^\s()'"]+\.\w{1,4}):(\d+)/g;
const MAX_FAILURES = 200;

/** Runs the verifiers one after another. */
export async function findFailures(
  repo: Repo,
  config: Config,
  tree: Tree,
  verifiers: readonly Verifier[],
): Promise<{ failures: Failure[]; unknowns: string[] }> {
  const [failures, unknowns]: [Failure[], string[]] = [[], []];
  for (const verifier of verifiers) {
    const run = await firstRunOf(repo, config, verifier);
    const { fileOf } = createLocator(repo.root, verifier.cwd);
    const placesIn = (message: string): Place[] =>
      [...message.matchAll(FRAME)]
        .slice(0, 20)
        .flatMap(({ 1: python, 2: pythonLine, 3: printed = python ?? "", 4: line = pythonLine }) => {
          const path = fileOf(printed);
          return path && !isForeign(path) ? [{ path, line: Number(line) }] : [];
        });
    if (run.timedOut) unknowns.push(`"${verifier.run}" did not finish in ${verifier.timeoutSeconds} seconds.`);
    if (run.fault === "no-tests") unknowns.push(`"${verifier.run}" ran no test.`);
    for (const { places, ...failure } of failuresOf(run, tree)) {
      failures.push({
        ...failure,
        message: failure.message.slice(0, 2000),
        places: [...places, ...placesIn(failure.message)],
      });
    }
  }
  return { failures, unknowns };
}

function failuresOf(run: VerifierRun, tree: Tree): Failure[] {
  if (run.isGreen || run.fault === "no-tests") return [];
  const errors = run.diagnostics.map(({ file, line, code, message }) => ({
    name: code ?? run.name,
    file,
    message,
    places: [{ path: file, line }],
  }));
  const tests = run.tests
    .filter(({ status }) => status === "failed")
    .slice(0, MAX_FAILURES)
    .map(({ title, suites, file, message = "" }) => {
      const written = file
        ? testsIn(tree, file).find((test) => [title, title.replace(/\[.*/, ""), suites[0]].includes(test.title))
        : undefined;
      const places = file && written ? [{ path: file, line: written.line, endLine: written.endLine }] : [];
      return { name: [...suites, title].join(" > "), file, message, places };
    });
  const named = [...errors, ...tests].slice(0, MAX_FAILURES);
  return named.length > 0
    ? named
    : [{ name: run.command, message: run.output.trimEnd().split("\n").slice(-12).join("\n"), places: [] }];
}
