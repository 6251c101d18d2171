import type { Dialect } from "../../test-model/dialect.ts";
import type { Expr } from "../../test-model/ir.ts";
import { keyOf } from "../../test-model/values.ts";
import { rstest } from "./frameworks/rstest.ts";
import { std } from "./frameworks/std.ts";
import { lowerRust } from "./lower.ts";

export const rustTests: Dialect = {
  lower: lowerRust,
  frameworks: [rstest, std],
  isTestItem,
  failureTypes: /^(?!)/,
  isTyped: true,
  returnsLastValue: true,
  hasResults: true,
};

/** Among the code of a source file, only these belong to the tests. */
function isTestItem(item: Expr): boolean {
  if (item.kind === "block") return item.body.some(isTestItem);
  if (item.kind === "class") return /#\[[\w:]*test/.test(item.node?.text() ?? "");
  return item.kind === "fn" && item.decorators.some((mark) => /test/.test(keyOf(mark)));
}
