import * as z from "zod/mini";

/** In the order in which they run and in which their reds are best fixed. */
export const VERIFIER_KINDS = ["types", "build", "test", "smoke", "lint"] as const;
export type VerifierKind = (typeof VERIFIER_KINDS)[number];

/** The Stop hook is given 900 seconds, and one that times out is a silent pass. */
const MAX_DEADLINE_SECONDS = 840;

const text = z.string().check(z.trim(), z.minLength(1));
const limit = (usual: number, least = 1): z.ZodMiniDefault<z.ZodMiniInt> =>
  z._default(z.int().check(z.gte(least)), usual);

const verifier = z.strictObject({
  name: z._default(text, "test"),
  run: text,
  cwd: z._default(z.string(), "."),
  timeoutSeconds: z._default(z.number().check(z.positive()), 300),
  /** Inferred from the name and the command when left out. */
  kind: z.optional(z.enum(VERIFIER_KINDS)),
  /** What it covers, from the repository's root. Its `cwd` when left out. */
  paths: z.optional(z.array(text)),
  /** How much of it Stop runs. `gate` always runs it in full. */
  atStop: z.optional(z.enum(["full", "related", "never"])),
  /** Also runs it on the files that a tool wrote, after that tool. */
  atEdit: z.optional(z.boolean()),
  /** The command for some files only, with `{files}` where they go. */
  runFiles: z.optional(text),
  /** The command that also measures coverage. */
  runCoverage: z.optional(text),
  /** The JUnit XML that it writes: a file, folder or glob, from its `cwd`. */
  report: z.optional(text),
  /** The lcov, Cobertura or Go profile that it writes, from its `cwd`. */
  coverageReport: z.optional(text),
  env: z.optional(z.record(z.string(), z.string())),
  /** Client API keys that it needs, which are otherwise withheld. */
  passEnv: z.optional(z.array(text)),
  /** Whether several copies of it may run at once. */
  parallel: z.optional(z.boolean()),
  /** False keeps it out of scratch copies. */
  scratch: z.optional(z.boolean()),
  /** Ignored files that it needs in a scratch copy. */
  copyIgnored: z.optional(z.array(text)),
});

const stopLimits = z.strictObject({
  deadlineSeconds: z._default(z.number().check(z.positive(), z.lte(MAX_DEADLINE_SECONDS)), 600),
  sameFailure: limit(3),
  roundsWithoutProgress: limit(5),
  regressionRounds: limit(1),
  blocksPerTurn: limit(5),
  blocksPerRunTurn: limit(25),
  flakyReruns: limit(1, 0),
});

export const verifierKeys = {
  verifiers: z._default(z.array(verifier), []),
  /** A command that every verifier is run through, such as `firejail --net=none`. */
  sandbox: z.optional(text),
  stop: z.prefault(stopLimits, {}),
};

export type Verifier = z.infer<typeof verifier>;
export type StopLimits = z.infer<typeof stopLimits>;

/** A verifier for a command that was given on the command line or in a contract. */
export function verifierOf(run: string, rest: Partial<Verifier> = {}): Verifier {
  return verifier.parse({ run, ...rest });
}
