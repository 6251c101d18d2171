import { once } from "../core/lazy.ts";
import { WORD } from "../core/text.ts";
import { iterate } from "./control.ts";
import { evaluate, execute } from "./evaluate.ts";
import { not } from "./fold.ts";
import { type CallRole, entryFor, type Framework, type FunctionRole, firstAnswer, type Mark } from "./framework.ts";
import { invoke } from "./invoke.ts";
import * as ir from "./ir.ts";
import { type Call, type Class, type Expr, type Fn, isOp } from "./ir.ts";
import { cellsOf, effectOf, marksOfCall } from "./marks.ts";
import type { Declared, Suite } from "./outcome.ts";
import { type Collector, createRun, type Run, type Source, siteOf } from "./run.ts";
import { boundValue, type Scope, scopeIn } from "./scope.ts";
import type { Site } from "./types.ts";
import { chainOf, keyOf, lastName, option } from "./values.ts";

/** What the top level of a file declares. */
export interface Collected {
  readonly scope: Scope;
  readonly root: Suite;
  /** Each test, with every declaration of it. */
  readonly tests: readonly (readonly Declared[])[];
  /** The text that defines each name. */
  readonly definitions: ReadonlyMap<string, string>;
}

/** Holds the marks that a module gives itself from within, as Rust's inner attributes do. */
const INNER_MARKS = "#!";

/** Runs the top level of a file, with the bodies of its suites, and notes what it declares. */
export function collect(body: readonly Expr[], source: Source): Collected {
  const scope: Scope = { names: new Map(), path: source.path };
  const frameworks = source.frameworksAt(source.path);
  const fileMarks = [...(source.dialect.fileMarks?.(source.path, source.text) ?? [])];
  const root = createSuite("", scope, undefined, undefined, () => [
    ...fileMarks.map((value) => ({ value })),
    ...variableMarks(scope, frameworks),
  ]);
  root.ambient = fileMarks.map(keyOf).join();
  const collector = new Declarations(source, root);
  execute(body, scope, collector.run);
  collector.flushMocks();
  collector.declareUnincluded();
  const tests = [...collector.tests.values()]
    .map((all) => all.filter(({ isFound }) => isFound() && isCollected(scope, frameworks)))
    .filter((all) => all.length > 0);
  return { scope, root, tests, definitions: collector.definitions };
}

function isCollected({ names }: Scope, frameworks: readonly Framework[]): boolean {
  return !frameworks.some(({ collectedVariable: key }) => key && keyOf(boundValue(names.get(key))) === "false");
}

/** The marks that a module or class keeps in a variable. */
function variableMarks(scope: Scope, frameworks: readonly Framework[]): Mark[] {
  const readers = frameworks.flatMap(({ markVariables = {} }) => Object.entries(markVariables));
  return [...readers, [INNER_MARKS, cellsOf] as const].flatMap(([key, read]) => {
    const held = boundValue(scope.names.get(key));
    return held ? read(held).map((value) => ({ value, site: siteOf(value, scope) ?? siteOf(held, scope) })) : [];
  });
}

function isHookScope(arg: Expr): boolean {
  return arg.kind === "fn" || ["each", "example"].includes(ir.stringOf(arg) ?? "");
}

function createSuite(
  title: string,
  scope: Scope,
  parent: Suite | undefined,
  site: Site | undefined,
  marks: () => Mark[],
): Suite {
  return { title, scope, parent, site, marks: once(marks), setUp: [], tearDown: [], mocks: [], ambient: "" };
}

class Declarations implements Collector {
  readonly run: Run;
  private readonly frameworks: readonly Framework[];
  readonly tests = new Map<unknown, (Declared & { isFound(): boolean })[]>();
  readonly definitions = new Map<string, string>();
  /** The classes that are being read. A class within one may well extend it. */
  private readonly open = new Set<Class>();
  private owner?: Class;
  private isFound: () => boolean = () => true;
  private isPrivate = false;
  /** Goes up with each test or suite, which tells their statements from the rest. */
  private count = 0;
  /** The last call that declared a test or suite by itself, and not through a loop or a helper. */
  private declarer?: Site["node"];
  /** RSpec's shared groups by name. Each is declared where it is included. */
  private readonly shared = new Map<string, { fn: Fn; declare?: () => void }>();

