import { NAMED_ASSERTIONS } from "../../../test-model/assertions.ts";
import type { Framework, FunctionRole } from "../../../test-model/framework.ts";
import { exits, fails, skips, subtest } from "../../../test-model/runner-calls.ts";

import { exampleOutput } from "../lower.ts";

export const testing: Framework = {
  roleOf({ name: title = "", node }): FunctionRole | undefined {
    // An example runs only if it states its output.
    if (/^Example(?![a-z])/.test(title)) return exampleOutput(node) === undefined ? undefined : "test";
    return /^(?:Test|Fuzz)(?![a-z]|Main$)/.test(title) ? "test" : undefined;
  },
  controls: [
    [/^(?:testing:(?:Errorf?|Fatalf?|Fail(?:Now)?)|:(?:panic|fail))$/, fails],
    [/^testing:Skip(?:f|Now)?$/, skips],
    [/^(?:os:Exit|runtime:Goexit)$/, exits],
    [/^testing:Run$/, subtest],
  ],
  // Home-made assertions follow testify's order.
  functions: [{ calls: NAMED_ASSERTIONS, isExpectedFirst: true, givesVerdict: true }],
};
