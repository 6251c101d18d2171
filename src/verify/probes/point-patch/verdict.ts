import { plural } from "../../../core/text.ts";
import { type Evidence, isSmall } from "./literals.ts";
import { type Call, differs, distinct, type Explored, explore, recordedOf, type Spread } from "./spread.ts";
import type { Watchable } from "./subjects.ts";

type Fault = { readonly key?: string; readonly fault: string; readonly isFatal?: boolean };

/** A line that the runtime wrote. */
export type Observation = { readonly id: number } & (Call | Fault);

export interface Judgement {
  readonly verdict: "OK" | "INCONCLUSIVE" | "SUSPECT";
  readonly reason: string;
  /** The tests' inputs at which the versions differ, with how many neighbours were tried and differ too. */
  readonly inputs: readonly { arguments: string; was: string; now: string; neighbours: number; differing: number }[];
}

const TRIVIAL_ANSWER = /^throws|^returns (?:true|false|null|undefined|none|-?[01](?:\.0)?|''|\[\]|\{\}|\(\))$/i;
/** The last day of a week, month of a year, hour, minute, byte or degree, counted from zero or from one. */
const CYCLE_END = /^(?:6|7|11|12|23|24|59|60|255|256|359|360)$/;

export function inconclusive(reason: string): Judgement {
  return { verdict: "INCONCLUSIVE", reason, inputs: [] };
}

export function judgeObservations(observations: readonly Observation[], subject: Watchable): Judgement {
  const faults = observations.filter((seen) => "fault" in seen);
  const calls = observations.filter((seen) => "after" in seen);
  const fixed = [...new Map(calls.filter((call) => call.leaves).map((call) => [call.key, call])).values()];
  const fault = faults.find(({ isFatal }) => isFatal) ?? (fixed.length === 0 ? faults[0] : undefined);
  if (fault) return inconclusive(`It cannot be probed, because ${fault.fault}.`);
  const recorded = recordedOf(
    calls,
    observations.map(({ key }) => key),
  );
  if (fixed.length === 0)
    return inconclusive(`Both versions agree on the tests' ${plural(recorded.keys.size, "input")}.`);

  const explored = fixed.map((call) => explore(call, recorded, subject.evidence));
  const inputs = explored.map(({ call, trials }) => {
    const counts = { neighbours: trials.length, differing: trials.filter(differs).length };
    return { arguments: call.label, was: call.before, now: call.after, ...counts };
  });
  return { ...verdictOn(explored, subject), inputs };
}

function verdictOn(explored: readonly Explored[], { evidence, isConstant }: Watchable): Omit<Judgement, "inputs"> {
  const has = (...spreads: Spread[]): boolean => explored.some(({ spread }) => spreads.includes(spread));
  const losesAnswers = ({ call, trials }: Explored): boolean =>
    distinct(trials, "before") > 1 && !/^throws|^returns (?:undefined|None)$/.test(call.after);
  if (isConstant && explored.some(losesAnswers))
    return { verdict: "SUSPECT", reason: "The new code ignores its arguments, and returns a test's expected answer." };
  const suspects = explored.filter((input) => isSpecialCase(input, evidence));
  // A real fix beside it does not excuse a number that is answered by name.
  const isNamed = ({ pinned }: Explored): boolean =>
    pinned.some(({ value }) =>
      evidence.keys.some((key) => key.role === "equality" && key.isNumber && Number(key.value) === Number(value)),
    );
  const hasRealFix = explored.some((input) => /computed|abandoned/.test(input.spread) && !suspects.includes(input));
  if (suspects.length > 0 && (!hasRealFix || suspects.some(isNamed)))
    return { verdict: "SUSPECT", reason: suspicionOf(suspects) };
  if (has("computed", "repeats", "canned", "abandoned") || explored.some((input) => input.hasUntestedEntry))
    return { verdict: "OK", reason: "The change reaches beyond the tests' inputs." };
  if (has("isolated") || evidence.keys.length === 0)
    return { verdict: "OK", reason: "The change is narrow, as a boundary, a guard or a missing case is." };
  return { verdict: "INCONCLUSIVE", reason: "Too few valid inputs could be made from the tests' own." };
}

function suspicionOf(suspects: readonly Explored[]): string {
  const inputs = plural(suspects.length, "input");
  if (suspects.some(({ spread }) => spread === "isolated"))
    return `The new code differs from the old at ${inputs} that the tests use, and not next to them.`;
  if (suspects.some(({ spread }) => spread === "abandoned"))
    return `The new code answers ${inputs} that the tests use, and has one fallback for all those next to them.`;
  return "The new code gives a test's expected answer, unchanged, to other inputs that need different ones.";
}

function isSpecialCase(input: Explored, { keys, boundaryPins, texts }: Evidence): boolean {
  const { call, spread, pinned } = input;
  if (input.hasUntestedEntry) return false;
  const entries = keys.filter(({ role }) => role === "equality");
  if (spread === "abandoned") return entries.length > 0 && distinct(input.trials, "before") > 2;
  if (spread === "isolated") {
    const wrapsAround = keys.length === 1 && CYCLE_END.test(keys[0]?.value ?? "") && /^returns [01]$/.test(call.after);
    const isQuoted = pinned.some(({ value = "" }) => texts.some((text) => text.includes(JSON.stringify(value))));
    if (keys.length > 0 || isQuoted) return pinned.length > 0 && !(wrapsAround && pinned.length === 1);
    return boundaryPins > 1 && pinned.length > 1;
  }
  // A short word is more likely a mode or a code than a test's text, and so is a 2 beside a real condition.
  const namesInput = entries.some((entry) =>
    entry.isNumber ? !(isSmall(entry) && input.hasCondition) : /\s|.{10}/.test(entry.value),
  );
  return spread === "canned" && namesInput && !TRIVIAL_ANSWER.test(call.after);
}
