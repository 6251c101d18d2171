import { version } from "../../package.json";
import { isTestPath } from "../core/file-roles.ts";
import type { Hints } from "../core/gate.ts";
import { shortHash } from "../core/hash.ts";
import type { Tree } from "../core/tree.ts";

type Reader<Link> = (tree: Tree, path: string) => [sid: string, link: Link][];

interface LinkCache {
  /** What `read` finds in the files, by sid. It is asked only about those that changed. */
  linksIn<Link>(name: string, paths: readonly string[], read: Reader<Link>): Map<string, Link[]>;
  save(): void;
}

interface Stored {
  /** The digest of each test helper that a reading looked at, since a test may assert through one. */
  readonly helpers: Record<string, string>;
  readonly readings: Record<string, [string, unknown][]>;
}

const HINT = `spec-links-${version}`;

/** Keeps the links of each file between commands: parsing thousands of test files takes seconds. */
export function openLinkCache(tree: Tree, hints: Hints): LinkCache {
  const digestOf = (path: string): string => {
    const text = tree.read(path);
    return text === undefined ? "" : `${text.length}:${shortHash(text)}`;
  };
  const stored: Stored = JSON.parse(hints.get(HINT) ?? '{"helpers":{},"readings":{}}');
  const isCurrent = Object.entries(stored.helpers).every(([path, digest]) => digestOf(path) === digest);
  const kept: Stored = { helpers: isCurrent ? stored.helpers : {}, readings: {} };
  let [reading, hasRead] = ["", false];
  const noting =
    <T>(access: (path: string) => T): ((path: string) => T) =>
    (path: string): T => {
      if (path !== reading && isTestPath(path)) kept.helpers[path] ??= digestOf(path);
      return access(path);
    };
  const watched: Tree = { ...tree, read: noting(tree.read), has: noting(tree.has) };
  return {
    linksIn<Link>(name: string, paths: readonly string[], read: Reader<Link>): Map<string, Link[]> {
      const links = new Map<string, Link[]>();
      for (const path of paths) {
        reading = path;
        const key = `${name} ${path} ${digestOf(path)}`;
        const known = isCurrent ? stored.readings[key] : undefined;
        hasRead ||= !known;
        kept.readings[key] = known ?? read(watched, path);
        for (const [sid, link] of kept.readings[key] as [string, Link][]) {
          if (!links.get(sid)?.push(link)) links.set(sid, [link]);
        }
      }
      return links;
    },
    save(): void {
      if (hasRead) hints.set(HINT, JSON.stringify(kept));
    },
  };
}
