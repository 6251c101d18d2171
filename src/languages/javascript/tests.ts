import type { Dialect } from "../../test-model/dialect.ts";
import { lowerJavaScript } from "./lower.ts";

export const javascriptTests: Dialect = {
  lower: lowerJavaScript,
  discovered:
    /[.](?:test|spec|test-d|cy|e2e)\.\w+$|[-_](?:test|spec)\.\w+$|(?:^|\/)(?:__tests__\/.*|test(?:-[^/]*)?\.\w+)$/,
  roleOf: (): undefined => undefined,
  failureTypes: /^$/,
  declaresByCall: true,
};
