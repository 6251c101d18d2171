import { spread } from "./builtins.ts";
import { not, truthOf } from "./fold.ts";
import { type Effect, entryFor, firstAnswer, type MarkReader, type Row } from "./framework.ts";
import { call, type Expr, lit, name, op, pair, stringOf } from "./ir.ts";
import { mocksIn } from "./mocks.ts";
import { isGap, itemsOf } from "./rows.ts";
import { frameworksOf, type Run } from "./run.ts";
import { chainOf, lastName, option, positional } from "./values.ts";

export const ALWAYS = lit(true);
const always: MarkReader = () => ({ skipWhen: ALWAYS });
const conditionIn = (args: readonly Expr[]): Expr => {
  const given = option(args, "condition") ?? positional(args)[0] ?? ALWAYS;
  return stringOf(given) === undefined || stringOf(given) === "True" ? given : op("text", given);
};

/** The names that mean the same in every framework that has them. */
const MARKS = spread<MarkReader>({
  "skip todo fixme fail fails failing pending expectedFailure Disabled Ignore ignore": always,
  "skipif skipIf xfail": (args) => ({ skipWhen: conditionIn(args) }),
  "skipUnless runIf": (args) => ({ skipWhen: not(conditionIn(args)) }),
  "only focus": () => ({ isFocus: true }),
  cfg: ([tags]) => {
    const text = stringOf(tags)?.replace(/\s/g, "") ?? "";
    if (text === "test") return {};
    return {
      skipWhen: /^(?:ignore|never|false|FALSE|any\(\)|not\(test\))$|all\(test,any\(\)\)/.test(text)
        ? ALWAYS
        : op("unless", lit(text)),
    };
  },
});

export function effectOf(mark: Expr, run: Run, title: string): Effect {
  if (mark.kind === "pair") return metadataEffect(stringOf(mark.key) ?? "", mark.value);
  if (mark.kind === "fn") return { isSwallowing: run.source.dialect.swallowsFailures?.(mark) };
  const [key, args] = [lastName(mark), mark.kind === "call" ? mark.args : []];
  const frameworks = frameworksOf(run);
  if (frameworks.some(({ conditionalMarks }) => conditionalMarks?.test(key))) return { skipWhen: op("when", mark) };
  const read = firstAnswer(frameworks, ({ marks }) => entryFor(marks, key)) ?? MARKS.get(key);
  return read?.(args, run, title) ?? (mark.kind === "call" ? { mocks: mocksIn(mark, chainOf(mark), run) } : {});
}

/** `{ skip: true }` in node:test and vitest, `skip: "why"` in RSpec. */
function metadataEffect(key: string, value: Expr): Effect {
  if (/^(?:skip|todo|pending|fails|unless|expectFailure)$/.test(key)) return { skipWhen: value };
  if (key === "if") return { skipWhen: not(value) };
  return { isFocus: /^(?:only|focus)$/.test(key) && truthOf(value) !== false };
}

/** The items of a list, or the one value that stands in its place. */
export function cellsOf(row: Expr): readonly Expr[] {
  return row.kind === "list" ? row.items : [row];
}

/** The rows of a table that are written out, and for each piece that is not, one row that stands for all of it. */
export function tableRows(table: Expr | undefined, argsOf: (row: Expr) => readonly Expr[]): Row[] {
  return ((table && itemsOf(table)) ?? [op("spread", table ?? lit(null))]).map((item) => {
    if (!isGap(item)) return { args: argsOf(item), marks: [], value: item };
    const value = op("each", ...item.args);
    return { args: [0, 1, 2, 3, 4, 5].map((at) => op("index", value, lit(at))), marks: [], value };
  });
}

/** The marks that a declaring call's links and arguments stand for: `it.skip`, `{ skip: true }`, `:focus`. */
export function marksOfCall(links: readonly { name: string; args?: readonly Expr[] }[], args: readonly Expr[]): Expr[] {
  const modifiers = links.map((link, index) =>
    link.args && index < links.length - 1 ? call(name(link.name), [...link.args]) : name(link.name),
  );
  const options = args.flatMap((arg, index): Expr[] => {
    if (arg.kind === "dict") return arg.items;
    const isSymbol = index > 0 && arg.node?.kind() === "simple_symbol";
    return arg.kind === "pair" ? [arg] : isSymbol ? [pair(arg, ALWAYS)] : [];
  });
  return [...modifiers, ...options];
}
