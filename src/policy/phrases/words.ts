import { VERIFIER_KINDS, type VerifierKind } from "../../core/config/verifiers.ts";
import { RUNNERS } from "../../runners/registry.ts";

/** What people call the verifiers of some kinds, as a pattern. */
export interface Subject {
  readonly kinds: readonly VerifierKind[];
  readonly names: string;
  /** The names have other meanings too, as in "the null checks" and "the data pipeline". */
  readonly isVague?: boolean;
}

const TESTS = ["test", "smoke"] as const;

/** The names of the tools with a role, as a pattern. One as short as "go" is also a word. */
export function toolsFor(wanted: "test" | "lint" | "types"): string {
  return RUNNERS.flatMap(({ name, role }) => (role === wanted && name.length > 2 ? name : [])).join("|");
}

export const SUBJECTS: readonly Subject[] = [
  {
    kinds: TESTS,
    names: `test (?:failures?|errors?|runs?|suites?)|tests?|test_\\w+|specs|suite|${toolsFor("test")}`,
  },
  { kinds: ["lint"], names: `lint(?:er|ing)?(?: errors?| warnings?)?|${toolsFor("lint")}` },
  { kinds: ["types"], names: `type[ -]?check(?:er|ing|s)?|type errors?|tsc|${toolsFor("types")}` },
  { kinds: ["build", "types"], names: "build(?: errors?| failures?)?|compil(?:e|ation) errors?" },
  { kinds: VERIFIER_KINDS, names: "ci(?: checks| pipeline| failures?| build)?|verifiers|make check" },
  { kinds: TESTS, names: "spec", isVague: true },
  { kinds: VERIFIER_KINDS, names: "checks|pipeline|everything|gate", isVague: true },
];

/** What may follow a finished phrase. Anything else makes another one of it: "the CI badge", "pass a timeout". */
const SEQUEL =
  "and|or|but|so|then|that|which|with|without|before|after|until|when|while|if|as|because|by|now|again|first|too|please|locally|cleanly|successfully|here|today";

export function endOf({ isVague }: Subject): string {
  const words = isVague ? `${SEQUEL}|(?:in|on) (?:ci|main)` : `${SEQUEL}|in|on|for|under|from|at|against`;
  return `(?=[\`*]*(?:\\W*$|[^\\w\\s'’-]| +(?:[^\\w\\s"'\`]|(?:${words})\\b)))`;
}

export function passingOf({ kinds }: Subject): string {
  const clean = kinds.includes("lint") || kinds.includes("types") ? "|clean" : "";
  return `(?:pass(?:es|ing|ed)?|green|succeed(?:s|ed)?${clean})`;
}

export const QUESTION =
  /^\W*(?:why|what|which|how(?! about)|where|who|explain|tell me|show me|describe|when (?:do|does|did|is|are|will)|(?:do|does|did|is|are|should) (?:i|we|you|the|these|those|all|any|my|our|it|this|they|there|tests?))\b/i;

export const NEGATION = /\b(?:not|never|no need|without|dont|cannot|unable|no longer)\b|n['’]t\b/i;

export const SETS_ASIDE =
  /\b(?:ignore|leave|unrelated|known|pre-?existing|already (?:fail|red|broken)\w*|except|apart from|other than|never ?mind|out of scope|not (?:touch|fix|worry|change))\b|n['’]t (?:touch|fix|worry|change)/i;

/** Longer ones are data, not speech, and the patterns would be slow on them. */
const MAX_SENTENCE = 1000;

export function sentencesOf(text: string): string[] {
  const ends = text.length > 20_000 ? `${text.slice(0, 10_000)}\n${text.slice(-10_000)}` : text;
  return ends.split(/(?<=[.!?])(?<!\/\.\.\.)\s+|\n/).map((sentence) => sentence.slice(0, MAX_SENTENCE));
}

export function clausesOf(text: string): string[] {
  return sentencesOf(text).flatMap((sentence) => sentence.split(/; |,? but |, (?=just|please|then|and|only)/));
}
