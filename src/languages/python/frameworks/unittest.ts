import { NAMED_ASSERTIONS } from "../../../test-model/assertions.ts";
import type { Assertion, Framework } from "../../../test-model/framework.ts";
import { isOp, lit, pair, stringOf } from "../../../test-model/ir.ts";
import { findMatcher, negated } from "../../../test-model/matchers.ts";
import { dotted, on } from "../../../test-model/mocks.ts";
import { fails, skips } from "../../../test-model/runner-calls.ts";
import type { Mock } from "../../../test-model/types.ts";
import { option } from "../../../test-model/values.ts";

/** With `unittest.mock`, whose calls pytest's `monkeypatch` and `mocker` share. */
export const unittest: Framework = {
  markVariables: { __unittest_skip__: (value) => [pair(lit("skip"), value)] },
  controls: [
    [/^self:fail$/, fails],
    [/^self:skip(?:Test)?$/, skips],
  ],
  functions: [
    {
      calls: NAMED_ASSERTIONS,
      operands: (args) =>
        args.map((arg) =>
          arg.kind === "pair" && /^(?:first|second|expr)$/.test(stringOf(arg.key) ?? "") ? arg.value : arg,
        ),
    },
  ],
  // A mock asserts on itself: `send.assert_called_with(1)`.
  assertion({ callee, args }): Assertion | undefined {
    if (callee.kind !== "member" || !/^assert_(?:not_)?(?:called|awaited|any_call)/.test(callee.name)) return undefined;
    const found = findMatcher(callee.name.replace("_awaited", "_called"));
    return found && { claims: negated(found.matcher(callee.of, args), found.isNegated) };
  },
  mocks({ method, holder, args }): Mock[] | undefined {
    const [first, second] = args;
    if (!/^(?:patch|setattr|multiple|object)$/.test(method) || option(args, "wraps")) return undefined;
    // patch(f"{__name__}.total")
    if (method === "patch" && isOp(first, "template", "+")) return dotted(stringOf(first.args.at(-1))?.slice(1) ?? "");
    if (method === "multiple")
      return holder === "patch" ? args.flatMap((arg) => (arg.kind === "pair" ? on(first, arg.key) : [])) : undefined;
    const isRequest = /^(?:client|requests?|conn|app)/.test(holder);
    if (method !== "object" && stringOf(first) && !isRequest) return dotted(stringOf(first) ?? "");
    return method === "patch" ? undefined : on(first, second);
  },
};
