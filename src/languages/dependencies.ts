/** Reads the names of the dependencies in the files whose path it matches. Throws if one does not parse. */
export type DependencyReader = readonly [path: RegExp, read: (text: string) => string[]];

export const DEPENDENCY_KEY = /^(?:(?:dev|build|optional|peer)-?)?(?:dependencies|packages)$|^dependency-groups$/i;

/** Each match's groups, joined by colons. */
export function matching(pattern: RegExp): DependencyReader[1] {
  return (text: string): string[] => [...text.matchAll(pattern)].map(([, ...parts]) => parts.filter(Boolean).join(":"));
}

/** A table of dependencies holds names as keys, or lists of requirement strings, at any depth of a TOML file. */
export function declaredIn(table: unknown, hasLists: boolean): string[] {
  if (typeof table !== "object" || table === null) return [];
  const strings = (list: unknown[]): string[] => list.filter((entry) => typeof entry === "string");
  return Object.entries(table).flatMap(([key, value]) => {
    if (!DEPENDENCY_KEY.test(key) || (key === "packages" && (hasLists || Array.isArray(value))))
      return declaredIn(value, hasLists);
    if (Array.isArray(value)) return strings(value);
    return Object.entries(value ?? {}).flatMap(([name, entry]) =>
      Array.isArray(entry) && hasLists ? strings(entry) : [name],
    );
  });
}
