import { bounded, MAX_LOOP_STEPS } from "./bounds.ts";
import { claimsOf } from "./conditions.ts";
import { blockScope, evaluate, execute, executeBlock } from "./evaluate.ts";
import { not, truthOf } from "./fold.ts";
import { type Expr, type If, type Jump, type Loop, list, lit, NOTHING, op } from "./ir.ts";
import { isGap, itemsOf } from "./rows.ts";
import { endExits, type Run, record, siteOf, skipWhen } from "./run.ts";
import { isPrint } from "./runner-calls.ts";
import type { Scope } from "./scope.ts";
import type { Guard, Off, Site } from "./types.ts";
import { digest, lastName, within } from "./values.ts";
import { bind } from "./variables.ts";

/** With `onValue`, the test is a value already, and the first branch's value is handed over. */
export function executeIf(statement: If, scope: Scope, run: Run, onValue?: (value: Expr) => void): Expr {
  const given = onValue ? statement.test : evaluate(statement.test, scope, run);
  const test = run.stack.length > 1 && isLeftOut(given) ? lit(false) : given;
  const site = siteOf(statement, scope) ?? run.origin;
  const { guards, trail } = run;
  const exits: Guard[] = [];
  const trails = new Set<string>();
  const [whenTrue = NOTHING, whenFalse = NOTHING] = [statement.whenTrue, statement.whenFalse].map((body, index) => {
    if (body.length === 0) return NOTHING;
    const result = under(index === 0 ? test : not(test), site, run, () => executeBlock(body, scope, run));
    exits.push(...result.exits);
    // The steps of one branch do not come before those of the other.
    if (run.trail !== trail) trails.add(run.trail);
    run.trail = trail;
    return result.value;
  });
  run.trail = trails.size > 1 ? digest([...trails].join()) : ([...trails][0] ?? trail);
  if (!onValue && isIdle(statement) && truthOf(test) === undefined)
    record(run, claimsOf(test, false, run.source.dialect), { off: { why: "logged", site } });
  if (exits.length > 0) run.guards = [...guards, ...exits];
  onValue?.(whenTrue);
  const truth = truthOf(test);
  return truth === undefined ? op("choice", test, whenTrue, whenFalse) : truth ? whenTrue : whenFalse;
}

/** An option that the caller of a helper did not give. */
function isLeftOut(value: Expr): boolean {
  return (
    value.kind === "member" &&
    value.of.kind === "dict" &&
    value.of.items.length > 0 &&
    !value.of.isStruct &&
    value.of.items.every(({ kind }) => kind === "pair")
  );
}

/** A branch that does nothing but print is what is left of `if wrong { fail() }` without its failure. */
function isIdle({ whenTrue, whenFalse }: If): boolean {
  return whenFalse.length === 0 && whenTrue.every((item) => item.kind === "call" && isPrint(item));
}

/** Runs `work` where `condition` holds. `exits` are the guards that its exits put on the code after it. */
export function under(
  condition: Expr,
  site: Site | undefined,
  run: Run,
  work: () => Expr,
): { value: Expr; exits: Guard[] } {
  const truth = truthOf(condition);
  if (truth) return { value: work(), exits: [] };
  const { guards, off } = run;
  const [checks, failures] = [run.checks.length, run.failures.length];
  if (truth === false) run.off ??= { why: "dead-branch", site };
  run.guards = [...guards, { condition, site }];
  const value = work();
  const exit = run.off !== off && truth === undefined ? run.off : undefined;
  const inner = run.guards.slice(guards.length + 1);
  Object.assign(run, { guards, off });
  // An exit that follows a failure hides nothing.
  const hasFailed = run.failures.splice(failures).some((failure) => !failure.off);
  if (truth === false || hasFailed) return { value, exits: [] };
  // Nor does the exit of a branch that made its own checks: the rest is its `else`.
  const isAlternative = exit?.why === "exit" && run.checks.length > checks;
  const guard: Guard = { condition: not(condition), site, exit, isAlternative };
  return { value, exits: exit ? [guard] : inner };
}

