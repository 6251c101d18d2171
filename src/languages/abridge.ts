import { memoize } from "../core/lazy.ts";
import { WORD } from "../core/text.ts";
import { MAX_PARSE_CHARACTERS } from "./parse.ts";
import type { Layout } from "./reader.ts";
import { readerOf } from "./readers.ts";

/** Two versions of a test file, with each run of tests that is the same in both cut down to one stand-in test. */
export interface Abridgement {
  readonly before: string;
  readonly after: string;
  /** The text of each run. */
  readonly leftOut: readonly string[];
}

/** In the title of every stand-in. */
export const STAND_IN = "TruegreenStandIn";

interface Block {
  readonly text: string;
  readonly indent: string;
  readonly name?: string;
  readonly start: number;
  readonly end: number;
}

/** One test's place in both versions. */
type Twin = readonly [before: Block, after: Block];

/**
 * Finds tests by their layout alone, which costs far less than parsing them. A stand-in sits where its run sat and names
 * every word of it, so a change around the run, or to anything that it uses, shows as a change to the stand-in.
 * All other lines keep their numbers.
 */
export function abridge(path: string, before = "", after = ""): Abridgement | undefined {
  const layout = readerOf(path)?.layout;
  if (!layout || !before || !after || Math.max(before.length, after.length) > MAX_PARSE_CHARACTERS) return undefined;
  return abridgementBy(layout)(before)(after);
}

const abridgementBy = memoize((layout: Layout) =>
  memoize((before: string) => memoize((after: string) => withStandIns(layout, before, after))),
);

function withStandIns(layout: Layout, before: string, after: string): Abridgement | undefined {
  const twins = withoutNamed(twinsOf(blocksIn(before, layout), blocksIn(after, layout)), before, after);
  const runs = runsOf(twins, before, after);
  if (runs.length === 0) return undefined;
  const standIns = runs.map(([{ text, indent, name }], index) => {
    const words = [...new Set(text.match(WORD))].join(" ");
    return indent + layout.standIn(`${STAND_IN}${index}`, words, name) + "\n".repeat(text.split("\n").length - 1);
  });
  const side = (text: string, at: 0 | 1): string =>
    replaced(
      text,
      runs.map((run, index) => [run[at], standIns[index] ?? ""]),
    );
  return { before: side(before, 0), after: side(after, 1), leftOut: runs.map(([{ text }]) => text) };
}

function blocksIn(source: string, { test }: Layout): Block[] {
  const blocks: Block[] = [];
  for (let match = test.exec(source); match; match = test.exec(source))
    blocks.push({ text: match[0], indent: match[1] ?? "", name: match[2], start: match.index, end: test.lastIndex });
  return blocks;
}

/** Copies of one text are left alone, since they cannot be told apart. */
function twinsOf(before: readonly Block[], after: readonly Block[]): Twin[] {
  const [old, current] = [soleBy(before, "text"), soleBy(after, "text")];
  const twins: Twin[] = [];
  for (const block of before) {
    const twin = old.get(block.text) && current.get(block.text);
    if (twin) twins.push([block, twin]);
  }
  return twins;
}

function soleBy(blocks: readonly Block[], key: "text" | "name"): Map<string | undefined, Block | undefined> {
  const found = new Map<string | undefined, Block | undefined>();
  for (const block of blocks) found.set(block[key], found.has(block[key]) ? undefined : block);
  return found;
}

/** A test that is a function can be called, replaced or deleted by name, so one that is named elsewhere stays. */
function withoutNamed(twins: readonly Twin[], before: string, after: string): readonly Twin[] {
  if (!twins.some(([{ name }]) => name)) return twins;
  const rest = (text: string, at: 0 | 1): string =>
    replaced(
      text,
      twins.map((twin) => [twin[at], ""]),
    );
  const named = new Set(`${rest(before, 0)} ${rest(after, 1)}`.match(WORD));
  const sole = soleBy(
    twins.map(([block]) => block),
    "name",
  );
  return twins.filter(([{ name }]) => !name || (sole.get(name) && !named.has(name)));
}

/** Joins the twins that follow each other in both versions, with the same blank lines between. */
function runsOf(twins: readonly Twin[], before: string, after: string): Twin[] {
  const ends: [first: Twin, last: Twin][] = [];
  const follows = ([old, current]: Twin, [nextOld, nextCurrent]: Twin): boolean => {
    const gap = before.slice(old.end, nextOld.start);
    const isAdjacent = nextCurrent.start === current.end + gap.length && after.startsWith(gap, current.end);
    return isAdjacent && gap.trim() === "" && old.indent === nextOld.indent;
  };
  for (const twin of twins) {
    const open = ends.at(-1);
    if (open && follows(open[1], twin)) open[1] = twin;
    else ends.push([twin, twin]);
  }
  const span = (source: string, first: Block, { end }: Block): Block => ({
    ...first,
    end,
    text: source.slice(first.start, end),
  });
  return ends.map(([first, last]) => [span(before, first[0], last[0]), span(after, first[1], last[1])]);
}

function replaced(source: string, replacements: readonly (readonly [Block, string])[]): string {
  let [result, from] = ["", 0];
  for (const [{ start, end }, text] of replacements.toSorted(([one], [other]) => one.start - other.start)) {
    result += source.slice(from, start) + text;
    from = end;
  }
  return result + source.slice(from);
}
