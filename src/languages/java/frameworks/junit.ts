import { NAMED_ASSERTIONS } from "../../../test-model/assertions.ts";
import { not } from "../../../test-model/fold.ts";
import type { AssertionFunctions, Control, Framework, FunctionRole, Row } from "../../../test-model/framework.ts";
import { invoke } from "../../../test-model/invoke.ts";
import { type Expr, isOp, list, lit, op, stringOf } from "../../../test-model/ir.ts";
import { cellsOf, tableRows } from "../../../test-model/marks.ts";
import { rowsOf } from "../../../test-model/rows.ts";
import { exits, fails, skips, subtest, subtestUnless } from "../../../test-model/runner-calls.ts";
import { bindingOf } from "../../../test-model/scope.ts";
import { lastName, option, positional } from "../../../test-model/values.ts";
import { readBinding } from "../../../test-model/variables.ts";

const FUNCTIONS: AssertionFunctions = {
  calls: NAMED_ASSERTIONS,
  isExpectedFirst: true,
  // What follows the error's type is the assertion's own message.
  errorPins: (pins) => pins.slice(0, 1),
  rename: (written, [, , third]) =>
    /Equals$/.test(written) && third && !isMessage(third) ? written.replace(/(?:Array)?Equals$/, "InDelta") : written,
};

const MESSAGE_FIRST: AssertionFunctions = {
  ...FUNCTIONS,
  operands: (args, written) => (hasLeadingMessage(written, args) ? args.slice(1) : args),
};

/** JUnit 3 and 4, where a wildcard import or a base class gives the assertions. */
export const junit4: Framework = {
  imports: /^(?![\s\S]*(?:jupiter|testng))[\s\S]*junit/,
  functions: [{ ...MESSAGE_FIRST, calls: /^(?:self)?:(?:.*\.)?assert\w*$/ }],
};

/** With TestNG, which shares most of its names. */
export const junit: Framework = {
  roleOf({ name: title = "" }, marks, owner): FunctionRole | undefined {
    if (marks.some((mark) => /^Before(?:Each|All|Class|Method)?$/.test(mark))) return "set-up";
    if (marks.some((mark) => /^After(?:Each|All|Class|Method)?$/.test(mark))) return "tear-down";
    if (marks.includes("private") || marks.includes("static")) return undefined;
    if (
      marks.some((mark) => /^(?:(?:Parameterized|Repeated)?Test|TestFactory|TestTemplate|Theory|Property)$/.test(mark))
    )
      return "test";
    if (lastName(owner?.bases[0]) !== "TestCase") return undefined;
    return title === "setUp" ? "set-up" : title.startsWith("test") ? "test" : undefined;
  },
  isSuite: (_, marks, isNested) => !isNested || marks.includes("Nested") || marks.includes("static"),
  conditionalMarks: /^(?:Enabled|Disabled)(?:On|If|For|In)\w*$/,
  marks: {
    Test: (args) => {
      const [expected, enabled] = [option(args, "expected", "expectedExceptions"), option(args, "enabled")];
      return { throws: expected && [expected], skipWhen: enabled && not(enabled) };
    },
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
      return { rows: tableRows(table, cellsOf) };
    },
  },
  controls: [
    [/^(?:self|org\.\S+|junit\.\S+|):fail$|:(?:Assert|Assertions)\.fail$/, fails],
    [/:ExpectedException\.none\.expect(?:Message)?$/, () => ({ kind: "expect-error" })],
    [/:System\.exit$/, exits],
    [/:(?:DynamicTest\.)?dynamicTest$/, subtest],
    [/[:.]assumingThat$/, (args) => args[0] && subtestUnless(not(args[0]), args)],
    [/:(?:Assumptions\.)?abort$/, skips],
    [/[:.]assumeTrue$/, (args) => assumes(args, not)],
    [/[:.]assumeFalse$/, (args) => assumes(args, (condition) => condition)],
    [/[:.]assume(?:NotNull|That)?$/, (args) => assumes(args, () => not(op("assumed", ...args)))],
  ],
  functions: [
    { ...FUNCTIONS, calls: /testng.*[:.]assert\w*$/, isExpectedFirst: false },
    { ...MESSAGE_FIRST, calls: /^(?!.*jupiter)[^:]*junit[^:]*:(?:.*\.)?assert\w*$/ },
    FUNCTIONS,
  ],
};

function assumes(args: readonly Expr[], skipsWhen: (condition: Expr) => Expr): Control | undefined {
  const condition = args.find((arg) => stringOf(arg) === undefined);
  return condition && { kind: "skip", when: skipsWhen(condition) };
}

function isMessage(value: Expr): boolean {
  if (isOp(value, "+")) return value.args.some(isMessage);
  return (
    stringOf(value) !== undefined || isOp(value, "fn", "template") || /^(?:format|toString)$/.test(lastName(value))
  );
}

/** JUnit 4 takes its message first. */
function hasLeadingMessage(written: string, args: readonly Expr[]): boolean {
  const arity = /^assert(?:True|False|Null|NotNull)$/.test(written) ? 1 : 2;
  if (args.length <= arity) return false;
  const isDeltaForm = /Equals$/.test(written) && args.length === 3;
  return !isDeltaForm || isMessage(args[0] as Expr) || isMessage(args[2] as Expr);
}

function asList(value: Expr | undefined): Expr | undefined {
  return value?.kind === "lit" ? list([value]) : value;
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
