import { memoize, once } from "../core/lazy.ts";
import { WORD } from "../core/text.ts";
import { type Collected, collect } from "./collect.ts";
import { CHECKS } from "./control.ts";
import type { Expr, Fn, SyntaxNode } from "./ir.ts";
import { ASSERTS } from "./objects.ts";
import { type Declared, outcomeOf, suitesAround } from "./outcome.ts";
import type { Source } from "./run.ts";
import { type Binding, boundValue, type Scope } from "./scope.ts";
import type { Mock, Outcome, Test } from "./types.ts";
import { lastName } from "./values.ts";

export interface TestFile {
  readonly root: SyntaxNode;

  readonly scope: Scope;
  readonly tests: readonly Test[];
  /** The text that defines each name, and that of the other statements at its top level. */
  readonly definitions: ReadonlyMap<string, string>;
  readonly ambient: string;
  /** The hooks at its top level that check something. */
  checkingHooks(): readonly Fn[];
  /** Its named functions that are no tests, each read as a test with unknown arguments. */
  helpers(): readonly Test[];
  /** What it replaces for every test, at its top level or in set-up that does not ask which test runs. */
  sharedMocks(): readonly Mock[];
}

/** Reads the lowered statements of a file. Each test is evaluated only when its outcome is asked for. */
export function readTests(root: SyntaxNode, body: readonly Expr[], source: Source): TestFile {
  const { path } = source;
  const collected = collect(body, source);
  const contextOf = contextReader(collected);
  const testOf = (declarations: readonly Declared[]): Test => {
    const [{ title, site, suite, isHelper }] = declarations as [Declared];
    const suites = suitesAround(suite).slice(1);
    const context = once(() => contextOf(declarations));
    return {
      context,
      title,
      site,
      suites: suites.map((each) => each.title),
      suiteSites: suites.flatMap((each) => each.site ?? []),
      fingerprint: once(() => {
        const [{ off, guards }] = declarations as [Declared];
        return [off?.why, guards.length, declarations.length, ...context().map(numberOf)].join();
      }),
      mentions: (names) => context().some((text) => wordsIn(text).some((word) => names.has(word))),
      outcome: once((): Outcome => {
        const outcome = outcomeOf(declarations, source);
        return isHelper && !CHECKS.test(title) ? withoutPreconditions(outcome) : outcome;
      }),
    };
  };
  const helpers = once(() => helpersIn(collected).map((declared) => testOf([declared])));
  const sharedMocks = (): readonly Mock[] => {
    const setUp = collected.root.setUp.filter((hook) => !hook.params().some(isRunningTest));
    const suite = { ...collected.root, setUp };
    const fn: Fn = { kind: "fn", params: () => [], body: () => [], decorators: [] };
    return outcomeOf([{ title: "", fn, suite, site: { path, node: root }, marks: () => [], guards: [] }], source).mocks;
  };
  return {
    root,
    scope: collected.scope,
    definitions: collected.definitions,
    ambient: collected.root.ambient,
    tests: collected.tests.map(testOf),
    helpers,
    sharedMocks,
    checkingHooks: () => collected.root.setUp.filter(({ node }) => ASSERTS.test(node?.text() ?? "")),
  };
}

/** The parameter by which pytest or RSpec tells a hook which test runs. */
function isRunningTest(param: Expr): boolean {
  return ["request", "example", "ex"].includes(lastName(param));
}

/** A helper that is not named as a check keeps only what is written as one. */
function withoutPreconditions(outcome: Outcome): Outcome {
  return { ...outcome, checks: outcome.checks.filter(({ origin }) => ASSERTS.test(origin?.node.text() ?? "")) };
}

function classScopes(scope: Scope): Scope[] {
  return [...scope.names.values()].flatMap(({ value }) => {
    const members = value?.kind === "name" && value.declared ? value.members?.() : undefined;
    return members?.parent === scope ? [members, ...classScopes(members)] : [];
  });
}

/** A name that one of the file's classes declares. */
export function nestedBinding(scope: Scope, name: string): Binding | undefined {
  return classScopes(scope)
    .find(({ names }) => names.has(name))
    ?.names.get(name);
}

function helpersIn({ scope, root, tests }: Collected): Declared[] {
  const bodies = new Set(tests.map(([declared]) => declared?.fn?.body));
  return [scope, ...classScopes(scope)].flatMap((holder) =>
    [...holder.names].flatMap(([title, binding]): Declared[] => {
      const fn: Expr | undefined = title.includes("/") ? undefined : boundValue(binding);
      if (fn?.kind !== "fn" || !fn.node || fn.scope?.path !== scope.path || bodies.has(fn.body)) return [];
      const suite = { ...root, scope: holder, setUp: [], tearDown: [], marks: (): [] => [] };
      return [
        {
          title,
          fn,
          suite,
          site: { path: scope.path, node: fn.node },
          marks: (): [] => [],
          guards: [],
          isHelper: true,
        },
      ];
    }),
  );
}

let textCount = 0;
/** The same number for the same text, within one process. */
const numberOf = memoize<string, number>(() => textCount++);

const wordsIn = memoize((text: string): readonly string[] => [...new Set(text.match(WORD))]);

/** A test's text, its suites' set-up, and every definition that either of them names. */
function contextReader({ definitions }: Collected): (declarations: readonly Declared[]) => string[] {
  const namesIn = memoize((text: string) => wordsIn(text).filter((word) => definitions.has(word)));
  return (declarations): string[] => {
    const [first] = declarations as [Declared];
    const marks = first.fn?.decorators.map(({ node }) => node?.text() ?? "") ?? [];
    const suites = new Set(declarations.flatMap(({ suite }) => suitesAround(suite)));
    const texts = [first.site.node.text(), ...marks, ...[...suites].map(({ ambient }) => ambient)];
    const names = new Set(texts.flatMap(namesIn));
    for (const name of names) for (const next of namesIn(definitions.get(name) ?? "")) names.add(next);
    return [...texts, ...[...names].sort().map((name) => definitions.get(name) ?? "")];
  };
}

/** The names whose meaning differs between two versions of a file. Undefined if its other statements differ too. */
export function changedNames(before: TestFile, after: TestFile | undefined): Set<string> | undefined {
  if (before.ambient !== after?.ambient) return undefined;
  const all = [...before.definitions, ...after.definitions];
  const changed = new Set(
    all.flatMap(([name]) => (before.definitions.get(name) === after.definitions.get(name) ? [] : name)),
  );
  for (const name of changed) for (const [user, text] of all) if (wordsIn(text).includes(name)) changed.add(user);
  return changed;
}
