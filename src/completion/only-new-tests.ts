import { isTestPath } from "../core/file-roles.ts";
import type { Change } from "../core/tree.ts";
import { definedTests } from "../languages/test-titles.ts";
import { isProse } from "../verify/affected/scope.ts";
import type { Red } from "./assessment.ts";
import { isAddedTest, LEFT_FROM_EARLIER } from "./task-scope.ts";

/** Whether the change only adds tests, and they alone are red, as when the user asks for failing tests first. */
export function areOnlyNewTests(reds: readonly Red[], change: Change): boolean {
  const paths = change.paths.filter((path) => !isProse(path));
  const gains = paths.filter(
    (path) => !change.before.has(path) || testCount(change, "after", path) > testCount(change, "before", path),
  );
  if (reds.length === 0 || !paths.every((path) => isTestPath(path) || addsOnlyInlineTests(change, path))) return false;
  return reds.every((red) => {
    if (red.source === "duty") return false;
    if (red.reason === LEFT_FROM_EARLIER && red.failsAtBaseline) return gains.length > 0;
    // A test of something that does not exist yet keeps its file, or in Go its package, from loading.
    if (red.isWholeFile || red.source === "diagnostic") {
      return red.cause !== "syntax" && gains.some((path) => [red.file, red.place?.path].includes(path));
    }
    // A plain script names no test, and is itself the test that grew.
    if (red.source === "run")
      return (
        red.owner === "regression" &&
        red.cause !== "syntax" &&
        red.cause !== "time-out" &&
        paths.every((path) => onlyGrew(change, path))
      );
    return isAddedTest(red, change) || (red.file === undefined && red.reason === "it is new" && gains.length > 0);
  });
}

function testCount(change: Change, side: "before" | "after", path: string): number {
  return definedTests(path, change[side].read(path) ?? "").length;
}

function onlyGrew({ before, after }: Change, path: string): boolean {
  return (after.bytes(path)?.length ?? 0) > (before.bytes(path)?.length ?? 0);
}

function addsOnlyInlineTests({ before, after }: Change, path: string): boolean {
  const [was, now] = [before, after].map((tree) => (tree.read(path) ?? "").split("#[cfg(test)]")[0]?.trim());
  return path.endsWith(".rs") && was === now;
}
