import type { Framework } from "../../../test-model/framework.ts";

export const chai: Framework = {
  openers: /^chai\.expect\b/,
  properties: /^(?:true|false|null|undefined|ok|empty|exist|NaN|called|calledOnce|rejected|fulfilled)$/,
  functions: [{ calls: /chai.*:(?:.*\.)?assert\.\w+$/, hasOnlyAssertions: true, meanings: { equal: "looseequal" } }],
};
