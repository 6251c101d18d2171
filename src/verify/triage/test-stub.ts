import { posix } from "node:path";
import type { Tree } from "../../core/tree.ts";
import { outlineOf } from "../../languages/outline.ts";
import { manifestOf } from "../../languages/registry.ts";
import { type Stub, snake } from "../../languages/stub.ts";

const MAX_TESTS = 5;

/** A test file for `path` that fails until it is filled in. Undefined for a language that has none. */
export async function testStubFor(tree: Tree, path: string, runners: readonly string[]): Promise<Stub | undefined> {
  const text = tree.read(path) ?? "";
  const stem = posix.basename(path, posix.extname(path));
  const functions = (outlineOf(path, text)?.declarations ?? []).filter(
    ({ kind, isExported }) => isExported && (kind === "function" || kind === "method"),
  );
  const names = [...new Set(functions.map(({ name }) => name.replace(/\W/g, "")))].filter(Boolean).slice(0, MAX_TESTS);
  const writer = await manifestOf(path)?.stub?.();
  return writer?.stub({ tree, path, text, stem, runners, names: names.length > 0 ? names : [snake(stem)] });
}
