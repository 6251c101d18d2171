import * as fs from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { codeOf } from "../../core/errors.ts";
import { realPath } from "../locate.ts";
import { NoSafeCopy } from "./facts.ts";
import { link } from "./links.ts";
import type { PathMap } from "./paths.ts";

/** Larger files are cloned unread. Scripts and settings, which may hold an absolute path, are smaller. */
export const SMALL_FILE_BYTES = 2 ** 18;
const SPACE_CHECK_BYTES = 2 ** 26;
const MIN_FREE_BYTES = 2 ** 28;

/** Copies single files and links into a scratch folder, so that none of them leads back to a real folder. */
export class FileCopier {
  readonly paths: PathMap;
  private readonly deadline: number;
  private uncheckedBytes = 0;

  constructor(paths: PathMap, deadline: number = Number.POSITIVE_INFINITY) {
    this.paths = paths;
    this.deadline = deadline;
  }

  /** Whether the copy is exact. `to` must not exist, so nothing is ever written through a link. */
  copyFile(from: string, to: string, stats: fs.Stats): boolean {
    this.checkLimits(dirname(to), stats.size);
    try {
      if (stats.size > SMALL_FILE_BYTES) {
        fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL);
        return true;
      }
      const content = fs.readFileSync(from);
      const relocated = this.paths.relocate(content);
      fs.writeFileSync(to, relocated, { flag: "wx", mode: stats.mode });
      return relocated === content;
    } catch (error) {
      if (["ENOENT", "EACCES", "EEXIST"].includes(codeOf(error) ?? "")) return false;
      throw error;
    }
  }

  copyLink(from: string, to: string): void {
    link(this.linkText(from, to), to, from);
  }

  /** What the copy of a link must say: the same where that leads to the copy of its target, else a full path. */
  linkText(from: string, to: string): string {
    const text = fs.readlinkSync(from);
    const target = resolve(dirname(from), text);
    const copy = this.paths.copyOf(target) ?? this.paths.copyOf(realPath(target));
    return !isAbsolute(text) && resolve(dirname(to), text) === copy ? text : (copy ?? target);
  }

  private checkLimits(folder: string, bytes: number): void {
    if (Date.now() > this.deadline) throw new NoSafeCopy("there was no time to copy the project and its packages");
    this.uncheckedBytes += bytes;
    if (this.uncheckedBytes < SPACE_CHECK_BYTES) return;
    this.uncheckedBytes = 0;
    const { bavail, bsize } = fs.statfsSync(folder);
    if (bavail * bsize < MIN_FREE_BYTES + bytes)
      throw new NoSafeCopy("the temp folder has no room for a copy of the project and its packages");
  }
}

export function lstatIfReadable(path: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}
