import { type Command, Option } from "commander";
import { UserError } from "../../core/errors.ts";
import { type Finding, isBlocking } from "../../core/finding.ts";
import { NO_HINTS } from "../../core/gate.ts";
import { plural } from "../../core/text.ts";
import { judgeUnderBaselineConfig } from "../../gates/baseline-config.ts";
import { judgeView } from "../../gates/view.ts";
import { passLetThrough } from "../../policy/staged.ts";
import { plainView } from "../../repo/baseline/view.ts";
import { annotations } from "../../report/findings-github.ts";
import { findingsSarif } from "../../report/findings-sarif.ts";
import { findingText, levelTotals } from "../../report/findings-text.ts";
import { approvalLookup } from "../../state/approvals.ts";
import { readChangeSource, type SourceOptions } from "../change-sources.ts";
import { type CiOptions, ciApprovals, claimText, withCiOptions, writeSummary } from "../ci-options.ts";
import { type Outcome, withAction } from "../outcome.ts";

interface Checked {
  readonly findings: readonly Finding[];
  readonly notices: readonly string[];
  readonly files: number;
}

const FORMATS = {
  text: (checked: Checked): string =>
    [...checked.findings.map(findingText), [...checked.notices, summaryOf(checked)].join("\n")].join("\n\n"),
  json: (checked: Checked): string => JSON.stringify(checked, null, 2),
  sarif: ({ findings }: Checked): string => JSON.stringify(findingsSarif(findings), null, 2),
  github: (checked: Checked): string =>
    [...annotations(checked.findings, checked.notices), summaryOf(checked)].join("\n"),
};

interface CheckOptions extends SourceOptions, CiOptions {
  readonly format: keyof typeof FORMATS;
}

const EXAMPLES = `
Examples:
  truegreen check                                HEAD → the working tree
  truegreen check --base origin/main             a branch, from where it left main
  git diff | truegreen check --diff-file -       a diff, applied or not

Exits 1 on any refuse or ask.`;

export function addCheck(program: Command): void {
  const command = program
    .command("check")
    .description("judge a change with the gates, running no project code")
    .option("--base <rev>", "judge from this revision instead of HEAD")
    .option("--head <rev>", "with --base: judge up to this revision instead of the working tree")
    .addOption(new Option("--staged", "judge HEAD → the index").conflicts(["base", "head"]))
    .addOption(
      new Option("--diff-file <file>", 'judge a unified diff; "-" reads standard input').conflicts([
        "base",
        "head",
        "staged",
      ]),
    )
    .addOption(
      new Option("--format <format>", "how to print the findings").choices(Object.keys(FORMATS)).default("text"),
    )
    .addHelpText("after", EXAMPLES);
  withAction(withCiOptions(command), check);
}

async function check(options: CheckOptions & { json?: boolean }): Promise<Outcome> {
  const { format, json, summary } = options;
  if (json && format !== "text" && format !== "json")
    throw new UserError(`Give --json or --format ${format}, not both.`);
  const { repo, change, merges, notices, canTell } = await readChangeSource(options);
  const approvals = ciApprovals(repo, options);
  const approvedBy = repo ? approvalLookup(repo, approvals.lookup) : approvals.lookup;
  const terms = { moment: "commit", hints: NO_HINTS, approvedBy } as const;
  const judged = await (repo && merges
    ? judgeView(repo, { ...plainView(change), merges }, terms, [])
    : judgeUnderBaselineConfig(change, terms));
  const known = canTell ? judged.findings.filter(canTell) : judged.findings;
  const findings = repo && options.staged ? passLetThrough(repo, known) : known;
  const claims = findings.filter(isBlocking).flatMap(({ id }) => {
    const by = approvals.claims.get(id);
    return by ? [`Finding ${id}: ${claimText(by)}.`] : [];
  });
  const checked = { findings, notices: [...notices, ...claims], files: change.paths.length };
  if (summary) writeSummary(summary, (await import("../check-receipt.ts")).checkReceipt(change, findings), approvals);
  return { exitCode: findings.some(isBlocking) ? 1 : 0, text: FORMATS[format](checked), json: checked };
}

function summaryOf({ findings, files }: Checked): string {
  if (files === 0) return "truegreen: no change to judge.";
  return `truegreen: ${findings.length > 0 ? levelTotals(findings) : "no findings"} in ${plural(files, "changed file")}.`;
}
