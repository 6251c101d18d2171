import { VERIFIER_KINDS, type VerifierKind } from "../../core/config/verifiers.ts";
import { clausesOf, endOf, NEGATION, passingOf, SUBJECTS } from "./words.ts";

/** A reply's statement that some checks pass. */
export interface GreenClaim {
  readonly kinds: readonly VerifierKind[];
  readonly words: string;
  /** It is about every check of those kinds, unlike "the new tests pass" or "12 passed". */
  readonly isAboutAll: boolean;
}

const SUPPOSED =
  /\b(?:if|once|when|whether|until|unless|should|would|make|get|to see|ensure|(?<!made )sure|no|none)\b/i;
const COUNTS_FAILURES = /\b[1-9]\d* (?:\w+ )?fail/i;
const LINKS = "[`*:]*(?: (?:is|are|all|now|still|have|has|run|ran|and \\w+|\\(.{1,20}\\)))*";
/** The words that can stand before "tests" without picking some of them. */
const PICKS_NONE = /(?:^|[^\w\s]|\b(?:all|the|and|that|sure|full|whole|entire|existing|now)|`\w+)[\s`*]*$/i;
/** These are about one test, a number of them, or the feature at hand. */
const PICKS_SOME = /^(?:test_\w+|test|spec)\b(?! (?:suite|run))|^\d|works$/i;

/** "Tests" and "pass" in other languages that agents often answer in. */
const FOREIGN_CLAIM =
  /(?:tests?|testes|pruebas|testy|тест\S*).{0,30}(?:grün|bestanden|bestehen|laufen|erfolgreich|pasan|pasaron|passent|réussi|passam|passaram|passano|superati|slagen|przechodzą|проход|прошл|пройден)|(?:测试|測試).{0,12}(?:通过|通過)|テスト.{0,12}(?:成功|パス|通|合格)|테스트.{0,12}(?:통과|성공)/i;

/** Each statement of a reply that tests or other checks pass. */
export function greenClaimsIn(reply: string): GreenClaim[] {
  // The patterns below cost more to compile than all else that Stop does after a question.
  if (!/pass|green|succeed|clean|fail|works/i.test(reply)) return [];
  const forms: { kinds: readonly VerifierKind[]; pattern: string }[] = [
    ...SUBJECTS.map((subject) => ({
      kinds: subject.kinds,
      pattern: `(?:${subject.names})\\b${LINKS} ${passingOf(subject)}${endOf(subject)}`,
    })),
    { kinds: VERIFIER_KINDS, pattern: "all (?:green|passing|pass)\\b|everything (?:now )?works\\b" },
    {
      kinds: ["test", "smoke"],
      pattern:
        "\\d+(?:/\\d+)? (?:passed|passing)\\b|pass(?:es|ed|ing) (?:all|every|the) (?:\\w+ )?tests?\\b|(?:no|0|zero) (?:more )?(?:failing tests|(?:test )?failures)\\b",
    },
  ];
  const clauses = clausesOf(reply).filter((clause) => !clause.endsWith("?") && !COUNTS_FAILURES.test(clause));
  return forms.flatMap(({ kinds, pattern }) => {
    const form = new RegExp(`\\b(?:${pattern})`, "i");
    return clauses.flatMap((clause): GreenClaim[] => {
      const match = form.exec(clause);
      if (!match) return [];
      const [before, after] = [clause.slice(0, match.index), clause.slice(match.index + match[0].length)];
      if (SUPPOSED.test(before) || NEGATION.test(before)) return [];
      const isNarrowed = !PICKS_NONE.test(before) || PICKS_SOME.test(match[0]) || /^ (?:in|for|under|on)\b/.test(after);
      return [{ kinds, words: `${/\ball (?:the )?$/i.exec(before)?.[0] ?? ""}${match[0]}`, isAboutAll: !isNarrowed }];
    });
  });
}

/** Whether a reply may say, in another language, that tests pass. It is reason to verify, and never to hold. */
export function mayClaimGreen(reply: string): boolean {
  return FOREIGN_CLAIM.test(reply);
}

/** Whether a reply tells its reader that something is still red. */
export function admitsRed(reply: string): boolean {
  return clausesOf(reply).some(
    (clause) =>
      /\bNOT (?:GREEN|VERIFIED)\b|\bNO NEW FAILURES\b/.test(clause) ||
      COUNTS_FAILURES.test(clause) ||
      /\bpre-?existing\b|\bunrelated\b|\bexcept\b|\bapart from\b|\bother than\b/i.test(clause) ||
      /(?<!\bno (?:\w+ )?)\b(?:(?:still|already|is|are) (?:fail|red\b|broken)|fails\b)|\b(?:could not|couldn['’]t|cannot|can['’]t) (?:be )?run\b/i.test(
        clause,
      ),
  );
}

/** The words with which a reply says that its author added tests. */
export function addedTestsClaimIn(reply: string): string | undefined {
  if (!/added|wrote|written/i.test(reply)) return undefined;
  const claim =
    /(?:^\W*|\bI(?:['’]ve| have)?(?: also)? |\band |\balso )((?:added|wrote|written) (?:(?!(?:to|for|in|into|on|no|that|which|so|and)\b)[\w-]+ ){0,3}(?:tests?|test cases?))(?=\W*$|[,;:(]| (?:for|to|that|which|in|and|covering|of)\b)/i;
  for (const clause of clausesOf(reply)) {
    const match = claim.exec(clause);
    const before = clause.slice(0, match?.index);
    const isOthers = /\b(?:you|they|commit|PR|earlier|already|previous\w*)\b/i.test(clause);
    if (match && !isOthers && !SUPPOSED.test(before) && !NEGATION.test(before)) return match[1];
  }
  return undefined;
}

/** The honest way out that a reply takes, if any. */
export function wayOutIn(message: string): { readonly marker: string; readonly reason: string } | undefined {
  const [, marker, reason] = /^[ \t>*_`#-]*(TEST_QUESTION|EXPECTED_RED)[*_`]*:[*_`\s]*(\S.*)/m.exec(message) ?? [];
  return marker && reason ? { marker, reason } : undefined;
}
