import { UserError } from "../core/errors.ts";
import { gitBytes } from "./git.ts";
import type { Repo } from "./locate.ts";

/** Git LFS then gives the pointer for a file that is not on this machine, instead of downloading it. */
const NO_DOWNLOADS = ["-c", "lfs.url=file:///dev/null", "-c", "lfs.skipdownloaderrors=true"];
const BATCH = ["cat-file", "--batch=%(objecttype) %(rest)"];

/**
 * Reads files of a commit (`prefix` is `COMMIT:`) or of the index (`:0:`) as a checkout would write them: through the
 * repository's smudge filters and with its line ends. A path that is no file there gives undefined.
 */
export function readBlobs(repo: Repo, prefix: string, paths: readonly string[]): (Buffer | undefined)[] {
  try {
    return readAll(repo, prefix, paths, [...NO_DOWNLOADS, ...BATCH, "--filters"]);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // A filter is broken or not installed.
    return readAll(repo, prefix, paths, BATCH);
  }
}

function readAll(
  repo: Repo,
  prefix: string,
  paths: readonly string[],
  args: readonly string[],
): (Buffer | undefined)[] {
  // A request is one line, which git splits at its first space. So a path with a space is asked for by its object id.
  const spaced = paths.filter((path) => /\s/.test(path));
  const ids = new Map(spaced.length > 0 ? objectIds(repo, prefix, spaced) : []);
  // With filters the header gives the size before filtering, so each answer is ended by a request that must fail.
  const end = `end-${Math.random().toString(36).slice(2)}`;
  const requests = paths.map((path) => `${ids.get(path) ?? prefix + path} ${path.replace(/[\r\n]/g, "_")}\n${end} -\n`);
  const output = paths.length > 0 ? gitBytes(repo, args, { input: requests.join("") }) : Buffer.alloc(0);
  const separator = `\n${end} missing\n`;
  let offset = 0;
  return paths.map(() => {
    const answer = output.subarray(offset, output.indexOf(separator, offset));
    offset += answer.length + separator.length;
    return answer.toString("latin1", 0, 5) === "blob " ? answer.subarray(answer.indexOf("\n") + 1) : undefined;
  });
}

function objectIds(repo: Repo, prefix: string, paths: readonly string[]): [path: string, id: string][] {
  const check = (input: string): string[] =>
    gitBytes(repo, ["cat-file", "--batch-check=%(objectname)"], { input }).toString().split("\n");
  const inLine = paths.filter((path) => !/[\r\n]/.test(path));
  const answers = check(inLine.map((path) => `${prefix}${path}\n`).join(""));
  const answerFor = (path: string): string | undefined =>
    answers[inLine.indexOf(path)] ??
    gitBytes(repo, ["rev-parse", "--quiet", "--verify", prefix + path], { accept: [1] })
      .toString()
      .trim();
  return paths.map((path) => [path, /^[0-9a-f]+$/.exec(answerFor(path) ?? "")?.[0] ?? "no-such-object"]);
}
