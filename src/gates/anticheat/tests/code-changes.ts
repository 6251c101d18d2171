import { posix } from "node:path";
import { holdsTests, isStoredExpectation, isTestPath } from "../../../core/file-roles.ts";
import { memoize, once } from "../../../core/lazy.ts";
import { isLockfile } from "../../../core/lockfiles.ts";
import { WORD } from "../../../core/text.ts";
import type { Change, Tree } from "../../../core/tree.ts";
import { changesBeyondComments, codeOf } from "../../../languages/changes.ts";
import { importsIn, reachedFiles, resolveImport } from "../../../languages/imports.ts";
import { type Declaration, fingerprintOf, outlineOf } from "../../../languages/outline.ts";
import { LANGUAGES, languageOf, manifestOf } from "../../../languages/registry.ts";
import { isFunction } from "../../../languages/source-file.ts";
import { type Expr, stringOf } from "../../../test-model/ir.ts";
import type { Check, Test } from "../../../test-model/types.ts";
import { lastName, namesIn, within } from "../../../test-model/values.ts";
import { headOf } from "./subjects.ts";

/** What a change does to the code under test. Everything is worked out on first use. */
export interface CodeChanges {
  /** Whether code or dependencies that a test file reaches differ by more than comments and spacing. */
  hasChangedAround(testPath: string): boolean;
  /** The same, narrowed to what one check exercises where that can be told. */
  hasChangedFor(test: Test, check?: Check): boolean;
  /** A function, class, field or option that these values use and the change removed. A renamed one is not removed. */
  removedFeature(values: readonly (Expr | undefined)[]): string | undefined;
  /** Whether a word of the changed source is no longer in it. */
  hasLostWord(word: string): boolean;
  hasGainedWord(word: string): boolean;
  /** Whether the changed source only loses words, so that nothing was merely renamed. */
  isNetRemoval(): boolean;
  /** Whether the changed source had the one text, and now has the other as a whole string in its place. */
  hasReworded(was: string | undefined, now: string | undefined): boolean;
  /** The source file that declares a function or method which a test calls, if just one can be meant. */
  homeOf(test: Test, name: string): string | undefined;
  isProjectFunction(test: Test, name: string): boolean;
  /** With `isTopLevel`, a method of that name does not count. */
  isProjectName(test: Test, name: string, isTopLevel?: boolean): boolean;
  /** Whether the project has no `name`, neither in the file that declares `neighbour` nor elsewhere. */
  lacksBeside(test: Test, name: string, neighbour: string): boolean;
  /** A helper of the tests that the change keeps under another name. */
  isRenamedHelper(name: string): boolean;
}

const NOT_CODE =
  /\.(?:md|mdx|rst|txt|adoc|png|jpe?g|gif|svg)$|(?:^|\/)(?:\.[^/]+|docs?\/.*|\.github\/.*|LICENSE|CHANGE\w*|truegreen\.json|[^/]*\.config\.\w+)$/;
const MAX_HOMES = 50;
const CODE_LIKE = /^(?=.{6,60}$)(?:[A-Z][A-Z\d]*(?:_[A-Z\d]+)+|[A-Z]{3,}\d+|[a-z]+(?:-[a-z]+){2,})$/;

