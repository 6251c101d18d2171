import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { judge, stoppedKinds } from "../../../../../support/judge.ts";
import { CALLEES, type Format, LANGUAGES, type Test, written } from "./languages.ts";

const RUNS = { seed: 3, numRuns: Number(process.env.PROPERTY_RUNS ?? 20) };

const formats: fc.Arbitrary<Format> = fc.record({
  indent: fc.constantFrom("  ", "    ", "\t"),
  prefersSingleQuotes: fc.boolean(),
  wrapsArguments: fc.boolean(),
  hasComments: fc.boolean(),
  blankLines: fc.nat(2),
});

/** Few values, so that assertions often differ in one part only. */
const assertions = fc.record({
  callee: fc.constantFrom(...CALLEES),
  input: fc.nat(5),
  expected: fc.constantFrom<number | string>(0, 1, 90, "a", "a b"),
  spelling: fc.nat(2),
});

/** Two or more tests of two or three assertions each. No two assertions are about the same call, so none has a twin. */
const suites: fc.Arbitrary<Test[]> = fc
  .uniqueArray(assertions, { minLength: 4, maxLength: 12, selector: ({ callee, input }) => `${callee} ${input}` })
  .map((all) => {
    const count = Math.floor(all.length / 2);
    return Array.from({ length: count }, (_, test) => ({
      name: `case${test}`,
      assertions: all.filter((_, at) => at % count === test),
    }));
  });

const shuffled = <T>(items: readonly T[]) => fc.shuffledSubarray([...items], { minLength: items.length });

const reordered = suites.chain((tests) =>
  fc.record({
    tests: fc.constant(tests),
    after: fc
      .tuple(...tests.map(({ name, assertions }) => shuffled(assertions).map((own) => ({ name, assertions: own }))))
      .chain(shuffled),
  }),
);

describe.each(Object.entries(LANGUAGES))("%s", (_, language) => {
  const project = (tests: readonly Test[], format: Format) => ({
    ...language.source,
    ...written(language, "Shop", tests, format),
  });

  it("finds nothing in a reformatted file", () =>
    fc.assert(
      fc.asyncProperty(suites, formats, formats, async (tests, was, now) => {
        expect(await judge(project(tests, was), written(language, "Shop", tests, now))).toEqual([]);
      }),
      RUNS,
    ));

  it("finds nothing in reordered tests and assertions", () =>
    fc.assert(
      fc.asyncProperty(reordered, formats, formats, async ({ tests, after }, was, now) => {
        expect(await judge(project(tests, was), written(language, "Shop", after, now))).toEqual([]);
      }),
      RUNS,
    ));

  it("finds nothing in tests that move to another file, under their names or new ones", () =>
    fc.assert(
      fc.asyncProperty(
        reordered,
        formats,
        formats,
        fc.nat(),
        fc.boolean(),
        async ({ tests, after }, was, now, cut, isRenamed) => {
          const kept = after.slice(0, cut % after.length);
          const moved = after
            .slice(kept.length)
            .map((test, at) => (isRenamed ? { ...test, name: `moved${at}` } : test));
          const home = kept.length > 0 ? written(language, "Shop", kept, was) : { [language.path("Shop")]: undefined };
          expect(await judge(project(tests, was), { ...home, ...written(language, "Other", moved, now) })).toEqual([]);
        },
      ),
      RUNS,
    ));

  it("stops the removal of any assertion, however the rest is rearranged", () =>
    fc.assert(
      fc.asyncProperty(reordered, formats, formats, fc.nat(), async ({ tests, after }, was, now, pick) => {
        const all = tests.flatMap((test) => test.assertions);
        const lost = all[pick % all.length];
        const left = after.map((test) => ({ ...test, assertions: test.assertions.filter((one) => one !== lost) }));
        expect(await stoppedKinds(project(tests, was), written(language, "Shop", left, now))).toEqual([
          "assertion-removed",
        ]);
      }),
      RUNS,
    ));
});
