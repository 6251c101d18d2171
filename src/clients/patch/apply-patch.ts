import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { FileEdits, Tool } from "../../hooks/events.ts";
import { isFile, readExact } from "../disk.ts";
import { applyHunks } from "./hunks.ts";
import { parsePatch, type Section } from "./parser.ts";

/** A call of the apply_patch tool, which OpenAI's models use in more than one client. */
export function patchTool(id: string, patch: string, cwd: string): Tool {
  const propose = (): FileEdits | undefined => proposePatch(patch, cwd);
  return { id, kind: "edit", files: patchedFiles(patch, cwd), propose };
}

/** The absolute paths that a patch names. It reads the headers alone, so that a patch which we misread is still watched. */
export function patchedFiles(patch: string, cwd: string): string[] {
  const headers = patch.matchAll(/^[ \t]*\*\*\* (?:(?:Add|Delete|Update) File|Move to): (.+)/gm);
  return [...new Set([...headers].map(([, path = ""]) => resolve(cwd, path.trimEnd())))].filter(
    (file) => !file.includes("\0"),
  );
}

/** The files as Codex's apply_patch tool would leave them. Undefined for a patch that it would reject. */
export function proposePatch(patch: string, cwd: string): FileEdits | undefined {
  const sections = parsePatch(patch);
  const files = new Set(sections?.map(({ path }) => resolve(cwd, path)));
  if (!sections || files.size < sections.length) return undefined;
  // Every section is checked before any is written.
  const writes = sections.map((section) => writesOf(section, cwd));
  if (writes.includes(undefined)) return undefined;

  const edits = new Map<string, string | null>();
  for (const [file, text] of writes.flatMap((list) => list ?? [])) {
    // An I/O error ends the patch there, and leaves the earlier writes.
    if (text !== null && !isWritable(file, edits)) break;
    edits.set(file, text);
  }
  return edits;
}

function writesOf(section: Section, cwd: string): [file: string, text: string | null][] | undefined {
  const file = resolve(cwd, section.path);
  if (section.action === "Add") return [[file, section.lines.map((line) => `${line}\n`).join("")]];
  if (section.action === "Delete") return isFile(file) ? [[file, null]] : undefined;
  const current = readExact(file);
  const text = current === undefined ? undefined : applyHunks(current, section.hunks);
  if (text === undefined) return undefined;
  // The source is deleted last, so a move onto the same path deletes the file.
  return section.moveTo === undefined
    ? [[file, text]]
    : [
        [resolve(cwd, section.moveTo), text],
        [file, null],
      ];
}

function isWritable(file: string, earlier: FileEdits): boolean {
  const isPlainFile = (path: string): boolean => (earlier.has(path) ? earlier.get(path) !== null : isFile(path));
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder))
    if (isPlainFile(folder)) return false;
  try {
    return !statSync(file, { throwIfNoEntry: false })?.isDirectory();
  } catch {
    return earlier.size > 0;
  }
}
