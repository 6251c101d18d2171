import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, relative, sep } from "node:path";
import { realPath } from "../locate.ts";

/** Which real folders have a copy, and where. */
export class PathMap {
  private readonly copies = new Map<string, string>();
  /** Each way in which a text may spell a real folder, with its copy. The longest comes first. */
  private spellings: [string, string][] = [];

  add(real: string, copy: string): void {
    const belowHome = real === homedir() ? undefined : pathInside(homedir(), real);
    const viaHome = belowHome ? ["~", "$HOME", `\${HOME}`].map((home) => `${home}/${belowHome}`) : [];
    const spellings = new Set([real, realPath(real), ...viaHome]);
    this.copies.set(realPath(real), copy);
    this.spellings = [...this.spellings, ...[...spellings].map((one): [string, string] => [one, copy])].sort(
      ([one], [other]) => other.length - one.length,
    );
  }

  /** Where the copy of a real file is or would be. Undefined when no copied folder holds it. */
  copyOf(real: string): string | undefined {
    for (const [folder, copy] of [...this.copies].sort(([one], [other]) => other.length - one.length)) {
      const inside = pathInside(folder, real);
      if (inside !== undefined) return join(copy, inside);
    }
    return undefined;
  }

  toCopy(text: string): string {
    return this.spellings.reduce((rest, [real, copy]) => replaceFolder(rest, real, copy), text);
  }

  toReal(text: string): string {
    return [...this.copies].reduce((rest, [real, copy]) => replaceFolder(rest, copy, real), text);
  }

  /** A file's content with the copy's paths. The same buffer when it is binary or names no real folder. */
  relocate(content: Buffer): Buffer {
    if (!this.spellings.some(([real]) => content.includes(real)) || content.includes(0)) return content;
    const text = content.toString();
    const moved = this.toCopy(text);
    return moved === text || !Buffer.from(text).equals(content) ? content : Buffer.from(moved);
  }
}

/** `path` relative to `folder`, or undefined when it lies outside. */
export function pathInside(folder: string, path: string): string | undefined {
  const inside = relative(folder, path);
  return inside.split(sep)[0] === ".." || isAbsolute(inside) ? undefined : inside;
}

/** Whole paths only: /app is no part of /app-data or of /srv/app. */
function replaceFolder(text: string, from: string, to: string): string {
  if (!text.includes(from)) return text;
  const literal = from.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // In a repository at /app, "/app/login" is more likely a route than a file.
  const isAmbiguous = /^\/[^/]+$/.test(from);
  return text.replace(new RegExp(`(?<![\\w.~-])${literal}(?![\\w.-])(?=(/[\\w.-]+)?)`, "g"), (match, next = "") =>
    isAmbiguous && !existsSync(from + next) ? match : to,
  );
}
