import { copyFileSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { realPath } from "../locate.ts";
import { pathInside } from "./paths.ts";

export interface Roots {
  readonly real: string;
  readonly copy: string;
}

/** Tools keep their caches and state in such folders under node_modules, and must not share them. */
const CACHE_ENTRY = /^\..*(?:cache|vite|te?mp|state|types)/;

/** Links a node_modules folder entry by entry. Workspace packages then lead into the copy, and caches stay out. */
export function linkPackages(from: string, to: string, roots: Roots): void {
  if (!isFolder(from)) return;
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (CACHE_ENTRY.test(entry.name)) continue;
    if (entry.name.startsWith("@") || entry.name === ".bin") linkPackages(source, target, roots);
    else if (lstatSync(target, { throwIfNoEntry: false })) continue;
    // Package managers rewrite their own records here, and a shim finds its package from where it lies.
    else if (entry.isFile()) copyFileSync(source, target);
    else link(entry.isSymbolicLink() ? destinationOf(realPath(source), roots) : source, target, source);
  }
}

/** `original` says whether it is a folder, where the destination is not there yet. */
export function link(destination: string, at: string, original: string = destination): void {
  mkdirSync(dirname(at), { recursive: true });
  // Windows lets anyone make a junction, but a file's link needs a privilege.
  if (process.platform !== "win32") symlinkSync(destination, at);
  else if (isFolder(original)) symlinkSync(resolve(dirname(at), destination), at, "junction");
  else if (statSync(original, { throwIfNoEntry: false })) copyFileSync(original, at);
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    return false;
  }
}

function destinationOf(real: string, roots: Roots): string {
  const inside = pathInside(roots.real, real);
  return inside === undefined || inside.split(sep).includes("node_modules") ? real : join(roots.copy, inside);
}
