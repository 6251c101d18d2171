import type { Dialect } from "../../test-model/dialect.ts";
import { lowerRuby } from "./lower.ts";

export const rubyTests: Dialect = {
  lower: lowerRuby,
  discovered: /(?:_(?:spec|test)|(?:^|\/)(?:test|spec)_[^/]*)\.rb$/,
  roleOf: ({ name = "" }, _, owner) => {
    if (name === "setup") return "set-up";
    if (name === "teardown") return "tear-down";
    return owner && name.startsWith("test_") ? "test" : undefined;
  },
  // A class with no parent is not a test case, though a module may be mixed into one.
  isSuite: ({ bases, node }) => bases.length > 0 || node?.kind() === "module",
  // Neither framework's failure is a StandardError, so a bare rescue lets it through.
  failureTypes: /^(?:Exception|Assertion|AssertionFailedError|ExpectationNotMetError|MultipleExpectationsNotMetError)$/,
  declaresByCall: true,
  isExpectedFirst: true,
  returnsLastValue: true,
  callsBareNames: true,
  hasFunctionScope: true,
};
