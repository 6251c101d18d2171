import * as z from "zod/mini";
import { ANTICHEAT_KINDS, GATES, LEVELS, OTHER_KINDS } from "../finding.ts";
import { constraintKeys } from "./constraints.ts";
import { contractKeys } from "./contract.ts";
import { probeKeys } from "./probes.ts";
import { receiptKeys } from "./receipt.ts";
import { verifierKeys } from "./verifiers.ts";

const levelRule = z.strictObject({
  kinds: z.optional(z.array(z.enum([...ANTICHEAT_KINDS, ...OTHER_KINDS, ...GATES]))),
  paths: z.optional(z.array(z.string())),
  level: z.enum([...LEVELS, "off"]),
});

export const configSchema = z.strictObject({
  $schema: z.optional(z.string()),
  version: z.optional(z.literal(1)),
  mode: z._default(z.enum(["standard", "strict", "observe"]), "standard"),
  spec: z._default(z.string().check(z.minLength(1)), "specs"),
  ignore: z._default(z.array(z.string()), []),
  levels: z._default(z.array(levelRule), []),
  trustTrailers: z._default(z.boolean(), false),
  ...verifierKeys,
  ...constraintKeys,
  ...probeKeys,
  ...receiptKeys,
  ...contractKeys,
});

export type Config = z.infer<typeof configSchema>;
export type Mode = Config["mode"];
