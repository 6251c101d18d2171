/** A place in a source file. Lines count from 1, and columns from 0. */
export interface Point {
  readonly line: number;
  readonly column: number;
}

/** A changed source file, and the places in it that a run may reach. */
export interface WatchedFile {
  /** From the root. */
  readonly path: string;
  readonly text: string;
  /** Where the code of each changed line starts. */
  readonly lines: readonly Point[];
  /** Each new or changed function, with the first thing that its body does. */
  readonly functions: readonly { readonly line: number; readonly endLine: number; readonly entry: Point }[];
}

/** What one process, or one test in it, did with a watched file that it loaded. */
export interface Observation {
  readonly path: string;
  /** The test file or package folder that was running, as an absolute path. */
  readonly testFile?: string;
  /** The watched lines that hold something to run. */
  readonly runnable: readonly number[];
  readonly ran: readonly number[];
  /** The `line` of each watched function that was entered. */
  readonly entered: readonly number[];
}

export interface Collected {
  readonly observations: readonly Observation[];
  /** The files that may have run unobserved, as in a process that was killed. What was seen of them still holds. */
  readonly incomplete: readonly string[];
}

export interface CollectorRequest {
  readonly root: string;
  /** An empty folder, which lasts until the data has been read. */
  readonly folder: string;
  readonly files: readonly WatchedFile[];
  /** The environment that the command would get without it. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Every program that the command starts, with its arguments. */
  readonly programs: readonly (readonly string[])[];
}

/** Measures which changed code a runner's tests reach, with no package added to the project. */
export interface Collector {
  measures(path: string): boolean;
  /** Undefined where it cannot measure safely. `read` gives undefined when no process was observed. */
  prepare(request: CollectorRequest): { env: Record<string, string>; read(): Collected | undefined } | undefined;
}
