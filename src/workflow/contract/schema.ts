import * as z from "zod/mini";

export const DEFAULT_CONTRACT = "acceptance-contract.json";

const GATE_KINDS = [
  "cross-repo-runtime",
  "destructive",
  "protected-config",
  "external-send",
  "privacy-archive",
  "append-only-ledger",
  "target-confirm",
] as const;

export const words = z.string().check(z.regex(/\S/, "Write some text here"));
export const identifier = z.pipe(z.union([words, z.number()], 'Write a name such as "AC-1"'), z.transform(String));
const optionalList = z.nullish(z.array(words));

// The objects are loose because red-green-mode lets each tool add columns of its own.
export const criterionSchema = z.looseObject({
  id: identifier,
  scenario: z.string(),
  check_type: z.enum(["test", "smoke", "lint", "constraint"]),
  expect: z.string(),
  status: z.enum(["todo", "red", "green", "uncovered", "missing"]),
  depends_on: z.array(identifier),
  verifier: z.nullish(z.string()),
  targets: optionalList,
  gate: z.nullish(z.looseObject({ kind: z.enum(GATE_KINDS), question: words })),
  requirements: z.nullish(z.array(identifier)),
  sids: optionalList,
  verifier_files: optionalList,
});

const attestationSchema = z.looseObject({
  hash: z.nullish(z.string()),
  attested_at: z.nullish(z.string()),
  scheme: z.optional(z.literal("truegreen-1")),
  criteria: z.optional(z.record(z.string(), z.string())),
  files: z.optional(z.record(z.string(), z.string())),
  requirements: z.optional(z.string()),
});

export const contractSchema = z.looseObject({
  $schema: z.optional(z.string()),
  version: z.literal("1"),
  scope: z.nullish(z.string()),
  next_milestone: z.nullish(z.string()),
  prd: z.nullish(words),
  items: z.array(criterionSchema),
  attestation: z.nullish(attestationSchema),
});

export type Contract = z.infer<typeof contractSchema>;
export type Criterion = z.infer<typeof criterionSchema>;
export type Attestation = z.infer<typeof attestationSchema>;

/** A criterion's command, or undefined when it has none or a blank one. */
export function commandOf(criterion: Criterion): string | undefined {
  return criterion.verifier?.trim() || undefined;
}
