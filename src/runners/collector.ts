/**
 * A changed source file, with a probe for each place that a run may reach.
 * The runtimes read it as JSON, and Python as a literal, so it holds only strings and numbers.
 */
export interface WatchedFile {
  /** From the root. */
  readonly path: string;
  /** Its real, absolute path. */
  readonly file: string;
  /** The number of the probe for each changed line. It goes before each statement that starts there. */
  readonly lines: Readonly<Record<number, number>>;
  /** The new and changed functions. The probe goes at the start of the body. */
  readonly functions: readonly { readonly probe: number; readonly line: number; readonly endLine: number }[];
}

/**
 * What a collector is to measure. The instrumented processes append to `log`, one record a line, with tabs between
 * the fields. FILE is an index into `files`.
 *
 *     load   FILE  PROBE,PROBE…   the file was loaded, with these probes
 *     hit    FILE  PROBE  TEST…   a probe fired while one of these test files or folders ran, if that is known
 *     blind  FILE                 the file may have run without probes; `*` stands for all
 *     test   TEST                 this test file, or the tests of this folder, ran in an observed process
 */
export interface CoveragePlan {
  readonly root: string;
  readonly log: string;
  readonly files: readonly WatchedFile[];
  /** The project's test files, and the files and folders that hold build output. All are absolute. */
  readonly tests: readonly string[];
  readonly generated: readonly string[];
}

export interface CollectorRequest {
  readonly plan: CoveragePlan;
  /** An empty folder, which lasts as long as the run. */
  readonly folder: string;
  /** The environment that the command would get otherwise. */
  readonly env: NodeJS.ProcessEnv;
  /** Every simple command that the verifier runs, as a line of words. */
  readonly commands: readonly string[];
}

/** Instruments the changed files for one runner's tests, with no package added to the project and no file changed. */
export interface Collector {
  /** The variables to add. They keep what `env` had. Undefined where this command cannot be measured safely. */
  prepare(request: CollectorRequest): Record<string, string> | undefined;
  /** Whether only the processes that load a watched file are observed. */
  readonly observesOnlyUsers?: boolean;
}
