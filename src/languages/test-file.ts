import { UserError } from "../core/errors.ts";
import { once } from "../core/lazy.ts";
import type { Tree } from "../core/tree.ts";
import type { Literal } from "../test-model/ir.ts";
import { type Check, lineOf, type Site, type Test } from "../test-model/types.ts";
import { callsIn, literalsIn } from "../test-model/values.ts";
import { testFileAt } from "./test-reader.ts";

export type { Literal };
export { testFileAt };

/** All but the title and suites are worked out on first use, so ask only for what you need. */
export interface TestCase {
  readonly title: string;
  readonly suites: readonly string[];
  readonly line: number;
  readonly endLine: number;
  /** The comments, docstring and decorators on it and on its suites. */
  readonly comment: string;
  /** Its own text, and that of the set-up and helpers which it uses within its file. */
  context(): readonly string[];
  readonly isSkipped: boolean;
  /** It has an assertion that can fail. */
  readonly hasAssertion: boolean;
  /** One for each assertion and table row. */
  readonly examples: readonly Example[];
}

export interface Example {
  /** The names of the functions exercised, the outermost first. */
  readonly calls: readonly string[];
  readonly inputs: readonly Literal[];
  readonly expected: readonly Literal[];
}

/** The tests that a runner would find in a file. Empty for a file with none. */
export function testsIn(tree: Tree, path: string): readonly TestCase[] {
  const lines = once(() => (tree.read(path) ?? "").split("\n"));
  return unlessFaulty(() => testFileAt(tree, path)?.tests).map((test) => describeTest(test, lines));
}

export function describeTest(test: Test, lines: () => string[]): TestCase {
  const outcome = once(() => unlessFaulty(() => [test.outcome()])[0]);
  const examples = once(() => (outcome()?.checks ?? []).filter(({ off }) => !off || off.why === "skip").map(exampleOf));
  return {
    title: test.title,
    suites: test.suites,
    context: test.context,
    get line(): number {
      return lineOf(test.site);
    },
    get endLine(): number {
      return test.site.node.range().end.line + 1;
    },
    get comment(): string {
      return [...test.suiteSites, test.site].flatMap((site) => commentOn(site, lines())).join("\n");
    },
    get isSkipped(): boolean {
      return outcome()?.skip !== undefined;
    },
    get hasAssertion(): boolean {
      return examples().length > 0;
    },
    get examples(): readonly Example[] {
      return examples();
    },
  };
}

/** Those who only list tests go on without one that cannot be read. The anticheat gate reports it when it changes. */
function unlessFaulty<T>(read: () => readonly T[] | undefined): readonly T[] {
  try {
    return read() ?? [];
  } catch (error) {
    if (error instanceof UserError) throw error;
    return [];
  }
}

function exampleOf({ subject, relation, expected, isNegated }: Check): Example {
  const values = relation === "truthy" ? [!isNegated] : isNegated ? [] : literalsIn(expected);
  return { calls: callsIn(subject), inputs: literalsIn(subject), expected: values };
}

const REMARK = /^\s*(?:\/\/|\/?\*|#|@)/;

/** The remarks above a declaration, among its decorators, and at the top of its body. */
function commentOn(site: Site, lines: readonly string[]): string[] {
  const { start, end } = site.node.range();
  let first = start.line;
  while (REMARK.test(lines[first - 1] ?? "")) first--;
  let head = start.line;
  if (lines[head]?.trimStart().startsWith("@"))
    while (head < end.line && !/\b(?:def|class|void)\s/.test(lines[head] ?? "")) head++;
  const opening = lines.slice(head, Math.min(end.line + 1, head + 60)).join("\n");
  const docstring = /^\s*(?:async\s+)?(?:def|class)\b[^"']*?:[^\n]*\n\s*r?("""|'''|"|')([\s\S]*?)\1/.exec(opening)?.[2];
  const trailing = /\s(?:\/\/|#)\s.*/.exec(lines[head] ?? "")?.[0];
  return [...lines.slice(first, head), trailing, docstring].flatMap((text) => text?.trim() || []);
}
