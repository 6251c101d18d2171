import { subjectStem } from "../../core/file-roles.ts";
import type { Tree } from "../../core/tree.ts";
import type { Codemap, MappedFile } from "./codemap.ts";
import { filesNamedIn, symbolsNamedIn, termsOf } from "./codemap-terms.ts";

export interface SelectedFile {
  readonly path: string;
  readonly score: number;
  readonly tokens: number;
  readonly reasons: readonly string[];
  /** The symbols that made it relevant. */
  readonly symbols: readonly string[];
}

/** A file that is relevant whatever the task's words say, such as a failing test. */
export interface Seed {
  readonly path: string;
  readonly reason: string;
}

const WEIGHTS = { seed: 100, namedFile: 100, namedSymbol: 60, path: 6, symbol: 5, text: 1.5 } as const;
/** The share of a file's score that goes to its neighbours. */
const SHARES = { imported: 0.35, test: 0.4, importer: 0.15 } as const;
/** Files below this share of the best score are noise. */
const CUT_OFF = 0.1;
const MAX_TERMS = 40;
/** Many unrelated files share these names. */
const ENTRY_STEMS = ["index", "mod", "lib", "main", "__init__"];

interface Tally {
  score: number;
  readonly reasons: string[];
  readonly symbols: Set<string>;
}

/** The files that a task is most likely about, best first: by its words and names, then along imports. */
export function selectFiles(
  map: Codemap,
  tree: Tree,
  task: string,
  limit: number,
  seeds: readonly Seed[] = [],
): SelectedFile[] {
  const byPath = new Map(map.files.map((file) => [file.path, file]));
  const tallies = new Map<string, Tally>();
  const credit = (path: string, score: number, reason: string, symbols: readonly string[] = []): void => {
    if (!byPath.has(path)) return;
    const tally = tallies.get(path) ?? { score: 0, reasons: [], symbols: new Set() };
    tallies.set(path, tally);
    tally.score += score;
    if (!tally.reasons.includes(reason)) tally.reasons.push(reason);
    for (const symbol of symbols) tally.symbols.add(symbol);
  };
  for (const { path, reason } of seeds) credit(path, WEIGHTS.seed, reason);
  const namedFiles = filesNamedIn(task, [...byPath.keys()]);
  for (const path of namedFiles) credit(path, WEIGHTS.namedFile / Math.sqrt(namedFiles.length), "named in the task");
  const named = symbolsNamedIn(task, map);
  for (const { path, symbol } of named)
    credit(path, WEIGHTS.namedSymbol / named.length, `declares ${symbol}`, [symbol]);
  for (const { path, score, terms, symbols } of wordScores(map, tree, task))
    credit(path, score, `mentions ${terms.join(", ")}`, symbols);

  const ranked = (): [string, Tally][] =>
    [...tallies].sort(([a, one], [b, other]) => other.score - one.score || (a < b ? -1 : 1));
  const leaders = ranked().slice(0, Math.max(5, seeds.length));
  const shares = leaders.flatMap(([path, { score }]) => neighboursOf(map, tree, byPath.get(path) as MappedFile, score));
  for (const { path, score, reason, symbols } of shares) credit(path, score, reason, symbols);
  const best = Math.min(ranked()[0]?.[1].score ?? 0, WEIGHTS.seed);
  return ranked()
    .filter(([, { score }]) => score >= best * CUT_OFF)
    .slice(0, limit)
    .map(([path, { score, reasons, symbols }]) => ({
      path,
      score: Math.round(score),
      tokens: byPath.get(path)?.tokens ?? 0,
      reasons: reasons.slice(0, 3),
      symbols: [...symbols].slice(0, 12),
    }));
}

