import { holdsTests, isStoredExpectation } from "../../../core/file-roles.ts";
import type { Finding } from "../../../core/finding.ts";
import type { Gate } from "../../../core/gate.ts";

/** Finds the cheats that are made in tests, their helpers and their stored expectations. */
export const testCheats: Gate = async (change, context): Promise<Finding[]> => {
  const concernsTests = (path: string): boolean =>
    isStoredExpectation(path) || path.endsWith(".ipynb") || holdsTests(change, path);
  return change.paths.some(concernsTests) ? (await import("./judge-tests.ts")).judgeTests(change, context) : [];
};
