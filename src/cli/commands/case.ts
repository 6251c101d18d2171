import type { Command } from "commander";
import { version } from "../../../package.json";
import { CONFIG_FILE } from "../../core/config/file.ts";
import { UserError } from "../../core/errors.ts";
import type { Finding } from "../../core/finding.ts";
import { NO_HINTS } from "../../core/gate.ts";
import { NO_APPROVALS } from "../../core/policy.ts";
import { oneLine } from "../../core/text.ts";
import { applyEdits, type Change, changeOver, EMPTY_TREE, type Tree } from "../../core/tree.ts";
import { judgeUnderBaselineConfig } from "../../gates/baseline-config.ts";
import { importedFiles } from "../../languages/imports.ts";
import { isSecretLike } from "../../repo/baseline/copies.ts";
import { currentChange } from "../../repo/baseline/current.ts";
import { type Repo, requireRepo } from "../../repo/locate.ts";
import { readFindings } from "../../state/findings.ts";
import { refusedEdit } from "../../state/refused-edits.ts";
import { redactSecrets } from "../../verify/run/secrets.ts";
import { readChangeSource, type SourceOptions } from "../change-sources.ts";
import { type Outcome, withAction } from "../outcome.ts";

export function addCase(program: Command): void {
  const command = program
    .command("case")
    .description("print a finding with the files that bring it about, for a bug report; read it before you send it")
    .argument("<id>", "the finding's id, or its first four characters")
    .option("--base <rev>", "for a finding of check: as given there")
    .option("--head <rev>", "the same");
  withAction(command, printCase);
}

async function printCase(options: SourceOptions, id: string): Promise<Outcome> {
  if (!/^[0-9a-f]{4,8}$/.test(id)) throw new UserError(`"${oneLine(id, 60)}" is no id. "truegreen log" shows the ids.`);
  const repo = requireRepo();
  const change = options.base || options.head ? (await readChangeSource(options)).change : changeWith(repo, id);
  const stored = readFindings(repo).findLast(({ finding }) => finding.id.startsWith(id))?.finding;
  const finding = stored ?? (await findingIn(change, id));
  if (!finding) throw new UserError(`No finding has the id ${id} here. For one that check gave, add its --base.`);

  // The fewest files that give the finding again.
  const near = [finding.path, ...importedFiles(change.before, finding.path)];
  const cases = [[finding.path], near, [...near, ...change.paths, CONFIG_FILE]].map((paths) => partOf(change, paths));
  const results = await Promise.all(cases.map((part) => findingIn(part, id)));
  const { before, after, paths } = cases.find((_, index) => results[index]) ?? partOf(change, near);
  const json = {
    truegreen: version,
    finding,
    reproduces: results.some(Boolean),
    files: Object.fromEntries(before.list().map((path) => [path, before.read(path)])),
    edits: paths.map((path) => (after.has(path) ? { path, content: after.read(path) } : { path, delete: true })),
  };
  const text = JSON.stringify(json, (_, value) => (typeof value === "string" ? redactSecrets(value) : value), 2);
  return { exitCode: 0, text, json: JSON.parse(text) };
}

/** The change since the baseline, with the refused edit on top if the finding is of one. */
function changeWith(repo: Repo, id: string): Change {
  const { before, after, paths } = currentChange(repo);
  const edits = new Map(refusedEdit(repo, id)?.files);
  return changeOver(before, applyEdits(after, edits), [...paths, ...edits.keys()]);
}

function partOf(change: Change, paths: readonly string[]): Change {
  const shown = paths.filter((path) => !isSecretLike(path));
  const only = (tree: Tree): Tree =>
    applyEdits(EMPTY_TREE, new Map(shown.map((path) => [path, tree.read(path) ?? null])));
  return changeOver(only(change.before), only(change.after), shown);
}

async function findingIn(change: Change, id: string): Promise<Finding | undefined> {
  const options = { moment: "commit", hints: NO_HINTS, approvedBy: NO_APPROVALS } as const;
  return (await judgeUnderBaselineConfig(change, options)).findings.find((finding) => finding.id.startsWith(id));
}
