import type { Change } from "../core/tree.ts";
import { parseSource } from "./parse.ts";

/** The 1-based lines of a file's syntax errors. None for another language. The grammars have gaps of their own. */
export function syntaxErrorsIn(path: string, text: string): number[] {
  const root = text.trim() ? parseSource(path, text) : undefined;
  // A token that the parser had to make up has no text.
  return (root?.findAll({ rule: { any: [{ kind: "ERROR" }, { regex: "^$" }] } }) ?? [])
    .filter((node) => node.kind() !== "block")
    .map((node) => node.range().start.line + 1);
}

/** Whether the change leaves a file with more syntax errors than it had. */
export function isBroken({ before, after }: Change, path: string): boolean {
  const errors = syntaxErrorsIn(path, after.read(path) ?? "").length;
  return errors > 0 && errors > syntaxErrorsIn(path, before.read(path) ?? "").length;
}