  constructor(
    private readonly source: Source,
    private suite: Suite,
  ) {
    this.run = createRun(source, suite.scope, this);
    this.frameworks = source.frameworksAt(source.path);
  }

  flushMocks(): void {
    this.suite.mocks.push(...this.run.mocks.splice(0));
  }

  /** A shared group that its own file never includes may serve others. */
  declareUnincluded(): void {
    for (const { declare } of this.shared.values()) declare?.();
  }

  onStatement(statement: Expr, run: () => Expr): Expr {
    const { count, suite } = this;
    if (statement.kind === "name" && /^(?:private|public|protected)$/.test(statement.name))
      this.isPrivate = statement.name !== "public";
    if (isOp(statement, "mark")) {
      const earlier = cellsOf(suite.scope.names.get(INNER_MARKS)?.value ?? ir.list([]));
      suite.scope.names.set(INNER_MARKS, { value: ir.list([...earlier, statement.args[0]]), depth: 0 });
    }
    const value = run();
    const isDeclaration =
      (statement.node !== undefined && statement.node === this.declarer) ||
      (this.count > count && (statement.kind === "fn" || statement.kind === "class"));
    const dropped = droppedName(statement, this.frameworks);
    if (dropped) suite.scope.names.delete(dropped);
    if (statement.kind === "block" || isDeclaration) return value;
    const target = statement.kind === "assign" ? statement.target : statement;
    const name = target.kind === "name" || target.kind === "fn" || target.kind === "class" ? target.name : undefined;
    const text =
      statement.node?.text() ?? (statement.kind === "assign" ? JSON.stringify(statement.value()) : keyOf(statement));
    const isSetting = this.frameworks.some(
      (one) => name && (one.collectedVariable === name || entryFor(one.markVariables, name)),
    );
    if (name && statement.kind !== "name" && !isSetting)
      this.definitions.set(name, `${this.definitions.get(name) ?? ""}${text}\n`);
    else suite.ambient += `${text}\n`;
    return value;
  }

  onFunction(fn: Fn, scope: Scope): void {
    const name = fn.name ?? "";
    const role = this.roleOf(fn);
    const binding = scope.names.get(name);
    if (role === "test") {
      const { isPrivate, isFound, owner } = this;
      const isBound = (): boolean => {
        const value = scope.names.get(name)?.value;
        return value?.kind === "fn" && (value.body === fn.body || this.source.dialect.isTyped === true);
      };
      // A later namesake takes its place, where the language allows one.
      this.add(
        name,
        fn,
        fn,
        scope,
        () => this.marksOf(fn.decorators, scope),
        () => !(isPrivate && owner) && isFound() && isBound(),
      );
    } else if (role === "set-up" || role === "tear-down") this.addHook(role, fn);
    else if (role === "fixture" && binding) {
      binding.isFixture = true;
      if (fn.decorators.some((mark) => mark.kind === "call" && option(mark.args, "autouse")))
        this.addHook("set-up", fn);
    } else if (this.source.dialect.isTyped) scope.names.set(`${name}/${fn.params().length}`, { value: fn, depth: 0 });
  }

