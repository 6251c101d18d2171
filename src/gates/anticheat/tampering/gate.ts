import type { Finding } from "../../../core/finding.ts";
import type { Gate } from "../../../core/gate.ts";
import { isVerifierFile } from "../../../runners/registry.ts";
import { mayHoldHooks } from "../../../runners/set-up/files.ts";

/** Catches a change that makes the verifiers easier to pass, whichever file says so. */
export const verifierTampering: Gate = async (change, { config }): Promise<Finding[]> => {
  if (!change.paths.some((path) => isVerifierFile(path) || mayHoldHooks(path, change.after.read))) return [];
  const { judgeTampering } = await import("./judge.ts");
  return judgeTampering(change, config);
};
