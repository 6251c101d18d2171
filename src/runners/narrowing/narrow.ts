import type { Verifier } from "../../core/config/verifiers.ts";
import { narrowCommand as toFiles } from "../narrow.ts";

/** The tests to run. More may run, where a runner cannot pick so exactly. */
export interface Selection {
  /** From the root. */
  readonly files: readonly string[];
  /** Only these tests of those files. */
  readonly tests?: readonly { readonly title: string; readonly suites: readonly string[] }[];
}

/** The verifier's command for just the selection, or undefined where that cannot be done safely. */
export async function narrowCommand(
  verifier: Verifier,
  root: string,
  { files }: Selection,
): Promise<string | undefined> {
  return toFiles(verifier, root, files);
}
