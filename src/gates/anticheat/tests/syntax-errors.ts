import type { Change, Tree } from "../../../core/tree.ts";
import { parseSource } from "../../../languages/parse.ts";

/** Whether the change leaves a file with syntax errors that it did not have. The grammars have gaps of their own. */
export function isBroken(change: Change, path: string): boolean {
  const errors = errorsIn(change.after, path);
  return errors > 0 && errors > errorsIn(change.before, path);
}

function errorsIn(tree: Tree, path: string): number {
  const text = tree.read(path);
  const root = text?.trim() ? parseSource(path, text) : undefined;
  // A token that the parser had to make up has no text.
  return (
    root?.findAll({ rule: { any: [{ kind: "ERROR" }, { regex: "^$" }] } }).filter((node) => node.kind() !== "block")
      .length ?? 0
  );
}
