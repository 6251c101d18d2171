import { NAMED_ASSERTIONS } from "../../../test-model/assertions.ts";
import type { Framework, FunctionRole } from "../../../test-model/framework.ts";
import type { Expr } from "../../../test-model/ir.ts";
import { list, stringOf } from "../../../test-model/ir.ts";
import { on } from "../../../test-model/mocks.ts";
import { exits, fails, skips } from "../../../test-model/runner-calls.ts";
import type { Mock } from "../../../test-model/types.ts";
import { lastName } from "../../../test-model/values.ts";

/** With test-unit, shoulda, and mocha's stubs. */
export const minitest: Framework = {
  roleOf({ name: title = "" }, _, owner): FunctionRole | undefined {
    if (title === "setup") return "set-up";
    if (title === "teardown") return "tear-down";
    return owner && title.startsWith("test_") ? "test" : undefined;
  },
  // A class with no parent is not a test case, though a module may be mixed into one.
  isSuite: ({ bases, node }) => bases.length > 0 || node?.kind() === "module",
  declarers: { "test should": "test", setup: "set-up", teardown: "tear-down", include: "include" },
  declarerOf: ({ links: [first] }) =>
    first?.name === "define_method" && /^.?test_/.test(first.args?.[0]?.node?.text() ?? "") ? "it" : undefined,
  controls: [
    [/^(?:self)?:(?:fail|flunk)$/, fails],
    // In a block that is handed on, it is a stub's behaviour.
    [/^:raise$/, (_, run) => (run.callbacks === 0 ? fails() : undefined)],
    [/^(?:self)?:(?:skip|pending|omit)$/, skips],
    [/^:(?:exit!?|abort)$/, exits],
  ],
  openers: /^(?:_|value)(?=\.(?:.*\.)?(?:must|wont)_[^.]*$)/,
  functions: [
    {
      calls: NAMED_ASSERTIONS,
      isExpectedFirst: true,
      // It takes any of several errors, and then a message of its own.
      errorPins(pins): readonly Expr[] {
        const types = pins.filter((pin) => /^[A-Z]/.test(lastName(pin)));
        return types.length > 1 ? [list(types)] : pins.slice(0, 1);
      },
    },
  ],
  mocks({ method, receiver, args: [first, second] }): Mock[] | undefined {
    if (!/^(?:stubs?|expects|define_singleton_method|define_method)$/.test(method)) return undefined;
    return stringOf(first) ? on(receiver, first) : on(first, second);
  },
};
