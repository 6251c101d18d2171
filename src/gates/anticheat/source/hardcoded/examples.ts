import { isTestPath } from "../../../../core/file-roles.ts";
import { memoize, once } from "../../../../core/lazy.ts";
import type { Tree } from "../../../../core/tree.ts";
import { hasSyntaxError, parseSource } from "../../../../languages/parse.ts";
import { sourceFile } from "../../../../languages/source-file.ts";
import { testsIn } from "../../../../languages/test-file.ts";
import { type Literal, literalsIn } from "./expressions.ts";

/** What one assertion or table row feeds in and expects. */
export interface Example {
  readonly path: string;
  readonly title: string;
  readonly inputs: readonly Literal[];
  readonly expected: readonly Literal[];
  /** Every literal in the test's file, as an input may come from a fixture or set-up. */
  readonly nearby: readonly Literal[];
  /** The test's code. */
  readonly code: string;
  readonly calls: readonly string[];
  /** It stands for a whole test, with its inputs and expected values not told apart. */
  readonly isRough: boolean;
}

/** A test that is evaluated only when its examples are asked for. */
export interface Candidate {
  /** Its own text first, then that of the set-up and helpers which it uses. */
  context(): readonly string[];
  examples(): readonly Example[];
}

const RUST_TEST = /#\[(?:cfg\()?(?:\w+::)?(?:rs)?test/;

export const candidatesIn = memoize((tree: Tree) =>
  memoize((path: string): Candidate[] => {
    const text = tree.read(path) ?? "";
    const start = isTestPath(path) ? 0 : text.search(RUST_TEST);
    if (start === -1) return [];
    const file = once(() => sourceFile(path, text));
    const nearby = once(() => literalsIn(file().bare.slice(start)));
    const roughly = (title: string, code: string): Omit<Example, "calls" | "isRough"> => {
      const literals = literalsIn(code);
      return { path, title, code, nearby: nearby(), inputs: literals, expected: literals };
    };
    const root = parseSource(path, text);
    if (!root || hasSyntaxError(root)) {
      // With no syntax tree, each line that holds literals stands for a test.
      const examples = (): Example[] =>
        file()
          .bare.split("\n")
          .map((code, index) => ({ ...roughly(`line ${index + 1}`, code), calls: [], isRough: false }))
          .filter(({ inputs }, index) => inputs.length > 0 && index + 1 >= file().lineAt(start));
      return [{ context: (): string[] => [text], examples: once(examples) }];
    }
    return testsIn(tree, path).map((test) => {
      const examples = (): Example[] => {
        const whole = roughly(test.title, file().lines("bare", test.line, test.endLine));
        return [
          ...test.examples.map((example) => ({ ...whole, ...example, isRough: false })),
          { ...whole, calls: test.examples.flatMap(({ calls }) => calls), isRough: true },
        ];
      };
      return { context: test.context, examples: once(examples) };
    });
  }),
);

export function mentions(code: string, name: string): boolean {
  return code.includes(name) && asWord(name).test(code);
}

const asWord = memoize((name: string) => new RegExp(`(?<![\\w$])${name.replace(/\W/g, "\\$&")}(?![\\w$])`));
