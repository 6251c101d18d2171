import { type Dialect, foldersAbove } from "../../test-model/dialect.ts";
import { lastName } from "../../test-model/values.ts";
import { lowerPython } from "./lower.ts";

export const pythonTests: Dialect = {
  lower: lowerPython,
  discovered: /(?:^|\/)(?:test[^/]*|[^/]*_test)\.py$/,
  roleOf: ({ name = "" }, marks) => {
    if (marks.includes("fixture")) return "fixture";
    if (marks.includes("property") || marks.includes("nottest")) return undefined;
    const hook = /^(?:async)?(set_?up|tear_?down)(?:_?(?:class|method|function|module|testdata))?$/.exec(
      name.toLowerCase(),
    )?.[1];
    if (hook) return hook.startsWith("tear") ? "tear-down" : "set-up";
    return name.startsWith("test") ? "test" : undefined;
  },
  isSuite: ({ name, bases, body }) => {
    if (bases.some((base) => /Test|Case|Base/.test(lastName(base)))) return true;
    // pytest leaves out a class that has a constructor.
    return name.startsWith("Test") && !body().some((item) => item.kind === "fn" && item.name === "__init__");
  },
  companions: (path) => foldersAbove(path).map((folder) => `${folder}conftest.py`),
  failureTypes: /^(?:|AssertionError|Exception|BaseException|failureException)$/,
  hasFunctionScope: true,
};
