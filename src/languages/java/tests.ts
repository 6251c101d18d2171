import { posix } from "node:path";
import type { Dialect } from "../../test-model/dialect.ts";
import { assertJ } from "./frameworks/assertj.ts";
import { junit, junit4 } from "./frameworks/junit.ts";
import { mockito } from "./frameworks/mockito.ts";
import { mockMvc } from "./frameworks/mockmvc.ts";
import { lowerJava } from "./lower.ts";

export const javaTests: Dialect = {
  lower: lowerJava,
  frameworks: [junit4, junit, mockito, assertJ, mockMvc],
  companions: (path, type) => (/^[A-Z]/.test(type) ? [posix.join(posix.dirname(path), `${type}.java`)] : []),
  failureTypes: /^(?:Throwable|Error|AssertionError|AssertionFailedError|ComparisonFailure)$/,
  isTyped: true,
};
