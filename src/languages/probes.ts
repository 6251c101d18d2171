import type { ScratchFacts } from "../repo/scratch/facts.ts";
import type { Dialect } from "./point-patch.ts";

/** What the probes, which run code in a scratch copy, need to know of a language. */
export interface LanguageProbes {
  readonly scratch: ScratchFacts;
  /** Programs that install only into the copy, or that the copy keeps from writing elsewhere. */
  readonly safeInstallers?: readonly string[];
  /** The output of a run whose source did not compile. */
  readonly compileError: RegExp;
  /** Shows such errors where the test command prints nothing. It runs in the file's folder. */
  readonly compileCommand?: string;
  /** The failure of a test that names something that is gone, or calls it in an old way. */
  readonly brokenReference: RegExp;
  /** The tests inside a source file. */
  readonly inlineTests?: RegExp;
  /** Code outside a file's tests by which it can change the results of other files' tests. */
  readonly reachesOtherTests?: RegExp;
  /** Files in this language that configure or start tools, and are no part of the product. */
  readonly tooling?: RegExp;
  /** Where a runner's config names the files that it loads before the tests. */
  readonly setUpSetting?: RegExp;
  /** A function's body that fails at once, to stand in for `body`. It must compile wherever that does. */
  crash(body: string): string;
  readonly pointPatch?: Dialect;
}
