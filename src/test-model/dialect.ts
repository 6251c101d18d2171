import type { Framework } from "./framework.ts";
import type { Expr, Fn } from "./ir.ts";
import type { Lower } from "./lowering.ts";

/** What differs between languages once their syntax is lowered. */
export interface Dialect {
  readonly lower: Lower;
  /** Its test frameworks and assertion libraries. Where two know a call, the first decides. */
  readonly frameworks: readonly Framework[];
  /** Which items of a source file belong to its inline tests. */
  isTestItem?(item: Expr): boolean;
  /** Marks that stand in the text and not in the tree, such as Go's build tags. */
  fileMarks?(path: string, text: string): Expr[];
  /** The files, beside the imported ones, that may define a name which `path` uses. */
  companions?(path: string, name: string): string[];
  /** The types by which a handler catches a failed assertion. The empty name is a handler with no type. */
  readonly failureTypes: RegExp;
  /** Whether a function that wraps a test or a block drops its failure. */
  swallowsFailures?(wrapper: Fn): boolean;
  /** Types are static: a condition is always a boolean, functions may be overloaded, and none is bound anew. */
  readonly isTyped?: boolean;
  /** A body's last expression is its value. */
  readonly returnsLastValue?: boolean;
  /** A method's bare name calls it, and assigning to a new name declares it. */
  readonly callsBareNames?: boolean;
  /** A variable lives to the end of its function, not of its block. */
  readonly hasFunctionScope?: boolean;
  /** A call may carry a block beside its arguments. */
  readonly takesBlocks?: boolean;
  /** Declaring a class again adds to it. */
  readonly hasOpenClasses?: boolean;
  /** Callbacks run after the test has ended, unless it waits for them. */
  readonly hasPromises?: boolean;
  /** Joining a thread raises the thread's error. */
  readonly joinRethrows?: boolean;
  /** Errors are returned in results, which the method `expect` opens. A call whose result is dropped cannot fail. */
  readonly hasResults?: boolean;
}
