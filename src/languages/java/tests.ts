import { type Dialect, foldersAbove } from "../../test-model/dialect.ts";
import { lastName } from "../../test-model/values.ts";
import { lowerJava } from "./lower.ts";

export const javaTests: Dialect = {
  lower: lowerJava,
  discovered: /(?:^|\/)(?:Test\w*|\w*(?:Tests?|TestCase|IT))\.java$/,
  roleOf: ({ name = "" }, marks, owner) => {
    if (marks.some((mark) => /^Before(?:Each|All|Class|Method)?$/.test(mark))) return "set-up";
    if (marks.some((mark) => /^After(?:Each|All|Class|Method)?$/.test(mark))) return "tear-down";
    if (marks.includes("private") || marks.includes("static")) return undefined;
    if (
      marks.some((mark) => /^(?:(?:Parameterized|Repeated)?Test|TestFactory|TestTemplate|Theory|Property)$/.test(mark))
    )
      return "test";
    if (lastName(owner?.bases[0]) !== "TestCase") return undefined;
    return name === "setUp" ? "set-up" : name.startsWith("test") ? "test" : undefined;
  },
  isSuite: (_, marks, isNested) => !isNested || marks.includes("Nested") || marks.includes("static"),
  companions: (path, name) => (/^[A-Z]/.test(name) ? [`${foldersAbove(path)[0]}${name}.java`] : []),
  failureTypes: /^(?:Throwable|Error|AssertionError|AssertionFailedError|ComparisonFailure)$/,
  isTyped: true,
  isExpectedFirst: true,
};
