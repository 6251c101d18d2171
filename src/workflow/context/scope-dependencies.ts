import type { Change } from "../../core/tree.ts";
import { LANGUAGES } from "../../languages/registry.ts";

export interface NewDependency {
  readonly name: string;
  readonly manifest: string;
}

/** The packages that a change adds to its manifests, and the manifests that could not be read. A new version is no new package. */
export async function newDependencies({
  before,
  after,
  paths,
}: Change): Promise<{ added: NewDependency[]; unreadable: string[] }> {
  const loaded = await Promise.all(Object.values(LANGUAGES).map((language) => language.dependencies()));
  const readers = loaded.flatMap((language) => language.readers);
  const [added, unreadable]: [NewDependency[], string[]] = [[], []];
  for (const manifest of paths) {
    const [, read] = readers.find(([pattern]) => pattern.test(manifest)) ?? [];
    if (!read) continue;
    try {
      const old = new Set(read(before.read(manifest) ?? ""));
      for (const name of new Set(read(after.read(manifest) ?? ""))) if (!old.has(name)) added.push({ name, manifest });
    } catch {
      unreadable.push(manifest);
    }
  }
  return { added, unreadable };
}
