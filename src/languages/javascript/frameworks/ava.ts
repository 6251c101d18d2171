import type { Framework } from "../../../test-model/framework.ts";

/** AVA, tap and tape assert on the context that a test is given. */
export const ava: Framework = {
  functions: [{ calls: /^testing:(?:.*\.)?(?:is|not|deepEqual|true|false|truthy|falsy|throws|equal|ok|same)$/ }],
};
