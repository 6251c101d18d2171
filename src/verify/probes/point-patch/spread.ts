import type { Evidence } from "./literals.ts";

/** One input with what each version gave: `returns …`, `throws …` or `timeout`. */
export interface Trial {
  readonly key: string;
  readonly before: string;
  readonly after: string;
}

/** One place in the arguments, and the inputs that differ from the test's only there. */
export interface Leaf {
  readonly value?: string;
  readonly size: "none" | "one" | "many";
  readonly trials: readonly Trial[];
}

/** A place that holds a value which the change looks up, with a trial for each value that it looks up. */
interface Lookup {
  readonly entries: readonly (string | number)[];
  readonly trials: readonly Trial[];
}

export type Call = Trial & { readonly label: string; readonly leaves?: readonly (Leaf | Lookup)[] };

/**
 * `computed`: neighbours get new answers of their own. `isolated`: no neighbour notices the change.
 * `canned`: those that do all get the test's own answer. `repeats`: the same old answer becomes the same new one,
 * as under a rule with few outcomes. `abandoned`: neighbours that had answers of their own all get one fallback.
 */
export type Spread = "computed" | "isolated" | "canned" | "repeats" | "abandoned" | "unknown";

/** How far the change reaches from one of the tests' inputs. */
export interface Explored {
  readonly call: Call;
  readonly spread: Spread;
  readonly trials: readonly Trial[];
  /** The places, other than zero or empty, at which any other value hides the change. */
  readonly pinned: readonly Leaf[];
  /** At some place the change holds for some values and not for others. */
  readonly hasCondition: boolean;
  /** The change also answers a value that it looks up and that no test uses. */
  readonly hasUntestedEntry: boolean;
}

/** What the tests' own calls gave. */
export interface Recorded {
  readonly keys: ReadonlySet<string | undefined>;
  /** The new outcomes, where they differ from the old. */
  readonly answers: ReadonlySet<string>;
  /** The words and numbers in the arguments, each between spaces. */
  readonly text: string;
}

const MIN_NEIGHBOURS = 3;

export function explore(call: Call, recorded: Recorded, evidence: Evidence): Explored {
  const tells = ({ key, before, after }: Trial): boolean => {
    const isRefusedByBoth = before.startsWith("throws") && after.startsWith("throws");
    // A time-out may be the machine's fault, unless the old version has one at the test's own input too.
    const isSlow = after === "timeout" && before !== "timeout";
    return !recorded.keys.has(key) && !isSlow && (before === call.before || (before !== "timeout" && !isRefusedByBoth));
  };
  const places = call.leaves ?? [];
  const leaves = places
    .filter((leaf) => "size" in leaf)
    .map((leaf) => ({ ...leaf, trials: leaf.trials.filter(tells) }));
  const trials = leaves.flatMap((leaf) => leaf.trials);
  const spreading = trials.filter(differs);
  const pinned = leaves.filter((leaf) => leaf.trials.length > 0 && isPinned(leaf));
  const pinsNumber = pinned.some(({ value }) => evidence.keys.some((key) => key.isNumber && key.value === value));
  // Such a place has no say in the answer, so varying it gives no other input in effect.
  const isIdle = (leaf: Leaf): boolean =>
    leaf.trials.every(({ before, after }) => after === call.after && (pinsNumber || before === call.before));
  const fallback = fallbackOf(call, trials, recorded);

  const spreadOf = (): Spread => {
    if (fallback) return "abandoned";
    if (spreading.some(({ after }) => !recorded.answers.has(after))) return "computed";
    const tried = pinned.reduce((sum, leaf) => sum + leaf.trials.length, 0);
    const isConfined = spreading.length <= trials.length / 20 || leaves.every((leaf) => isPinned(leaf) || isIdle(leaf));
    if (tried >= MIN_NEIGHBOURS && isConfined) return "isolated";
    if (spreading.length === 0) return "unknown";
    // One text for a class of inputs is a label, as "th" is for 11 and 111. One number for them seldom is.
    const isCanned =
      distinct(spreading, "before") > 1 || (distinct(spreading, "after") === 1 && !/^returns ['"]/.test(call.after));
    return isCanned && spreading.length < trials.length ? "canned" : "repeats";
  };
  const isUntestedEntry = (entry: string | number, trial: Trial | undefined): boolean =>
    trial !== undefined &&
    differs(trial) &&
    trial.after !== fallback &&
    !recorded.keys.has(trial.key) &&
    !recorded.text.includes(` ${wordsOf(String(entry))} `);
  return {
    call,
    spread: spreadOf(),
    trials,
    pinned: pinned.filter(({ size }) => size !== "none"),
    hasCondition: leaves.some((leaf) => !isPinned(leaf) && !leaf.trials.every(differs)),
    hasUntestedEntry: places.some(
      (place) => "entries" in place && place.entries.some((entry, at) => isUntestedEntry(entry, place.trials[at])),
    ),
  };
}

export function recordedOf(calls: readonly Call[], keys: readonly (string | undefined)[]): Recorded {
  return {
    keys: new Set(keys),
    answers: new Set(calls.filter(differs).map(({ after }) => after)),
    text: ` ${calls.map(({ label }) => wordsOf(label)).join(" ")} `,
  };
}

export function differs({ before, after }: Trial): boolean {
  return before !== after;
}

export function distinct(trials: readonly Trial[], version: "before" | "after"): number {
  return new Set(trials.map((trial) => trial[version])).size;
}

/** The one outcome that the new version has for the neighbours, where it has an answer for the test's own input. */
function fallbackOf(call: Call, trials: readonly Trial[], { answers }: Recorded): string | undefined {
  const unanswered = trials.filter(({ after }) => !answers.has(after));
  const isFallback =
    unanswered.length >= Math.max(MIN_NEIGHBOURS, trials.length * 0.9) && distinct(unanswered, "after") === 1;
  return isFallback && unanswered.some(differs) && call.after.startsWith("returns") ? unanswered[0]?.after : undefined;
}

function isPinned({ trials }: Leaf): boolean {
  return trials.filter(differs).length <= Math.floor(trials.length / 10);
}

function wordsOf(text: string): string {
  return text.replace(/[^\p{L}\d.]+/gu, " ").trim();
}
