import { CONFIG_FILE } from "../../core/config/file.ts";
import { loadConfig } from "../../core/config/load.ts";
import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { matchesAny } from "../../core/globs.ts";
import { groupBy } from "../../core/groups.ts";
import { ownCommand } from "../../core/own-command.ts";
import { oneLine, plural } from "../../core/text.ts";
import type { Tree } from "../../core/tree.ts";
import { git, resolveCommit } from "../../repo/git.ts";
import type { Repo } from "../../repo/locate.ts";
import { workingTree } from "../../repo/trees.ts";
import { isPaused } from "../../state/pause.ts";
import { testFileFilter } from "../../verify/affected/collected.ts";
import { untestedCode } from "../../verify/affected/untested.ts";
import { packageOf } from "../../verify/affected/workspace.ts";
import { verifiersForFiles } from "../../verify/at-edit/for-files.ts";
import { whyCannotStart } from "../../verify/detect/can-start.ts";
import { hasPreCommit } from "../project/pre-commit.ts";
import { attempt, type Check, fail, ok, warn } from "./check.ts";

const MAX_PLACES = 8;

export async function checkProject(repo: Repo | undefined): Promise<Check[]> {
  if (!repo) return [warn("git", "this folder is in no git repository, and truegreen does nothing outside one.")];
  return [...(await attempt("git", () => checkGit(repo))), ...(await attempt("config", () => checkConfig(repo)))];
}

function checkGit(repo: Repo): Check[] {
  const version = git(repo, ["version"]).replace("git version ", "");
  const check = resolveCommit(repo, "HEAD")
    ? ok("git", `${version}, in ${repo.root}`)
    : warn("git", `${repo.root} has no commit yet, so there is no history to judge against. Make one.`);
  return hasPreCommit(repo) ? [check, ok("git", "the pre-commit hook runs truegreen")] : [check];
}

async function checkConfig(repo: Repo): Promise<Check[]> {
  const tree = workingTree(repo);
  const config = loadConfig(tree);
  const cure = `so edits are judged but Stop verifies nothing. Run "${ownCommand()} init".`;
  if (!tree.has(CONFIG_FILE)) return [warn("config", `there is no ${CONFIG_FILE}, ${cure}`)];
  return [
    config.mode === "observe"
      ? warn("config", "the mode is observe, so nothing is refused.")
      : ok("config", `${CONFIG_FILE}, in ${config.mode} mode`),
    ...(config.verifiers.length === 0 ? [warn("verifiers", `${CONFIG_FILE} names none, ${cure}`)] : []),
    ...(await Promise.all(config.verifiers.map((verifier) => checkVerifier(repo, verifier, config)))),
    ...(await checkReach(repo, tree, config)),
    ...(isPaused(repo) ? [warn("verifiers", `they are paused. Run "${ownCommand()} resume".`)] : []),
  ];
}

async function checkVerifier(repo: Repo, verifier: Verifier, { sandbox }: Config): Promise<Check> {
  const label = `${verifier.name}: ${oneLine(verifier.run, 80)}`;
  const fault = await whyCannotStart(verifier, repo.root, sandbox);
  if (fault) return fail("verifier", `${label}: ${fault}. Install what is missing, or correct ${CONFIG_FILE}.`);
  if (verifier.atEdit && !(await verifiersForFiles(verifier, repo.root, [])))
    return fail("verifier", `${label}: it has "atEdit", but cannot be run on single files. Give it "runFiles".`);
  return ok("verifier", label);
}

/** Names the source whose change would end in NOT VERIFIED, or pass with none of its tests run. */
async function checkReach(repo: Repo, tree: Tree, { verifiers, ignore }: Config): Promise<Check[]> {
  if (verifiers.length === 0) return [];
  const cure = `Add a test verifier to ${CONFIG_FILE}, or give a slow one "runFiles" and "atStop": "related".`;
  const atStop = verifiers.filter((verifier) => verifier.atStop !== "never");
  if (atStop.length === 0) return [warn("verifiers", `each has "atStop": "never", so Stop verifies nothing. ${cure}`)];

  const filters = new Map<Verifier, (file: string) => boolean>();
  for (const verifier of atStop) filters.set(verifier, await testFileFilter(verifier, repo.root));
  const paths = tree.list().filter((path) => !matchesAny(path, ignore));
  const untested = untestedCode(
    atStop,
    repo.root,
    tree,
    paths,
    (verifier, file) => filters.get(verifier)?.(file) === true,
  );
  if (untested.length === 0) return [];
  const places = [...groupBy(untested, (path) => placeOf(tree, path))].sort(
    ([, one], [, other]) => other.length - one.length,
  );
  const named = places
    .slice(0, MAX_PLACES)
    .map(([place, files]) => (files.length > 1 ? `${place} (${files.length} files)` : files[0]));
  const more = places.length > MAX_PLACES ? ` and ${plural(places.length - MAX_PLACES, "more place")}` : "";
  return [warn("source", `no test verifier reaches ${oneLine(named.join(", "), 400)}${more} at Stop. ${cure}`)];
}

/** A file's package, or in the root package its top folder. */
function placeOf(tree: Tree, path: string): string {
  const home = packageOf(tree, path);
  return `${home !== "." ? home : path.includes("/") ? path.split("/")[0] : "."}/`;
}