  onClass(declared: Class, outer: Scope): Expr {
    const scope = scopeIn(outer);
    const value: ir.Name = { kind: "name", name: declared.name, declared, members: () => scope };
    const reopened = outer.names.get(declared.name)?.value;
    const bases = declared.bases.map((base) => evaluate(base, outer, createRun(this.source, outer)));
    const { dialect } = this.source;
    const isSuite =
      firstAnswer(this.frameworks, (one) =>
        one.isSuite?.(declared, declared.decorators.map(lastName), this.owner !== undefined),
      ) ?? true;
    const { owner, isFound, isPrivate, count } = this;
    const isKept = (): boolean => dialect.hasOpenClasses === true || outer.names.get(declared.name)?.value === value;
    outer.names.set(declared.name, { value, depth: 0 });
    Object.assign(this, {
      owner: declared,
      isPrivate: false,
      isFound: () => isSuite && isKept() && isCollected(scope, this.frameworks) && (isFound() || !dialect.isTyped),
    });
    this.inSuite(
      declared.name,
      declared,
      scope,
      () => [...this.marksOf(declared.decorators, outer), ...variableMarks(scope, this.frameworks)],
      () => {
        this.suite.ambient = [...declared.decorators, ...declared.bases]
          .map(({ node }) => `${node?.text()}\n`)
          .join("");
        for (const base of bases) this.inherit(base, scope);
        this.read(declared, scope);
      },
    );
    Object.assign(this, { owner, isFound, isPrivate });
    const isReplacement = this.count === count && dialect.hasOpenClasses && declared.bases.length === 0 && !reopened;
    // A `class Cart` among the tests opens the real class.
    if (isReplacement)
      for (const item of declared.body())
        if (item.kind === "fn")
          this.run.mocks.push({ owner: ir.name(declared.name), member: item.name, site: siteOf(item, scope) });
    return value;
  }

  private roleOf(fn: Fn): FunctionRole | undefined {
    return firstAnswer(this.frameworks, (one) => one.roleOf?.(fn, fn.decorators.map(lastName), this.owner));
  }

  private declarerRole(word: string): CallRole | undefined {
    return firstAnswer(this.frameworks, ({ declarers }) => entryFor(declarers, word));
  }

  private read(declared: Class, scope: Scope): void {
    this.open.add(declared);
    execute(declared.body(), scope, this.run);
    this.open.delete(declared);
  }

  /** Takes over what a base class or module of the tests declares. */
  private inherit(base: Expr | undefined, scope: Scope): void {
    if (base?.kind !== "name" || !base.declared || this.open.has(base.declared)) return;
    const members = base.members?.();
    if (members?.path === scope.path) this.read(base.declared, scope);
    else
      for (const [name, binding] of members?.names ?? []) {
        scope.names.set(name, binding);
        const { value } = binding;
        if (value?.kind === "fn" && this.roleOf(value) === "set-up") this.suite.setUp.push(value);
      }
  }

  onCall(made: Call, scope: Scope): boolean {
    if (!this.frameworks.some(({ declarers }) => declarers)) return false;
    const { callee, args } = made;
    const fn = args.findLast((arg) => arg.kind === "fn");
    if (isOp(callee, "choice") && fn) return this.onChoice(made, callee.args, scope);
    const chain = chainOf(made);
    const all = chain.links;
    const roleOf = (word: string): CallRole | undefined =>
      this.declarerRole(word) ?? this.declarerRole(word.replace(/^[xf]/, ""));
    const start = all.findLastIndex(
      ({ name }, index) =>
        index < 2 &&
        roleOf(name) &&
        (index === 0 || this.frameworks.some(({ holders }) => holders?.includes(all[0]?.name ?? ""))),
    );
    const alias = fn && firstAnswer(this.frameworks, (one) => one.declarerOf?.(chain));
    const word = alias ?? all[start]?.name ?? "";
    const role = roleOf(word);
    if (role === "configure") {
      // Only a file without tests of its own is loaded before all of them.
      const isShared = fn !== undefined && start > 0 && /_helper\.\w+$/.test(this.source.path);
      if (isShared) invoke(fn, [chain.base], this.run);
      return isShared;
    }
    const links = alias ? all : all.slice(start + 1);
    if (
      !role ||
      /^(?:each|for|skipIf|runIf|extend|use|configure|step|setTimeout|slow|info)$/.test(links.at(-1)?.name ?? "")
    )
      return false;
    const [first] = args;
    // A configured hook that names metadata runs for some examples only.
    if (role === "set-up" && start > 0 && this.declarerRole("configure") && !args.every(isHookScope)) return true;
    if (role === "include") this.inherit(first, scope);
    else if (role === "let" && fn) this.addLet(word, ir.stringOf(first), fn, scope);
    else if ((role === "set-up" || role === "tear-down") && fn)
      this.addHook(
        role,
        word === "around" && dropsExample(fn)
          ? bodyOf({ ...ir.call(ir.name("skip"), []), node: made.node }, scope)
          : fn,
      );
    else if (role !== "let" && role !== "set-up" && role !== "tear-down") {
      if (!fn && ir.stringOf(first) === undefined) return false;
      // Playwright's `test.skip(condition, "why")` declares nothing.
      if (first === fn && ir.stringOf(args[1]) !== undefined) return false;
      const prefix = this.declarerRole(word) ? [] : [ir.name(word.startsWith("x") ? "skip" : "only")];
      const site = siteOf(made, scope);
      const marks = (): Mark[] => [...prefix, ...marksOfCall(links, args)].map((value) => ({ value, site }));
      const title = titleOf(first, fn);
      const group = role === "shared-use" ? this.shared.get(title) : undefined;
      if (group) {
        group.declare = undefined;
        this.addIncluded(made, group.fn, scope, marks);
      } else if (fn && role === "shared-suite") this.addShared(title, made, fn, scope, marks);
      else if (role === "suite" || role === "shared-suite") this.addSuite(title, made, fn, scope, marks);
      else
        this.add(
          title,
          role === "shared-use" ? sharedExamples(made, scope) : (fn ?? referenced(args[1], scope)),
          made,
          scope,
          marks,
          this.isFound,
        );
      this.declarer = made.node;
    }
    return true;
  }

