import { normalised } from "./conditions.ts";
import { under } from "./control.ts";
import { blockScope, evaluate, evaluateAll, execute, executeBlock } from "./evaluate.ts";
import { unlessSelfThrown } from "./invoke.ts";
import { type Expr, type Handler, list, lit, NOTHING, name, op, type Try, type With } from "./ir.ts";
import { throwsClaims } from "./matchers.ts";
import { endExits, type Run, record, siteOf, switchOff } from "./run.ts";
import { bindingOf, type Scope } from "./scope.ts";
import type { Check } from "./types.ts";
import { lastName, positional } from "./values.ts";
import { bind } from "./variables.ts";

export function executeTry(statement: Try, scope: Scope, run: Run): Expr {
  const { floor, off } = run;
  const [from, failures] = [run.checks.length, run.failures.length];
  const hasHandlers = statement.handlers.length > 0;
  if (hasHandlers) run.floor = run.guards.length;
  const value = execute(statement.body, scope, run);
  const inside = run.checks.slice(from);
  execute(statement.orElse, scope, run);
  const [afterwards, depth] = [run.checks.slice(from + inside.length), run.guards.length];
  run.floor = floor;
  // `try { f(); fail() } catch (E)` says that f throws an E.
  const [failure] = hasHandlers ? run.failures.splice(failures) : [];
  const exit = run.off;
  run.off = off;
  const thrower = failure?.last ?? run.calls.at(-1) ?? NOTHING;
  statement.handlers.forEach((handler, index) => {
    const mustThrow =
      index === 0 && ((failure !== undefined && !failure.off) || (run.isCounted && inside.length === 0));
    handle(handler, { thrower, mustThrow, inside }, scope, run);
  });
  // A handler that skips keeps the `else` from running, just as it does the code below.
  const skips = run.guards.slice(depth).filter((guard) => guard.exit?.why === "skip");
  for (const check of afterwards) Object.assign(check, { guards: [...check.guards, ...skips] });
  const before = run.off;
  executeBlock(statement.always, scope, run);
  if (run.off !== before && run.off?.how === "return") switchOff(inside, "swallowed", run.off.site);
  run.off ??= exit;
  return value;
}

function handle(
  handler: Handler,
  tried: { thrower: Expr; mustThrow: boolean; inside: Check[] },
  scope: Scope,
  run: Run,
): void {
  const { thrower, mustThrow, inside } = tried;
  const types = evaluateAll(handler.types, scope, run);
  const type = types.length > 1 ? [list(types)] : types;
  const site = siteOf(handler, scope);
  const start = run.checks.length;
  if (mustThrow) record(run, throwsClaims(thrower, type));
  const from = run.checks.length;
  let passesOn = false;
  const { exits } = under(mustThrow ? lit(true) : op("threw", thrower, ...type), site, run, () => {
    const inner = blockScope(scope, run);
    const failures = run.failures.length;
    if (handler.target) bind(handler.target, op("error", thrower), inner, run);
    const value = execute(handler.body, inner, run);
    passesOn = run.failures.slice(failures).some(({ off }) => !off) || rethrows(handler, run);
    if (mustThrow) run.failures.length = failures;
    return value;
  });
  run.guards = [...run.guards, ...exits.map((guard) => ({ ...guard, isAlternative: true }))];
  const own = run.checks.slice(from).filter(({ relation, isNegated }) => relation !== "throws" || !isNegated);
  // A handler that pins down its error fails on an assertion's error too.
  const isParticular = own.some(
    ({ off, isNegated, expected }) => !off && !isNegated && expected && !catchesFailure([expected], run, /^Error$/),
  );
  if (!passesOn && !isParticular && catchesFailure(types, run)) switchOff(inside, "swallowed", site);
  // A handler that checks its error's type has said that there is an error.
  const isTyped = ({ relation, subject, expected, off, guards }: Check): boolean =>
    relation === "throws" && subject === thrower && !!expected && !off && guards.length <= run.guards.length;
  if (mustThrow && type.length === 0 && own.some(isTyped)) run.checks.splice(start, from - start);
}

/** It throws the error again, hands it to the runner, or adds it to a list that something reads. */
function rethrows({ body }: Handler, { stack }: Run): boolean {
  const text = body.flatMap((item) => (sparesFailure(item) ? [] : item.node?.text())).join("\n");
  if (/\b(?:throw|raise)\b|\b(?:done|reject|addError)\(\w/.test(text)) return true;
  const [, collector] = /(\w+)\.(?:push|append|add)\(/.exec(text) ?? [];
  // Two mentions are its declaration and this one.
  return (
    collector !== undefined &&
    stack
      .at(-1)
      ?.fn.node?.text()
      .match(new RegExp(`\\b${collector}\\b`, "g"))?.length !== 2
  );
}

/** A branch that a failed assertion does not take in a usual run: it needs a setting, or another kind of error. */
function sparesFailure(statement: Expr): boolean {
  const [first] = statement.kind === "block" ? statement.body : [statement];
  if (first?.kind !== "if" || first.whenFalse.length > 0) return false;
  return /\b(?:env|environ|getenv|ENV|getProperty|getBoolean)\b|(?:!|\bnot\b).*Assertion|^(?:false|False|[A-Z_]+)$/.test(
    first.test.node?.text() ?? "",
  );
}

/** Whether a handler for `types` catches a failed assertion. */
export function catchesFailure(types: readonly Expr[], run: Run, pattern = run.source.dialect.failureTypes): boolean {
  const all = types.flatMap((type) => (type.kind === "list" ? type.items : [type]));
  return all.length === 0
    ? pattern.test("")
    : all.some((type) => lastName(type) !== "" && pattern.test(lastName(type)));
}

const RAISES = /^(?:raises|warns|deprecated_call|assert(?:Raises|Warns)(?:Regexp?|Message)?)$/;

export function executeWith(statement: With, scope: Scope, run: Run): Expr {
  const manager = evaluate(statement.manager, scope, run);
  const [kind, args] = [lastName(manager), manager.kind === "call" ? manager.args : []];
  const [from, calls, depth, { off }] = [run.checks.length, run.calls.length, run.guards.length, run];
  const isRaises = RAISES.test(kind);
  if (statement.target && !isRaises) bind(statement.target, manager, scope, run);
  const value = execute(statement.body, scope, run);
  if (kind === "subTest") endExits(run, depth, off, ({ why }) => why === "skip");
  if ((isRaises || kind === "suppress") && positional(args).length > 0 && catchesFailure(positional(args), run))
    switchOff(run.checks.slice(from), "swallowed", run.origin);
  const own = statement.manager.kind === "call" ? bindingOf(scope, lastName(statement.manager))?.value : undefined;
  if (own?.kind === "fn" && run.source.dialect.swallowsFailures?.(own))
    switchOff(run.checks.slice(from), "swallowed", run.origin);
  if (isRaises) {
    const last = run.calls.length > calls ? run.calls.at(-1) : undefined;
    const thrower = last ? unlessSelfThrown(last, statement.body) : value;
    record(
      run,
      throwsClaims(
        thrower,
        kind === "deprecated_call" ? [name("DeprecationWarning"), ...args] : args,
        "matches",
      ).flatMap((claim) => normalised(claim, run.source.dialect)),
    );
    if (statement.target) bind(statement.target, op("error", thrower), scope, run);
  }
  return value;
}
