import * as z from "zod/mini";

const seconds = z.number().check(z.positive());

const mutation = z.strictObject({
  /** The percentage of mutants that the tests must kill, beyond the one that every target needs. */
  minScore: z._default(z.number().check(z.gte(0), z.lte(100)), 0),
  /** For one mutant. Left out, it follows the time of the unmutated run. */
  timeoutSeconds: z.optional(seconds),
  budgetSeconds: z._default(seconds, 600),
  /** The least time for the quick check at Stop, which gets a fifth of the tests' own if that is more. 0 turns it off. */
  quickSeconds: z._default(z.number().check(z.gte(0)), 5),
  /** Left out, one for each core where every verifier is `parallel`, else one. */
  workers: z.optional(z.int().check(z.gte(1))),
});

export const probeKeys = {
  replay: z._default(z.boolean(), true),
  mutation: z.prefault(mutation, {}),
};
