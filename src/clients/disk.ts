import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from "node:fs";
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

/** At most `size` bytes from one end of a client's transcript, which may be huge. Empty where there is none. */
export function readEdge(file: string | null | undefined, edge: "start" | "end", size: number): string {
  if (!file || !isFile(file)) return "";
  const descriptor = openSync(file, "r");
  try {
    const bytes = Buffer.allocUnsafe(size);
    const position = edge === "start" ? 0 : Math.max(0, fstatSync(descriptor).size - size);
    return bytes.toString("utf8", 0, readSync(descriptor, bytes, 0, size, position));
  } finally {
    closeSync(descriptor);
  }
}
