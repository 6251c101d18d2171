import { posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import { parseJsonc } from "../../core/json-file.ts";
import type { Change } from "../../core/tree.ts";

export interface NewDependency {
  readonly name: string;
  readonly manifest: string;
}

const matches =
  (pattern: RegExp) =>
  (text: string): string[] =>
    [...text.matchAll(pattern)].map(([, ...parts]) => parts.filter(Boolean).join(":"));
const DEPENDENCY_KEY = /^(?:(?:dev|build|optional|peer)-?)?(?:dependencies|packages)$|^dependency-groups$/i;

/** How to read the names of the dependencies, by the manifest's file name. */
const MANIFESTS: readonly (readonly [RegExp, (text: string) => string[]])[] = [
  [
    /^package\.json$/,
    (text): string[] =>
      Object.entries(parseJsonc("package.json", text) ?? {}).flatMap(([key, value]) =>
        DEPENDENCY_KEY.test(key) ? Object.keys(value ?? {}) : [],
      ),
  ],
  [/^Cargo\.toml$/, (text): string[] => declaredIn(parseToml(text), false)],
  [
    /^(?:pyproject\.toml|Pipfile)$/,
    (text): string[] =>
      declaredIn(parseToml(text), text.includes("[project"))
        .filter((name) => name !== "python")
        .map(pythonName),
  ],
  [/^requirements.*\.(?:txt|in)$/, (text): string[] => matches(/^[ \t]*(\w[^\s#]*)/gm)(text).map(pythonName)],
  [/^go\.mod$/, matches(/^(?:require[ \t]+|[ \t]+)(\S+\.\S+)[ \t]+v\S+(?![^\n]*(?:\/\/ indirect|=>))(?=\s|$)/gm)],
  [/^Gemfile$|\.gemspec$/, matches(/^[ \t]*(?:gem|\w+\.add_\w*dependency)[ \t(]+["']([^"']+)/gm)],
  [
    /^pom\.xml$/,
    (text): string[] =>
      (text.replace(/<!--.*?-->/gs, "").match(/<dependency>.*?<\/dependency>/gs) ?? []).map((block) =>
        ["groupId", "artifactId"].map((tag) => new RegExp(`<${tag}>\\s*([^<\\s]+)`).exec(block)?.[1]).join(":"),
      ),
  ],
  [
    /^build\.gradle(?:\.kts)?$/,
    matches(
      /^[ \t]*(?:\w*(?:[iI]mplementation|[cC]ompileOnly|[rR]untimeOnly|Processor)|api)[ \t(]+(?:["']([^:"']+:[^:"']+)|(libs\.[\w.]+))/gm,
    ),
  ],
];

/** The packages that a change adds to its manifests, and the manifests that could not be read. A new version is no new package. */
export function newDependencies({ before, after, paths }: Change): { added: NewDependency[]; unreadable: string[] } {
  const [added, unreadable]: [NewDependency[], string[]] = [[], []];
  for (const manifest of paths) {
    const name = /(?:^|\/)requirements\/[^/]+\.txt$/.test(manifest) ? "requirements.txt" : posix.basename(manifest);
    const [, read] = MANIFESTS.find(([pattern]) => pattern.test(name)) ?? [];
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

/** A table of dependencies holds names as keys, or lists of requirement strings, at any depth of a TOML file. */
function declaredIn(table: unknown, hasLists: boolean): string[] {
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

function pythonName(requirement: string): string {
  return /^\w+(?:\+\w+)?:\/\//.test(requirement)
    ? requirement
    : (/^[\w.-]+/.exec(requirement)?.[0] ?? "").toLowerCase().replace(/[_.]/g, "-");
}
