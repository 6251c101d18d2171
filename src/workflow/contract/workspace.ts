import { readFileSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { codeOf, UserError } from "../../core/errors.ts";
import { decodeText } from "../../core/text.ts";
import { findRepo, type Repo, realPath, repoPath } from "../../repo/locate.ts";

/** Where a contract's paths and commands start. Reading and attesting a contract need no repository. */
export interface Workspace {
  readonly root: string;
  readonly repo?: Repo;
}

/** The workspace of a file named on the command line, and the file's name in it. */
export function locateFile(typed: string): { workspace: Workspace; path: string } {
  const file = realPath(typed);
  const repo = findRepo(file) ?? findRepo(process.cwd());
  const root = repo?.root ?? (file.startsWith(realPath(".") + sep) ? realPath(".") : dirname(file));
  return { workspace: { root, repo }, path: nameIn({ root }, typed) };
}

/** A file as the workspace names it; one outside keeps its absolute path. A relative one starts at `from`. */
export function nameIn({ root }: Workspace, typed: string, from: string = process.cwd()): string {
  const path = typed.replaceAll("\\", "/");
  return repoPath({ root, gitDir: "" }, path, from) ?? realPath(resolve(from, path));
}

/** A file's bytes, through links; undefined for a folder or nothing. */
export function bytesIn({ root }: Workspace, path: string): Buffer | undefined {
  try {
    return readFileSync(resolve(root, path.replaceAll("\\", "/")));
  } catch (error) {
    const absent = ["ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG", "ELOOP", "EACCES", "ERR_INVALID_ARG_VALUE"];
    if (absent.includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}

export function textIn(workspace: Workspace, path: string): string | undefined {
  const bytes = bytesIn(workspace, path);
  return bytes && decodeText(bytes);
}

/** The text of a file that a person named, or an error that says what it should have been. */
export function requireText(workspace: Workspace, path: string, what: string): string {
  const text = textIn(workspace, path);
  if (text !== undefined) return text;
  if (bytesIn(workspace, path)) throw new UserError(`${path} is not text. Save the ${what} as UTF-8.`);
  const cure = what === "contract" ? ', or write one with "truegreen contract draft --prd PRD"' : "";
  throw new UserError(`There is no readable ${what} at ${path}. Check the path${cure}.`);
}
