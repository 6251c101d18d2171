import type { Dialect } from "../../test-model/dialect.ts";
import { lowerRust } from "./lower.ts";

export const rustTests: Dialect = {
  lower: lowerRust,
  discovered: /\.rs$/,
  roleOf: (_, marks) => {
    if (marks.includes("fixture")) return "fixture";
    return marks.some((mark) => /^(?:\w+_test|test|rstest|test_case|quickcheck)$/.test(mark)) ? "test" : undefined;
  },
  failureTypes: /^(?!)/,
  isTyped: true,
  returnsLastValue: true,
};
