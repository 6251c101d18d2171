import { readFileSync, statSync } from "node:fs";
import { decodeExact } from "../core/text.ts";

/** A file's text with its BOM and line ends. Undefined for what is absent, binary or no plain file. */
export function readExact(file: string): string | undefined {
  return isFile(file) ? decodeExact(readFileSync(file)) : undefined;
}

export function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
