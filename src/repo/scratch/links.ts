import { copyFileSync, mkdirSync, statSync, symlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";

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
