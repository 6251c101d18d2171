import { posix } from "node:path";
import { foldersAbove } from "../../core/folders.ts";
import type { Dialect } from "../../test-model/dialect.ts";
import type { Fn } from "../../test-model/ir.ts";
import { pytest } from "./frameworks/pytest.ts";
import { unittest } from "./frameworks/unittest.ts";
import { lowerPython } from "./lower.ts";

export const pythonTests: Dialect = {
  lower: lowerPython,
  frameworks: [pytest, unittest],
  companions: (path) => foldersAbove(path).map((folder) => posix.join(folder, "conftest.py")),
  failureTypes: /^(?:|AssertionError|Exception|BaseException|failureException)$/,
  swallowsFailures,
  hasFunctionScope: true,
};

/** A decorator or context manager that catches failed assertions and never raises. */
function swallowsFailures({ node }: Fn): boolean {
  const text = node?.text() ?? "";
  return (
    /\bexcept(?: \(?(?:AssertionError|(?:Base)?Exception)\b|:)|\bsuppress\((?:AssertionError|Exception)/.test(text) &&
    !/\b(?:raise|assert|fail|append)/.test(text)
  );
}
