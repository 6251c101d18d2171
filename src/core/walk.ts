import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";

const DEPENDENCIES = /^(?:\..*|node_modules|vendor|venv|site-packages|__pycache__)$/;
const OUTPUT = /^(?:dist|build|target|coverage|out)$/;
const MAX_FILES = 200_000;

/** The files below `folder`, with `/`, sorted. It needs no git, which a scratch copy may lack. */
export function walkFiles(folder: string, { withOutput = false } = {}): string[] {
  const files: string[] = [];
  const pending = [""];
  for (const prefix of pending) {
    if (files.length > MAX_FILES) break;
    for (const entry of entriesOf(join(folder, prefix))) {
      if (entry.isFile()) files.push(prefix + entry.name);
      const isSkipped = DEPENDENCIES.test(entry.name) || (!withOutput && OUTPUT.test(entry.name));
      if (entry.isDirectory() && !isSkipped) pending.push(`${prefix}${entry.name}/`);
    }
  }
  return files.sort();
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
