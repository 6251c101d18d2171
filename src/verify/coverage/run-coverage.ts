/** What one verifier's run did with the changed source files that it covers. */
export interface RunCoverage {
  readonly files: readonly FileResult[];
}

export interface FileResult {
  readonly path: string;
  readonly isLoaded: boolean;
  /** False when some of it may have run unobserved. What was seen to run did run. */
  readonly isComplete: boolean;
  /** Its changed lines that hold something to run. */
  readonly runnable: readonly number[];
  readonly ran: readonly number[];
  /** One that could not be measured is left out. */
  readonly functions: readonly FunctionResult[];
}

/** A new or changed function. */
export interface FunctionResult {
  readonly line: number;
  readonly endLine: number;
  readonly isEntered: boolean;
  /** The test files that entered it. Left out where that is not known of every entry. */
  readonly testFiles?: readonly string[];
}

type Measured = { readonly coverage?: RunCoverage };

/**
 * The test files that entered the changed function that holds `line`, or else any changed function of the file.
 * Empty when none did, and undefined when that was not measured.
 */
export function testFilesReaching(runs: readonly Measured[], path: string, line?: number): string[] | undefined {
  const results = runs.flatMap(({ coverage }) => coverage?.files.filter((file) => file.path === path) ?? []);
  const functions = results.flatMap(({ functions }) =>
    line === undefined ? functions : (functions.findLast((one) => one.line <= line && line <= one.endLine) ?? []),
  );
  if (functions.length === 0 || functions.some(({ testFiles }) => !testFiles)) return undefined;
  if (!results.every(({ isComplete }) => isComplete)) return undefined;
  return [...new Set(functions.flatMap(({ testFiles }) => testFiles ?? []))].sort();
}