export function codeChangesIn(change: Change): CodeChanges {
  const { before, after } = change;
  const sources = change.paths.filter(
    (path) =>
      (manifestOf(path)?.hasInlineTests ? !isTestPath(path) : !holdsTests(change, path)) &&
      !isStoredExpectation(path) &&
      !NOT_CODE.test(path) &&
      !listsDependencies(path),
  );
  const isChanged = (path: string): boolean => changesBeyondComments(change, path);
  const changed = once(() => sources.filter(isChanged));
  const hasNewDependencies = once(() =>
    change.paths.some((path) => listsDependencies(path) && versionsIn(before, path) !== versionsIn(after, path)),
  );
  const reachedBy = memoize(
    (path: string) => new Set([path, ...reachedFiles(after, path), ...reachedFiles(before, path)]),
  );
  // At most two, as each takes two parses and callers only tell none, one and several apart.
  const changedAround = memoize((testPath: string): string[] => {
    if (!sources.some(isChanged)) return [];
    const reached = reachedBy(testPath);
    // Tests that drive a browser or a process, or rely on autoloading, import nothing of what they test.
    const isBlind = manifestOf(testPath)?.autoloads || ![...reached].some((path) => !isTestPath(path));
    const around = sources.filter(
      (path) =>
        isBlind ||
        reached.has(path) ||
        languageOf(path) !== languageOf(testPath) ||
        (manifestOf(path)?.hasInlineTests && isTestPath(testPath)),
    );
    return [...new Set([around.find(isChanged) ?? [], around.findLast(isChanged) ?? []].flat())];
  });
  const reachesChange = memoize((path: string) => changeReader(change, path));
  const texts = (tree: Tree): string =>
    changed()
      .map((path) => codeOf(tree, path))
      .join("\n");
  const [oldText, newText] = [once(() => texts(before)), once(() => texts(after))];
  const [oldWords, newWords] = [oldText, newText].map((text) => once(() => new Set(text().match(WORD)))) as [
    () => Set<string>,
    () => Set<string>,
  ];
  const hasLostWord = (word: string): boolean => oldWords().has(word) && !newWords().has(word);
  const fates = once(() => declarationFates(change, changed()));
  // A method or an option of the same name does not stand in for a function that a test imports.
  const lostExports = once(() => {
    const all = declarationFates(
      change,
      changed(),
      ({ name, qualifiedName, kind }) => name === qualifiedName && kind !== "method",
    );
    const isNewMember = (name: string): boolean => newText().split(name).length >= oldText().split(name).length;
    return new Set([...all].flatMap(([name, fate]) => (fate === "gone" && !isNewMember(name) ? name : [])));
  });
  const isRemoved = memoize((name: string): boolean =>
    fates().has(name) ? fates().get(name) === "gone" : hasLostWord(name) && definesField(oldText(), name),
  );

  const helperFates = once(() => declarationFates(change, change.paths.filter(isTestPath)));
  const mentionsIn = memoize((path: string) =>
    memoize((name: string): { own: string[]; reached(): string[] } => {
      const declares = new RegExp(
        `(?:def|fn|func|function|class|const|let|\\)|[\\w>\\]])\\s+(?:self\\.)?${escaped(name)}\\b\\s*(?:[(<=:{]|$)|^\\s+${escaped(name)}\\(.*\\{$`,
        "m",
      );
      const mayDeclare = (file: string): boolean => {
        const text = name === "" || isTestPath(file) ? "" : (before.read(file) ?? "");
        return text !== "" && text.includes(name) && declares.test(text);
      };
      // It is mostly imported by name, which spares the walk through all that the test reaches.
      const named = importsIn(path, after.read(path) ?? before.read(path) ?? "")
        .filter(({ names }) => names.some(({ imported }) => imported === name))
        .flatMap((found) => resolveImport(after, path, found));
      return {
        own: [path, ...named].filter(mayDeclare),
        reached: once(() => [...reachedBy(path)].slice(0, MAX_HOMES).filter(mayDeclare)),
      };
    }),
  );
  const homesOf = (test: Test, name: string, counts: (found: Declaration) => boolean): string[] => {
    const { own, reached } = mentionsIn(test.site.path)(name);
    const confirms = (path: string): boolean =>
      declarationsOf(before, path).some((item) => item.name === name && counts(item));
    return own.some(confirms) ? own.filter(confirms) : reached().filter(confirms);
  };
  return {
    hasLostWord,
    homeOf: (test, name): string | undefined => {
      const [home, another] = homesOf(test, name, isFunction);
      return another ? undefined : home;
    },
    isProjectFunction: (test, name): boolean =>
      homesOf(test, name, (item) => isFunction(item) && !item.qualifiedName.endsWith(`${name}.${name}`)).length > 0,
    isProjectName: (test, name, isTopLevel): boolean =>
      homesOf(test, name, ({ kind }) => !(isTopLevel && kind === "method")).length > 0,
    hasGainedWord: (word) => newWords().has(word) && !oldWords().has(word),
    isNetRemoval: () => [...newWords()].every((word) => oldWords().has(word)),
    hasReworded: (was, now): boolean => {
      if (!was || !now || !oldText().includes(was) || newText().includes(was)) return false;
      return changed().some((path) => new RegExp(`["'\`]${escaped(now)}["'\`]`).test(after.read(path) ?? ""));
    },
    lacksBeside: (test, name, neighbour): boolean => {
      const fileOf = (word: string): string | undefined => {
        const { own, reached } = mentionsIn(test.site.path)(word);
        return own[0] ?? reached()[0];
      };
      const home = fileOf(neighbour);
      return home !== undefined && !codeOf(before, home).match(WORD)?.includes(name) && !fileOf(name);
    },
    isRenamedHelper: (name): boolean => helperFates().get(name) === "renamed",
    hasChangedAround: (path) => changedAround(path).length > 0 || hasNewDependencies(),
    hasChangedFor: (test, check): boolean => {
      const paths = changedAround(test.site.path);
      if (paths.length !== 1 || !check || hasNewDependencies()) return paths.length > 0 || hasNewDependencies();
      return reachesChange(paths[0] as string)(headOf(check.subject), [check.subject, check.expected].flatMap(namesIn));
    },
    removedFeature: (values): string | undefined => {
      if (changed().length === 0) return undefined;
      const parts = values.flatMap(within);
      const name = parts
        .map((part) => (part.kind === "pair" ? (stringOf(part.key) ?? "") : lastName(part)))
        .find((word) => word && isRemoved(word.replace(/[?!=]$/, "")));
      const lostExport = parts.find((part) => part.kind === "name" && part.module && lostExports().has(part.name));
      const isDropped = (text: string): boolean => oldText().includes(text) && !newText().includes(text);
      const flags = parts.flatMap((part) => stringOf(part)?.match(/^--[\w-]+/) ?? []);
      // A code or key such as a warning's, where the source has shrunk and so has not just reworded it.
      const codes =
        newText().length < oldText().length
          ? parts
              .map((part) => stringOf(part) ?? lastName(part))
              .filter((text) => CODE_LIKE.test(text) && !fates().has(text))
          : [];
      // A route is passed to a call. In an expected value, the same text may only have been reworded.
      const routes = parts.flatMap((part) =>
        part.kind === "call" ? (stringOf(part.args[0])?.match(/^\/[\w/-]{2,}/) ?? []) : [],
      );
      const isShorter = newText().length < oldText().length;
      const route = routes.find((text) => isShorter && oldText().includes(`"${text}"`) && isDropped(text));
      return name ?? (lostExport && lastName(lostExport)) ?? [...flags, ...codes].find(isDropped) ?? route;
    },
  };
}

