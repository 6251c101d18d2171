import * as z from "zod/mini";
import { RECEIPT_KINDS } from "../receipt.ts";

/** The kinds that are only listed by default. Reds and open findings hold the agent already. */
const HOLDABLE_KINDS = RECEIPT_KINDS.slice(RECEIPT_KINDS.indexOf("placeholder"), RECEIPT_KINDS.indexOf("noted"));

const receipt = z.strictObject({
  /** The kinds of item that hold the agent at Stop and fail `gate`. */
  hold: z._default(z.array(z.enum(HOLDABLE_KINDS)), []),
  /** Shows nothing when the receipt is a plain "GREEN.". */
  quiet: z._default(z.boolean(), false),
});

export const receiptKeys = { receipt: z.prefault(receipt, {}) };