/** `fail()` and its like: the condition that leads here must not hold. */
export function fail(run: Run): void {
  run.failures.push({ last: run.calls.at(-1), off: run.off });
  run.hasTrap ||= run.callbacks > 0 && !run.off;
  const guard = run.guards.length > run.floor ? run.guards.findLast(({ exit }) => exit?.why !== "skip") : undefined;
  if (!guard) return;
  const guards = run.guards.filter((other) => other !== guard);
  const isOwn = run.site === run.origin;
  record(run, claimsOf(guard.condition, false, run.source.dialect), {
    guards,
    origin: guard.site,
    site: isOwn ? guard.site : (run.site ?? guard.site),
  });
}

export function executeJump(statement: Jump, scope: Scope, run: Run): Expr {
  const calls = run.calls.length;
  const value = statement.value ? evaluate(statement.value, scope, run) : NOTHING;
  if (statement.how === "throw") {
    run.calls.length = calls;
    if (/^Skip(?:Test|Exception|ped)?$|^TestAbortedException$|^AssumptionViolated/.test(lastName(value)))
      skipWhen(run, undefined);
    // In a callback, a throw is a stub's behaviour.
    else if ((run.callbacks === 0 && !isPrecondition(scope, run)) || /Assertion/.test(lastName(value))) fail(run);
    return NOTHING;
  }
  if (statement.how === "return" && !run.off) run.stack.at(-1)?.results.push(value);
  run.off ??= { why: "exit", how: statement.how, site: run.origin };
  return value;
}

/** The name of a function whose purpose is to check. */
export const CHECKS = /assert|expect|check|verif|ensure|must|should|valid|compare|equal|fail|require/i;

/** Support code such as a fake server throws on bad input, and that checks nothing of the code under test. */
function isPrecondition({ path }: Scope, { source, stack }: Run): boolean {
  const fn = stack.at(-1)?.fn;
  return path !== source.path && !CHECKS.test(fn?.name ?? fn?.node?.parent()?.child(0)?.text() ?? "");
}

export function executeLoop(loop: Loop, scope: Scope, run: Run): Expr {
  const each = (item: Expr): Expr => {
    const inner = blockScope(scope, run);
    if (loop.target) bind(loop.target, item, inner, run);
    return execute(loop.body, inner, run);
  };
  if (loop.over) return iterate(evaluate(loop.over, scope, run), scope, run, each);
  const test = loop.test && evaluate(loop.test, scope, run);
  return iterate(test && truthOf(test) === false ? list([]) : op("while"), scope, run, each);
}

/** Runs `each` for every item that is written out, and once for all the items of each piece that is not. */
export function iterate(collection: Expr, scope: Scope, run: Run, each: (item: Expr, index: number) => Expr): Expr {
  const rows = itemsOf(collection);
  const { row, off } = run;
  const depth = run.guards.length;
  const isUnread = !rows?.length;
  // An empty list that was handed to a call may have been filled there.
  if (rows?.length === 0 && !run.calls.some((made) => within(made).includes(collection)))
    run.off ??= { why: "dead-branch", site: run.origin };
  const values: Expr[] = [];
  const items = [...(rows?.length ? rows : [op("spread", collection)]).entries()];
  // Gaps go first: what they write may not happen, and would be mixed with the values of the row before.
  for (const [index, item] of items.sort(([, one], [, other]) => Number(isGap(other)) - Number(isGap(one)))) {
    if (values.length > 0 && run.steps > MAX_LOOP_STEPS) {
      run.isTruncated = true;
      break;
    }
    run.row = siteOf(item, scope) ?? row;
    const before = { off: run.off, depth: run.guards.length };
    if (isGap(item)) {
      run.callbacks++;
      const value = each(op("each", ...item.args), index);
      run.callbacks--;
      values[index] = isUnread ? value : op("spread", op("map", ...item.args, value));
    } else values[index] = each(item, index);
    endExits(run, before.depth, before.off, ({ how }) => how === "continue");
  }
  endExits(run, depth, off, ({ how, why }: Off) => how === "break" || why === "dead-branch");
  run.row = row;
  return isUnread ? op("map", collection, ...values) : bounded(list(values.filter(Boolean)), run);
}