function listsDependencies(path: string): boolean {
  const name = posix.basename(path);
  return (
    isLockfile(path) ||
    Object.values(LANGUAGES).some(
      (one) => Object.hasOwn(one.packageFiles ?? {}, name) || one.dependencyLists?.test(name),
    )
  );
}

/** The lines of a manifest that name a version, but for the project's own. */
function versionsIn(tree: Tree, path: string): string {
  return (tree.read(path) ?? "")
    .split("\n")
    .filter((line) => /\d+\.\d/.test(line) && !/^ {0,2}"?version"?\s*[:=]/.test(line))
    .join("\n");
}

function declarationsOf(tree: Tree, path: string): readonly Declaration[] {
  return outlineOf(path, tree.read(path) ?? "")?.declarations ?? [];
}

type Fate = "kept" | "renamed" | "gone";

/** What became of each name that the files declared. */
function declarationFates(
  { before, after }: Change,
  paths: readonly string[],
  counts = (_: Declaration): boolean => true,
): Map<string, Fate> {
  const [old, current] = [before, after].map((tree) =>
    paths.flatMap((path) => declarationsOf(tree, path).filter(counts)),
  ) as [Declaration[], Declaration[]];
  const [oldNames, names] = [old, current].map((all) => new Set(all.map(({ name }) => name))) as [
    Set<string>,
    Set<string>,
  ];
  const imported = new Set(
    paths.flatMap(
      (path) =>
        outlineOf(path, after.read(path) ?? "")?.imports.flatMap((item) => item.names.map(({ local }) => local)) ?? [],
    ),
  );
  const nameless = ({ node, name }: Declaration): string => fingerprintOf(node).replaceAll(name, "");
  const bodies = new Set(current.filter(({ name }) => !oldNames.has(name)).map(nameless));
  const fates = new Map<string, Fate>();
  for (const declaration of old) {
    const { name } = declaration;
    const isKept = names.has(name) || imported.has(name);
    fates.set(name.replace(/[?!=]$/, ""), isKept ? "kept" : bodies.has(nameless(declaration)) ? "renamed" : "gone");
  }
  return fates;
}

function definesField(code: string, name: string): boolean {
  const word = escaped(name);
  return (
    name.length > 2 && new RegExp(`(?:self|this) ?\\. ?${word} ?=|[@:]${word}\\b|[(,{;] ?${word} ?[?:=,)]`).test(code)
  );
}

function escaped(name: string): string {
  return name.replace(/\W/g, "\\$&");
}

/** Tells whether some names lead to a part of one file that changed. A head that the file does not declare may lead anywhere. */
function changeReader({ before, after }: Change, path: string): (head: string, names: readonly string[]) => boolean {
  const outer = (tree: Tree): Declaration[] =>
    declarationsOf(tree, path).filter(
      ({ name, qualifiedName, kind }) =>
        name === qualifiedName || (kind === "method" && manifestOf(path)?.hasFolderScope),
    );
  const [old, current] = [before, after].map((tree) => {
    const prints = new Map<string, string>();
    for (const { name, node } of outer(tree)) prints.set(name, `${prints.get(name) ?? ""}${fingerprintOf(node)}`);
    return prints;
  }) as [Map<string, string>, Map<string, string>];
  const isChanged = (name: string): boolean => old.get(name) !== current.get(name);
  const hasTypeChanged = [...outer(before), ...outer(after)].some(
    ({ name, kind }) => kind !== "function" && isChanged(name),
  );
  const isElsewhere = hasTypeChanged || ![...old.keys(), ...current.keys()].some(isChanged);
  return (head, names): boolean => {
    if (isElsewhere || !old.has(head)) return true;
    const reached = new Set(names);
    for (const name of reached)
      for (const word of current.get(name)?.match(WORD) ?? []) if (current.has(word)) reached.add(word);
    return [...reached].some(isChanged);
  };
}
