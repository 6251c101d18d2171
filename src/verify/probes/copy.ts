import type { Edits } from "../../core/tree.ts";
import { type ScratchCopy, withScratchCopy } from "../../repo/scratch/copy.ts";
import { ignoredInputs, type ProbeSetting } from "./setting.ts";

/** A scratch copy that is ready for some verifiers. */
export type VerifierCopy = ScratchCopy;

/** Runs `work` on a scratch copy for the setting's verifiers. */
export function withVerifierCopy<T>(
  setting: ProbeSetting,
  options: { readonly edits?: Edits; readonly deadline?: number },
  work: (copy: VerifierCopy) => Promise<T>,
): Promise<T> {
  return withScratchCopy(setting.repo, { edits: options.edits, copyIgnored: ignoredInputs(setting.verifiers) }, work);
}
