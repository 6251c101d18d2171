import type { AssertionFunctions, Framework } from "../../../test-model/framework.ts";
import { stringOf } from "../../../test-model/ir.ts";
import { findMatcher } from "../../../test-model/matchers.ts";
import { fails, skips, subtest } from "../../../test-model/runner-calls.ts";
import { lastName } from "../../../test-model/values.ts";

const FUNCTIONS: AssertionFunctions = {
  calls: /(?:(?:^|\/)(?:assert|require):(?:\w+\.)?|[:.](?:assert|Assert|Require)\.)(?!New$)\w+$/,
  hasOnlyAssertions: true,
  isExpectedFirst: true,
  givesVerdict: true,
  rename: (written) => (findMatcher(written) ? written : written.replace(/f$/, "")),
  operands: (args) => (lastName(args[0]) === "T" ? args.slice(1) : args),
  errorPins: (pins) => (stringOf(pins[0]) === undefined ? pins.slice(0, 1) : []),
};

export const testify: Framework = {
  roleOf: ({ name: title = "" }) => (/^(?:Setup(?:Test|Suite)|BeforeTest)$/.test(title) ? "set-up" : undefined),
  controls: [
    [/^self:(?:Fail(?:Now|f)?|T\.(?:Errorf?|Fatalf?|Fail(?:Now)?))$|(?:assert|require):Fail(?:Now)?f?$/, fails],
    [/^self:(?:T\.)?Skip(?:f|Now)?$/, skips],
    [/^self:(?:T\.)?Run$/, subtest],
  ],
  // A suite has the assertions as methods, among its own.
  functions: [FUNCTIONS, { ...FUNCTIONS, calls: /^self:[A-Z]\w*$/, hasOnlyAssertions: false }],
};