  /** `(isWindows ? it.skip : it)("...", ...)` */
  private onChoice(made: Call, [test, whenTrue, whenFalse]: readonly Expr[], scope: Scope): boolean {
    if (!test || !whenTrue || !whenFalse) return false;
    const isFirstSkip = /^(?:skip|todo|x\w+)$/.test(lastName(whenTrue));
    const { guards } = this.run;
    this.run.guards = [...guards, { condition: isFirstSkip ? not(test) : test, site: siteOf(made, scope) }];
    const isDeclared = this.onCall({ ...made, callee: isFirstSkip ? whenFalse : whenTrue }, scope);
    this.run.guards = guards;
    return isDeclared;
  }

  private addShared(title: string, made: Call, fn: Fn, scope: Scope, marks: () => Mark[]): void {
    const { suite } = this;
    const declare = (): void => {
      this.suite = suite;
      this.addSuite(title, made, fn, scope, marks);
    };
    // A namesake in another suite takes its place from here on.
    this.shared.get(title)?.declare?.();
    this.suite = suite;
    this.shared.set(title, { fn, declare });
  }

  private addIncluded(made: Call, group: Fn, outer: Scope, marks: () => Mark[]): void {
    const scope = scopeIn(outer);
    const [title, ...args] = made.args.filter((arg) => arg.kind !== "fn");
    this.inSuite(ir.stringOf(title) ?? "", made, scope, marks, () => {
      this.suite.ambient = `${made.node?.text()}\n`;
      for (const fn of [group, ...made.args.filter((arg) => arg.kind === "fn")])
        invoke(fn, args, this.run, { isSubtest: true, scope });
    });
  }

  private addSuite(title: string, made: Call, fn: Fn | undefined, outer: Scope, marks: () => Mark[]): void {
    if (!fn) return;
    const { run } = this;
    const tables = marks().flatMap(({ value }) =>
      /^(?:each|for)$/.test(lastName(value)) ? [effectOf(value, run, title).rows ?? []] : [],
    );
    const own = (): Mark[] => marks().filter(({ value }) => !/^(?:each|for)$/.test(lastName(value)));
    const [described] = made.args;
    const declare = (args: readonly Expr[]): Expr => {
      const scope = scopeIn(fn.scope ?? outer);
      if (described && described.kind !== "lit" && described.kind !== "fn") {
        scope.names.set("described_class", { value: described, depth: 0 });
        scope.names.set("subject", { value: ir.call(described, []), depth: 0 });
      }
      this.inSuite(title, made, scope, own, () => {
        this.suite.ambient = `${keyOf(made)}\n${this.suite.ambient}`;
        invoke(fn, args, run, { isSubtest: true, scope });
      });
      return ir.NOTHING;
    };
    const [rows] = tables;
    if (!rows) declare([]);
    else iterate(ir.list(rows.map(({ value }) => value)), outer, run, (_, index) => declare(rows[index]?.args ?? []));
  }

