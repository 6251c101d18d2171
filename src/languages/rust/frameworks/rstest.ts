import type { Framework, FunctionRole } from "../../../test-model/framework.ts";
import { list } from "../../../test-model/ir.ts";
import { fixturesByName } from "../../../test-model/variables.ts";

/** With `test_case`, which writes its rows alike. */
export const rstest: Framework = {
  roleOf(_, marks): FunctionRole | undefined {
    if (marks.includes("fixture")) return "fixture";
    return marks.includes("rstest") || marks.includes("test_case") ? "test" : undefined;
  },
  marks: { "case test_case": (args) => ({ rows: [{ args, marks: [], value: list([...args]) }] }) },
  argumentsFor: fixturesByName,
};
