import type { Framework } from "../../../test-model/framework.ts";
import { lit, op, stringOf } from "../../../test-model/ir.ts";
import { ALWAYS } from "../../../test-model/marks.ts";
import { exits, fails } from "../../../test-model/runner-calls.ts";

/** What the compiler's own test harness understands. */
export const std: Framework = {
  roleOf: (_, marks) => (marks.some((mark) => /^(?:\w+_test|test|quickcheck)$/.test(mark)) ? "test" : undefined),
  marks: {
    cfg_attr: ([text]) => {
      const [, condition] = /^(.*),\s*(?:ignore|should_panic)\b/s.exec(stringOf(text) ?? "") ?? [];
      return condition ? { skipWhen: /^(?:test|all\(\))$/.test(condition) ? ALWAYS : op("when", lit(condition)) } : {};
    },
    should_panic: ([text]) => {
      const [, message] = /"(.*)"/s.exec(stringOf(text) ?? "") ?? [];
      return { throws: message ? [lit(message)] : [] };
    },
  },
  controls: [
    [/^:(?:panic|unreachable|fail)$/, fails],
    [/^(?:(?:std::)?process)?:exit$/, exits],
  ],
  functions: [
    { calls: /[:.](?:(?:debug|prop)_)?assert[^.:]*$/, rename: (written) => written.replace(/^(?:debug|prop)_/, "") },
  ],
};
