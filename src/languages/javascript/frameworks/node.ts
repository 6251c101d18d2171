import { NAMED_ASSERTIONS } from "../../../test-model/assertions.ts";
import type { AssertionFunctions, Framework } from "../../../test-model/framework.ts";
import { isOp, stringOf } from "../../../test-model/ir.ts";
import { on } from "../../../test-model/mocks.ts";
import { fails, subtest } from "../../../test-model/runner-calls.ts";

const ASSERT = /(?:^|[:/])assert(?:\/strict)?:\w+(?:\.\w+)?$|[:.](?:assert|strict)\.\w+$/;

const ON_ASSERT: AssertionFunctions = {
  calls: ASSERT,
  hasOnlyAssertions: true,
  // A text is the assertion's own message, and not the error's.
  errorPins: ([first, second]) =>
    !first || stringOf(first) !== undefined ? [] : isOp(second, "regex") ? [first, second] : [first],
};

/** node:test and node:assert. */
export const node: Framework = {
  declarerOf: ({ root, links }) =>
    links.length === 1 && root?.module === "node:test" && /^(?:skip|todo|only)$/.test(root.name) ? "it" : undefined,
  controls: [
    [/assert(?:\/strict)?:fail$/, fails],
    [/^(?:testing|self):test$/, subtest],
  ],
  functions: [
    {
      ...ON_ASSERT,
      calls: new RegExp(`^(?=.*strict(?:[:.]|$)).*?(?:${ASSERT.source})`),
      meanings: { equal: "strictequal" },
    },
    { ...ON_ASSERT, meanings: { equal: "looseequal", deepequal: "looseequal" } },
    { calls: new RegExp(`(?<!console)${NAMED_ASSERTIONS.source}`) },
  ],
  mocks: ({ method, holder, args: [owner, key, double] }, { root }) =>
    method === "method" && (holder === "mock" || root?.module === "testing") && double ? on(owner, key) : undefined,
};
