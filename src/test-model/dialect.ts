import type { Class, Expr, Fn } from "./ir.ts";
import type { Lower } from "./lowering.ts";

/** What differs between languages once their syntax is lowered. */
export interface Dialect {
  readonly lower: Lower;
  /** The file names that its runners find by default. */
  readonly discovered: RegExp;
  /** What a named function is to the runner. `marks` are the names of its decorators. */
  roleOf(
    fn: Fn,
    marks: readonly string[],
    owner: Class | undefined,
  ): "test" | "set-up" | "tear-down" | "fixture" | undefined;
  /** Whether the runner looks into a class. */
  isSuite?(declared: Class, marks: readonly string[], isNested: boolean): boolean;
  /** Marks that stand in the text and not in the tree, such as Go's build tags. */
  fileMarks?(path: string, text: string): Expr[];
  /** The files, beside the imported ones, that may define a name which `path` uses. */
  companions?(path: string, name: string): string[];
  /** The types by which a handler catches a failed assertion. The empty name is a handler with no type. */
  readonly failureTypes: RegExp;
  /** Tests are declared by calls such as `describe` and `it`. */
  readonly declaresByCall?: boolean;
  /** A condition is always a boolean, so asserting it and comparing it with `true` are one. */
  readonly isTyped?: boolean;
  /** Its assertion functions take the expected value before the actual one. */
  readonly isExpectedFirst?: boolean;
  /** A body's last expression is its value. */
  readonly returnsLastValue?: boolean;
  /** A method's bare name calls it, and assigning to a new name declares it. */
  readonly callsBareNames?: boolean;
  /** A variable lives to the end of its function, not of its block. */
  readonly hasFunctionScope?: boolean;
}

/** Every folder above `path`, the nearest first, each with its closing slash. */
export function foldersAbove(path: string): string[] {
  const parts = path.split("/").slice(0, -1);
  return [...parts.map((_, index) => `${parts.slice(0, parts.length - index).join("/")}/`), ""];
}
