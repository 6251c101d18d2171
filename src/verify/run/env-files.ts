import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isForeign } from "../../core/file-roles.ts";
import { memoize } from "../../core/lazy.ts";
import { orNothing } from "../../core/or-nothing.ts";
import { decodeText } from "../../core/text.ts";
import { gitEntries } from "../../repo/git.ts";
import { findRepo, type Repo } from "../../repo/locate.ts";
import { ignoredEntries, namesIn } from "./ignored-files.ts";

const ENV_FILE =
  /(?:^|\/)(?:\.env(?:[._-][^/]*|rc(?:\.\w+)?)?|[^/]+\.env(?:\.\w+)?|env\.(?:local|test|dev\w*|sh)|\.flaskenv|\.dev\.vars(?:\.\w+)?|\.secrets?)$/;
const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*[=:][ \t]*(?:(["'`])((?:\\.|[^\\])*?)\2|(.*))/gm;
const MAX_BYTES = 2 ** 20;

/** The project's env files that are not in git, from the root: `.env`, `.env.test`, `config/dev.env` and the like. */
export function envFilesOf(repo: Repo): string[] {
  const untracked = gitEntries(repo, ["ls-files", "-z", "--others", "--exclude-standard"]);
  const ignored = ignoredEntries(repo).flatMap((path) =>
    path.endsWith("/") ? namesIn(join(repo.root, path)).map((name) => path + name) : [path],
  );
  return [...new Set([...ignored, ...untracked])]
    .filter((path) => ENV_FILE.test(path) && !isForeign(path))
    .filter((path) => statSync(join(repo.root, path), { throwIfNoEntry: false })?.isFile())
    .sort();
}

/** Every name and value in the env files of the repository that holds `folder`. A name can come more than once. */
export const envFileValues = memoize((folder: string): [name: string, value: string][] => {
  const repo = findRepo(folder);
  const texts = repo ? envFilesOf(repo).map((path) => textOf(join(repo.root, path))) : [];
  return texts.flatMap((text) =>
    [...text.matchAll(ASSIGNMENT)].map(([, name = "", , quoted, bare = ""]): [string, string] => [
      name,
      quoted ?? bare.replace(/\s+#.*/, "").trim(),
    ]),
  );
});

function textOf(file: string): string {
  return orNothing(() => (statSync(file).size > MAX_BYTES ? "" : decodeText(readFileSync(file)))) ?? "";
}