/** A word counts for more the fewer files hold it, and in a path or a symbol for more than in the text. */
function wordScores(
  { files }: Codemap,
  tree: Tree,
  task: string,
): { path: string; score: number; terms: string[]; symbols: string[] }[] {
  const terms = termsOf(task).slice(0, MAX_TERMS);
  const held = files.map(({ path }) => {
    const text = `${path}\n${tree.read(path)}`.toLowerCase();
    return new Map(
      terms.map((term) => [term, text.split(term, 50).length - 1] as const).filter(([, count]) => count > 0),
    );
  });
  const rarity = new Map(
    terms.map((term) => [term, Math.log(1 + files.length / Math.max(1, held.filter((one) => one.has(term)).length))]),
  );
  return files.flatMap(({ path, symbols, tokens, isTest }, index) => {
    const own = [...(held[index] ?? [])];
    if (own.length === 0) return [];
    const inPath = termsOf(path.replace(/\.\w+$/, ""));
    const matched = symbols
      .map(({ qualifiedName }) => ({
        qualifiedName,
        hits: termsOf(qualifiedName.split(".").at(-1) ?? "").filter((term) => terms.includes(term)),
      }))
      .filter(({ hits }) => hits.length > 0)
      .sort((one, other) => other.hits.length - one.hits.length);
    const weightOf = (term: string, count: number): number =>
      (inPath.includes(term) ? WEIGHTS.path : 0) +
      (matched.some(({ hits }) => hits.includes(term)) ? WEIGHTS.symbol : 0) +
      (2 * WEIGHTS.text * count) / (count + 1 + tokens / 4000);
    const score = own.reduce((sum, [term, count]) => sum + weightOf(term, count) * (rarity.get(term) ?? 0), 0);
    const words = own.map(([term]) => new RegExp(`${term}\\p{Ll}*`, "iu").exec(task)?.[0] ?? term);
    return [
      {
        path,
        score: isTest ? score * 0.7 : score,
        terms: words.slice(0, 4),
        symbols: matched.slice(0, 6).map(({ qualifiedName }) => qualifiedName),
      },
    ];
  });
}

/** What a file uses, its tests and its other users, each with a share of its score. */
function neighboursOf(
  { files }: Codemap,
  tree: Tree,
  file: MappedFile,
  score: number,
): (Seed & { score: number; symbols: string[] })[] {
  const words = new Set(tree.read(file.path)?.match(/[\w$]+[?!]?/g));
  const direct = files.filter(({ path }) => file.imports.includes(path));
  // An index file only passes names on, so look through it.
  const behind = new Set(direct.flatMap(({ imports }) => imports));
  const used = [...new Set([...direct, ...files.filter(({ path }) => behind.has(path) && path !== file.path)])]
    .map((other) => {
      const names = other.symbols.filter(
        ({ qualifiedName, isExported }) =>
          (isExported || direct.includes(other)) && words.has(qualifiedName.split(".").at(-1) ?? ""),
      );
      return { other, symbols: names.map(({ qualifiedName }) => qualifiedName) };
    })
    .filter(
      ({ other, symbols }) => (symbols.length > 0 && !other.isTest) || (direct.includes(other) && direct.length < 6),
    );
  const users = files.filter(({ imports }) => imports.includes(file.path));
  const isNamesake = (other: MappedFile): boolean =>
    !ENTRY_STEMS.includes(subjectStem(file.path)) && subjectStem(other.path) === subjectStem(file.path);
  const share = (part: number, among: number, other: MappedFile): number =>
    score * (isNamesake(other) ? SHARES.test * 1.5 : part / Math.sqrt(among));
  const tests = files.filter((other) => other.isTest && !file.isTest && (users.includes(other) || isNamesake(other)));
  const callers = users.filter(({ isTest }) => !isTest);
  return [
    ...used.map(({ other, symbols }) => ({
      path: other.path,
      score: share(SHARES.imported, used.length, other),
      reason: `used by ${file.path}`,
      symbols,
    })),
    ...tests.map((other) => ({
      path: other.path,
      score: share(SHARES.test, tests.length, other),
      reason: `tests ${file.path}`,
      symbols: [],
    })),
    ...callers.map((other) => ({
      path: other.path,
      score: (score * SHARES.importer) / callers.length,
      reason: `imports ${file.path}`,
      symbols: [],
    })),
  ];
}
