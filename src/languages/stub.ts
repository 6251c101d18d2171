import { posix } from "node:path";
import { nearestFile } from "../core/folders.ts";
import type { Tree } from "../core/tree.ts";

/** A test file that fails until it is filled in. */
export interface Stub {
  readonly path: string;
  readonly text: string;
}

export interface StubSubject {
  readonly tree: Tree;
  readonly path: string;
  readonly text: string;
  /** The file's name without its extension. */
  readonly stem: string;
  /** What to write a test for. */
  readonly names: readonly string[];
  /** The names of the project's test runners. */
  readonly runners: readonly string[];
}

export const todo = (name: string): string => JSON.stringify(`Write a test of ${name}`);
export const pascal = (name: string): string =>
  name.replace(/(?:^|[\W_]+)(\w?)/g, (_, letter: string) => letter.toUpperCase());
export const snake = (name: string): string => name.replace(/(?<=[a-z\d])(?=[A-Z])|\W+/g, "_").toLowerCase();

export function testFolder(tree: Tree, path: string, manifest: string, names: readonly string[]): string | undefined {
  const project = posix.dirname(nearestFile(tree, path, manifest) ?? ".");
  return names
    .map((name) => posix.join(project, name))
    .find((folder) => tree.list().some((file) => file.startsWith(`${folder}/`)));
}