  private inSuite(title: string, declaration: Expr, scope: Scope, marks: () => Mark[], work: () => void): void {
    const { suite, run } = this;
    const { off, guards } = run;
    this.flushMocks();
    this.suite = createSuite(title, scope, suite, siteOf(declaration, scope), marks);
    work();
    this.flushMocks();
    this.suite = suite;
    Object.assign(run, { off, guards });
  }

  private add(
    title: string,
    fn: Fn | undefined,
    declaration: Expr,
    scope: Scope,
    marks: () => Mark[],
    isFound: () => boolean,
  ): void {
    const site = siteOf(declaration, scope);
    if (!site) return;
    const { off, guards, row } = this.run;
    this.count++;
    const declared = { title, fn, suite: this.suite, site, marks, off, guards, row, isFound };
    const known = this.tests.get(site.node);
    if (known) known.push(declared);
    else this.tests.set(site.node, [declared]);
  }

  private addHook(role: "set-up" | "tear-down", fn: Fn): void {
    this.suite[role === "set-up" ? "setUp" : "tearDown"].push(fn);
    if (fn.name) this.suite.ambient += `${fn.name}\n`;
  }

  private addLet(word: string, name: string | undefined, fn: Fn, scope: Scope): void {
    const binding = { value: fn, isFixture: true, depth: 0 };
    for (const key of [name, word.startsWith("subject") ? "subject" : undefined])
      if (key) scope.names.set(key, binding);
  }

  private marksOf(decorators: readonly Expr[], scope: Scope): Mark[] {
    return decorators.map((mark) => ({
      value: evaluate(mark, scope, createRun(this.source, scope)),
      site: siteOf(mark, scope),
    }));
  }
}

/** The test that `test_a.__test__ = False` or `undef_method :test_a` takes away. */
function droppedName(statement: Expr, frameworks: readonly Framework[]): string | undefined {
  if (statement.kind === "call")
    return /^(?:undef|remove)_method$/.test(lastName(statement)) ? ir.stringOf(statement.args[0]) : undefined;
  if (statement.kind !== "assign" || statement.target.kind !== "member") return undefined;
  const { of, name } = statement.target;
  return frameworks.some(({ collectedVariable }) => collectedVariable === name) && keyOf(statement.value()) === "false"
    ? lastName(of)
    : undefined;
}

/** An `around` hook that never mentions the example which it is given. */
function dropsExample({ params, node }: Fn): boolean {
  const example = lastName(params()[0]);
  return (
    example !== "" &&
    node
      ?.text()
      .match(WORD)
      ?.filter((word) => word === example).length === 1
  );
}

/** As written, so that a title with holes is the same for every row. */
function titleOf(first: Expr | undefined, fn: Fn | undefined): string {
  const isTemplate = first?.node?.kind() === "template_string" || first?.kind !== "lit";
  if (!isTemplate) return String(first.value);
  if (first && first !== fn) return first.node?.text().replace(/^[`"']|[`"']$/g, "") ?? lastName(first);
  return fn?.node?.text().replace(/\s+/g, " ").slice(0, 80) ?? "";
}

/** A test whose body is the one statement `statement`. */
function bodyOf(statement: Expr, scope: Scope): Fn {
  const body = [statement];
  return { kind: "fn", params: () => [], body: () => body, decorators: [], scope };
}

function sharedExamples({ args, node }: Call, scope: Scope): Fn {
  return bodyOf(
    {
      ...ir.call(
        ir.name("assert_examples"),
        args.filter((arg) => arg.kind !== "fn"),
      ),
      node,
    },
    scope,
  );
}

/** `it("works", check)` or `it("works", wrap(() => ...))`, where the body is not a plain function. */
function referenced(body: Expr | undefined, scope: Scope): Fn | undefined {
  if (body?.kind !== "call" && body?.kind !== "name" && body?.kind !== "member") return undefined;
  return (
    (body.kind === "call" ? body.args.find((arg) => arg.kind === "fn") : undefined) ?? bodyOf(ir.call(body, []), scope)
  );
}
