import type { Dialect } from "../../test-model/dialect.ts";
import { minitest } from "./frameworks/minitest.ts";
import { rspec } from "./frameworks/rspec.ts";
import { lowerRuby } from "./lower.ts";

export const rubyTests: Dialect = {
  lower: lowerRuby,
  frameworks: [minitest, rspec],
  // Neither framework's failure is a StandardError, so a bare rescue lets it through.
  failureTypes: /^(?:Exception|Assertion|AssertionFailedError|ExpectationNotMetError|MultipleExpectationsNotMetError)$/,
  returnsLastValue: true,
  callsBareNames: true,
  hasFunctionScope: true,
  takesBlocks: true,
  hasOpenClasses: true,
  joinRethrows: true,
};
