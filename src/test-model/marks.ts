import { spread } from "./builtins.ts";
import { fold, not, rowsOf, truthOf } from "./fold.ts";
import { swallowsFailures } from "./handlers.ts";
import { invoke } from "./invoke.ts";
import { call, type Expr, list, lit, name, op, pair, stringOf } from "./ir.ts";
import { mocksIn } from "./mocks.ts";
import type { Run } from "./run.ts";
import { bindingOf } from "./scope.ts";
import type { Mock, Site } from "./types.ts";
import { chainOf, lastName, option, positional } from "./values.ts";
import { readBinding } from "./variables.ts";

/** A decorator, annotation, attribute or modifier, evaluated. */
export interface Mark {
  readonly value: Expr;
  readonly site?: Site;
}

/** The arguments that one row of a table gives a test. */
export interface Row {
  readonly args: readonly Expr[];
  readonly marks: readonly Expr[];
  readonly value: Expr;
}

/** What a mark does to its test. */
export interface Effect {
  readonly skipWhen?: Expr;
  readonly isFocus?: boolean;
  readonly rows?: readonly Row[];
  /** Its rows multiply those of other marks, and do not add to them. */
  readonly isFactor?: boolean;
  /** The arguments of `throwsClaims`, for a test that passes by throwing. */
  readonly throws?: readonly Expr[];
  readonly mocks?: readonly Mock[];
  /** It wraps the test in a handler that drops its failure. */
  readonly isSwallowing?: boolean;
}

type Reader = (args: readonly Expr[], run: Run, title: string) => Effect;

const ALWAYS = lit(true);
const always: Reader = () => ({ skipWhen: ALWAYS });
const conditionIn = (args: readonly Expr[]): Expr => {
  const given = option(args, "condition") ?? positional(args)[0] ?? ALWAYS;
  return stringOf(given) === undefined || stringOf(given) === "True" ? given : op("text", given);
};

const MARKS = spread<Reader>({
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
  cfg_attr: ([text]) => {
    const [, condition] = /^(.*),\s*(?:ignore|should_panic)\b/s.exec(stringOf(text) ?? "") ?? [];
    return condition ? { skipWhen: /^(?:test|all\(\))$/.test(condition) ? ALWAYS : op("when", lit(condition)) } : {};
  },
  should_panic: ([text]) => {
    const [, message] = /"(.*)"/s.exec(stringOf(text) ?? "") ?? [];
    return { throws: message ? [lit(message)] : [] };
  },
  Test: (args) => {
    const [expected, enabled] = [option(args, "expected", "expectedExceptions"), option(args, "enabled")];
    return { throws: expected && [expected], skipWhen: enabled && not(enabled) };
  },
  each: ([table]) => ({ rows: tableRows(table, (row) => (row.kind === "list" ? row.items : [row])), isFactor: true }),
  for: ([table]) => ({ rows: tableRows(table, (row) => [row]), isFactor: true }),
  expand: ([table]) => ({ rows: tableRows(table, (row) => (row.kind === "list" ? row.items : [row])) }),
  parametrize: (args) => ({ rows: pytestRows(args), isFactor: true }),
  "case test_case": (args) => ({ rows: [{ args, marks: [], value: list([...args]) }] }),
  CsvSource: (args) => ({ rows: csvRows(args) }),
  ValueSource: ([values]) => ({
    rows: tableRows(asList(values?.kind === "pair" ? values.value : values), (row) => [row]),
  }),
  "NullSource NullAndEmptySource": () => ({ rows: tableRows(list([lit(null)]), (row) => [row]) }),
  MethodSource: ([source], run, title) => {
    const provider = readBinding(
      bindingOf(run.home, stringOf(source?.kind === "pair" ? source.value : source) ?? title),
      run,
    );
    const table = provider?.kind === "fn" && provider.name !== title ? invoke(provider, [], run) : source;
    return { rows: tableRows(table, (row) => (row.kind === "list" ? row.items : [row])) };
  },
});

export function effectOf(mark: Expr, run: Run, title: string): Effect {
  if (mark.kind === "pair") return metadataEffect(stringOf(mark.key) ?? "", mark.value);
  if (mark.kind === "fn") return { isSwallowing: swallowsFailures(mark) };
  const [key, args] = [lastName(mark), mark.kind === "call" ? mark.args : []];
  if (/^(?:Enabled|Disabled)(?:On|If|For|In)\w*$/.test(key)) return { skipWhen: op("when", mark) };
  return MARKS.get(key)?.(args, run, title) ?? (mark.kind === "call" ? { mocks: mocksIn(mark, chainOf(mark)) } : {});
}

/** `{ skip: true }` in node:test and vitest, `skip: "why"` in RSpec. */
function metadataEffect(key: string, value: Expr): Effect {
  if (/^(?:skip|todo|pending|fails|unless|expectFailure)$/.test(key)) return { skipWhen: value };
  if (key === "if") return { skipWhen: not(value) };
  return { isFocus: /^(?:only|focus)$/.test(key) && truthOf(value) !== false };
}

function asList(value: Expr | undefined): Expr | undefined {
  return value?.kind === "lit" ? list([value]) : value;
}

function tableRows(table: Expr | undefined, argsOf: (row: Expr) => readonly Expr[]): Row[] {
  const rows = table && rowsOf(table);
  if (rows) return rows.map((value) => ({ args: argsOf(value), marks: [], value }));
  const value = op("each", table ?? lit(null));
  return [{ args: [0, 1, 2, 3, 4, 5].map((at) => op("index", value, lit(at))), marks: [], value }];
}

function pytestRows(args: readonly Expr[]): Row[] {
  const [heading = option(args, "argnames"), table = option(args, "argvalues")] = positional(args);
  const names = (heading?.kind === "list" ? heading.items.map(stringOf).join() : (stringOf(heading) ?? ""))
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);
  const isSingle = names.length === 1 && heading?.kind !== "list";
  return tableRows(table, (row) => [row]).map(({ value }) => {
    const param = value.kind === "call" && lastName(value) === "param" ? value.args : undefined;
    const cells = param ? positional(param) : isSingle ? [value] : value.kind === "list" ? value.items : undefined;
    const marks = param && option(param, "marks");
    return {
      args: names.map((key, at) => pair(lit(key), cells?.[at] ?? fold(op("index", value, lit(at))))),
      marks: marks?.kind === "list" ? marks.items : marks ? [marks] : [],
      value,
    };
  });
}

function csvRows(args: readonly Expr[]): Row[] {
  const block = option(args, "textBlock");
  const lines = block
    ? (stringOf(block) ?? "")
        .split("\n")
        .filter((line) => /^\s*[^#\s]/.test(line))
        .map((line) => ({ ...lit(line), node: block.node }))
    : (rowsOf(asList(option(args, "value") ?? positional(args)[0]) ?? list([])) ?? []);
  const delimiter = stringOf(option(args, "delimiter", "delimiterString")) ?? ",";
  return lines.map((value) => ({ args: csvCells(stringOf(value) ?? "", delimiter), marks: [], value }));
}

function csvCells(line: string, delimiter: string): Expr[] {
  const cells = line.replace(/'[^']*'/g, (quoted) => quoted.replaceAll(delimiter, "\0")).split(delimiter);
  return cells.map((cell) => {
    const text = cell.trim().replaceAll("\0", delimiter);
    if (/^'.*'$/.test(text)) return lit(text.slice(1, -1));
    if (text === "true" || text === "false") return lit(text === "true");
    return lit(text === "" ? null : /^-?\d+(?:\.\d+)?$/.test(text) ? Number(text) : text);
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
