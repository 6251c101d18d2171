export interface ReportingRequest {
  /** Where reports go. */
  readonly folder: string;
  readonly env: NodeJS.ProcessEnv;
  /** The path of a file in `runtime/reporters`. */
  shipped(name: string): string;
  /** The verifier's commands and this runner's config files, as one text. */
  readonly settings: string;
}

/** How a runner is asked to report each test, however deep in a script it starts, beside its own reporters. */
export interface Reporting {
  /** The words to append to each variable. They must not change the exit code. */
  additions(request: ReportingRequest): Record<string, string>;
  /** What the runner uses while a variable is not set, which setting it would take away. */
  defaults?(env: NodeJS.ProcessEnv): Record<string, string | undefined>;
  /** How a run fails when it cannot use the additions. */
  readonly rejected?: RegExp;
}
