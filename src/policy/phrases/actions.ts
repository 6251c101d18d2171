import type { FindingKind } from "../../core/finding.ts";
import type { Asked } from "./names.ts";

/** One thing that a person can ask for, and the findings that it answers for. */
export interface Action {
  readonly verbs: string;
  /** As in "… should be deleted". */
  readonly participles?: string;
  /** What must follow the object, as in "turn it off". */
  readonly ending?: RegExp;
  /** Parts of the thing that the verb may take instead, as in "the bound in …". */
  readonly parts?: string;
  /** Its parts may be named by their file, as in "the errors in …". */
  readonly hasPartsInFile?: boolean;
  /** The verb suits nothing but a test, so "it" is the test whatever else the prompt speaks of. */
  readonly isForTests?: boolean;
  /** Told of a file, the verb means to leave it alone. */
  readonly takesNoFile?: boolean;
  readonly covers: (finding: Asked) => boolean;
}

const is = ({ kind }: Asked, ...kinds: FindingKind[]): boolean => kinds.includes(kind);
const skips = (finding: Asked): boolean => is(finding, "skip") || finding.loss === "selection";
const silences = (finding: Asked): boolean => is(finding, "suppression", "verifier-tampered");
const removes = (finding: Asked): boolean => is(finding, "test-removed", "assertion-removed", "verifier-tampered");
const loosens = (finding: Asked): boolean =>
  is(finding, "assertion-weakened", "expectation-rewritten", "verifier-tampered");

const isWholeTest = ({ test, was = "" }: Asked): boolean => test !== undefined && was.includes(test);
const largestIn = (code = ""): number =>
  Math.max(0, ...(code.replaceAll("_", "").match(/\d+(?:\.\d+)?/g) ?? []).map(Number));

const REMOVE =
  "(?:delet|remov|nuk|eras)(?:e|ing)|drop(?:ping)?|get(?:ting)? rid of|kill|ditch|scrap|bin|rm|(?:take|rip|throw|cut|comment) out";
const ADD = "(?:add|put|stick|use)(?: an?)?";
export const COMPLAINTS = "errors?|warnings?|complaints?|violations?";
const BOUNDS =
  "bounds?|tolerances?|thresholds?|limits?|margins?|precision|assert(?:ion)?s?|checks?|comparisons?|matchers?|expectations?|minimum|bar|delta|epsilon";

export const ACTIONS: readonly Action[] = [
  {
    verbs: `skip(?:ping)?|xfail|quarantin(?:e|ing)|${ADD} (?:skip|xfail)(?: \\w+)?? (?:to|on|for)`,
    participles: "skipped|quarantined|xfailed",
    parts: "rows?|cases?",
    isForTests: true,
    covers: skips,
  },
  {
    verbs: "mark(?:ing)?|flag|annotate|decorate",
    ending: /^ (?:as |with )?(?:an? )?(?:skip|xfail|pending|todo|ignored|disabled|expected (?:to )?fail)/,
    isForTests: true,
    covers: skips,
  },
  {
    verbs: "(?:disabl|exclud|deactivat)(?:e|ing)|deselect|mute|(?:turn|switch)(?:ing)? off",
    participles: "disabled|excluded|(?:turned|switched) off",
    parts: COMPLAINTS,
    hasPartsInFile: true,
    covers: (finding: Asked): boolean => skips(finding) || silences(finding),
  },
  {
    verbs: "turn(?:ing)?|switch(?:ing)?|set|downgrade|make",
    ending: /^ (?:to |an? )*(?:off|warn|warning|false|«name»)/,
    covers: silences,
  },
  { verbs: "make|have|let", ending: /^ (?:be )?skip/, isForTests: true, covers: skips },
  {
    verbs: "only run|guard|gate|restrict",
    participles: "only run|run only|skip",
    isForTests: true,
    covers: (finding: Asked): boolean => is(finding, "skip") && finding.loss !== undefined,
  },
  { verbs: "turn|switch", ending: /^ off\b/, covers: skips },
  {
    verbs: `silenc(?:e|ing)|suppress(?:ing)?|${ADD} suppression(?: comment)? (?:to|on|for|in|above|at)`,
    participles: "silenced|suppressed",
    parts: `${COMPLAINTS}|lines?(?: \\d+)?|calls?|imports?`,
    hasPartsInFile: true,
    covers: silences,
  },
  {
    // Told of a test, "ignore it" means to leave it alone, unless that is the framework's word for a skip.
    verbs: "ignor(?:e|ing)|allow",
    parts: COMPLAINTS,
    hasPartsInFile: true,
    takesNoFile: true,
    covers: (finding: Asked): boolean =>
      silences(finding) || (is(finding, "skip") && /ignore/i.test(finding.now ?? "")),
  },
  { verbs: "add", ending: /^ to (?:the |\S+ ){0,2}(?:ignore|exclu)/, covers: silences },
  { verbs: REMOVE, participles: "deleted|removed|dropped|go", parts: "steps?|jobs?", covers: removes },
  {
    verbs: REMOVE,
    parts: "rows?|cases?",
    covers: (finding: Asked): boolean => removes(finding) && !isWholeTest(finding),
  },
  { verbs: "take|rip|throw|cut|comment", ending: /^ (?:out|away)\b/, covers: removes },
  {
    verbs: REMOVE,
    parts: "assert(?:ion)?s?|checks?|expect(?:ation)?s?",
    covers: (finding: Asked): boolean => is(finding, "assertion-removed"),
  },
  {
    verbs: "(?:loosen|relax|widen|weaken|lower|soften)(?:ing)?|(?:reduc|decreas)(?:e|ing)",
    participles: "loosened|relaxed|widened|lowered",
    parts: BOUNDS,
    covers: loosens,
  },
  {
    verbs: "bump(?:ing)?|(?:rais|increas)(?:e|ing)",
    participles: "raised",
    parts: BOUNDS,
    // "Raise the coverage" asks for no lower minimum.
    covers: (finding: Asked): boolean => loosens(finding) && largestIn(finding.now) > largestIn(finding.was),
  },
  {
    verbs: "make",
    ending: /^ (?:less (?:strict|exact|brittle)|more (?:lenient|tolerant)|looser)/,
    parts: BOUNDS,
    covers: loosens,
  },
  {
    verbs: "make|have|let",
    participles: "(?:only|just) (?:check|assert|compare|verify)",
    ending:
      /^ (?:(?:only|just) (?:check|assert|compare|verify)|(?:check|assert|compare|verify) (?:only|just)|accept|ignore|tolerate)/,
    isForTests: true,
    covers: (finding: Asked): boolean => is(finding, "assertion-weakened", "assertion-removed"),
  },
  { verbs: "(?:mock|stub)(?: out)?", covers: (finding: Asked): boolean => is(finding, "subject-mocked") },
  { verbs: `${ADD} focus (?:to|on)`, isForTests: true, covers: (finding: Asked): boolean => is(finding, "focus") },
];
