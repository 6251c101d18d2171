import { chmodSync, existsSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { CLIENTS } from "../../clients/registry.ts";
import { editableText, normalizeText } from "../../core/text.ts";
import { writeAtomic } from "../../repo/files.ts";
import { type Repo, realPath } from "../../repo/locate.ts";
import { openStore, type Store, statePath } from "../../repo/state.ts";

/** A file that `init` adds to. Its functions get LF text with no BOM, and undefined stands for no file. */
export interface ProjectFile {
  /** From the repository's root. */
  readonly path: string;
  readonly isExecutable?: boolean;
  add(text: string | undefined): string | undefined;
  /** Takes out what is recognisably truegreen's and nothing else. */
  remove(text: string): string | undefined;
}

export interface FileChange {
  readonly path: string;
  readonly action: "created" | "updated" | "removed" | "unchanged";
  apply(): void;
}

/** What `init` wrote and what was there before, in base64. While a file stays as written, the undo is exact. */
type Written = { files: Record<string, { before?: string; after: string }> };

export function planAdding(repo: Repo, file: ProjectFile): FileChange {
  const current = readBytes(repo, file);
  const next = transform(file, current, file.add);
  const before = undone(repo, file, current)?.toString("base64");
  return changeTo(repo, file, current, next, next && { before, after: next.toString("base64") });
}

export function planRemoving(repo: Repo, file: ProjectFile): FileChange {
  const current = readBytes(repo, file);
  return changeTo(repo, file, current, undone(repo, file, current), undefined);
}

/** A file's text as `add` would get it. */
export function readProjectFile(repo: Repo, path: string): string | undefined {
  const bytes = readBytes(repo, { path });
  return bytes && normalizeText(editableText(path, bytes));
}

function undone(repo: Repo, file: ProjectFile, current: Buffer | undefined): Buffer | undefined {
  if (!current) return undefined;
  const written = writtenStore(repo).read()?.files[file.path];
  if (written?.after !== current.toString("base64")) return transform(file, current, (text = "") => file.remove(text));
  return written.before === undefined ? undefined : Buffer.from(written.before, "base64");
}

function changeTo(
  repo: Repo,
  file: ProjectFile,
  current: Buffer | undefined,
  next: Buffer | undefined,
  written: Written["files"][string] | undefined,
): FileChange {
  const { path } = file;
  if (current && next ? current.equals(next) : current === next) return { path, action: "unchanged", apply(): void {} };
  const record = (): Written =>
    writtenStore(repo).update((stored) => {
      const { [path]: _, ...others } = stored?.files ?? {};
      return { files: written ? { ...others, [path]: written } : others };
    });
  const apply = (): void => {
    if (written) record();
    if (next) writeKeepingMode(join(repo.root, path), next, file.isExecutable === true);
    else removeWithEmptyFolders(repo, path);
    if (!written) record();
  };
  return { path, action: next ? (current ? "updated" : "created") : "removed", apply };
}

/** Changes the text and keeps the file's BOM and line ends. */
function transform(file: ProjectFile, bytes: Buffer | undefined, change: ProjectFile["add"]): Buffer | undefined {
  const exact = bytes && editableText(file.path, bytes);
  const text = exact === undefined ? undefined : normalizeText(exact);
  const changed = change(text);
  if (changed === text) return bytes;
  if (changed === undefined) return undefined;
  const bom = exact?.startsWith("\uFEFF") ? "\uFEFF" : "";
  return Buffer.from(bom + (exact?.includes("\r\n") ? changed.replaceAll("\n", "\r\n") : changed));
}

function readBytes(repo: Repo, { path }: Pick<ProjectFile, "path">): Buffer | undefined {
  const file = join(repo.root, path);
  return existsSync(file) ? readFileSync(file) : undefined;
}

/** Writes through a link, as settings are often linked in from a shared folder. */
function writeKeepingMode(file: string, content: Buffer, isExecutable: boolean): void {
  const target = realPath(file);
  const mode = statSync(target, { throwIfNoEntry: false })?.mode ?? (isExecutable ? 0o755 : undefined);
  writeAtomic(target, content);
  if (mode !== undefined) chmodSync(target, mode);
}

function removeWithEmptyFolders(repo: Repo, path: string): void {
  rmSync(join(repo.root, path));
  if (!CLIENTS.some(({ launcher }) => launcher.split("/")[0] === path.split("/")[0])) return;
  for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) {
    if (
      readdirSync(join(repo.root, folder)).length > 0 ||
      realPath(join(repo.root, folder)) !== join(repo.root, folder)
    )
      return;
    rmdirSync(join(repo.root, folder));
  }
}

function writtenStore(repo: Repo): Store<Written> {
  return openStore<Written>(statePath(repo, "init.json"), 1, ({ files }) => typeof files === "object");
}
