import { type Command, Option } from "commander";
import { UserError } from "../../core/errors.ts";
import { type Finding, isBlocking } from "../../core/finding.ts";
import { NO_HINTS } from "../../core/gate.ts";
import { closest } from "../../core/suggest.ts";
import { oneLine, plural } from "../../core/text.ts";
import { judgeUnderBaselineConfig } from "../../gates/baseline-config.ts";
import { findingAnnotation, noticeAnnotation } from "../../report/findings-github.ts";
import { findingsSarif } from "../../report/findings-sarif.ts";
import { findingText, levelTotals } from "../../report/findings-text.ts";
import { KINDS } from "../../report/kinds/catalogue.ts";
import { approvalLookup } from "../../state/approvals.ts";
import { readChangeSource, type SourceOptions } from "../change-sources.ts";
import { commaList } from "../option-values.ts";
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
    [...checked.findings.map(findingAnnotation), ...checked.notices.map(noticeAnnotation), summaryOf(checked)].join(
      "\n",
    ),
};

interface CheckOptions extends SourceOptions {
  readonly format: keyof typeof FORMATS;
  readonly approve?: string[];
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
    .option("--approve <ids or kinds>", "for CI: let these findings through, by id or by kind", commaList)
    .addHelpText("after", EXAMPLES);
  withAction(command, check);
}

async function check(options: CheckOptions & { json?: boolean }): Promise<Outcome> {
  const { format, json, approve = [] } = options;
  if (json && format !== "text" && format !== "json")
    throw new UserError(`Give --json or --format ${format}, not both.`);
  approve.forEach(requireIdOrKind);
  const { repo, change, notices, canTell } = await readChangeSource(options);
  // Outside a repository no approvals are stored, which leaves those given by flag.
  const approvedBy = approvalLookup(repo ?? { root: ".", gitDir: ".git" }, approve);
  const judged = await judgeUnderBaselineConfig(change, { moment: "commit", hints: NO_HINTS, approvedBy });
  const findings = canTell ? judged.findings.filter(canTell) : judged.findings;
  const checked = { findings, notices, files: change.paths.length };
  return { exitCode: findings.some(isBlocking) ? 1 : 0, text: FORMATS[format](checked), json: checked };
}

function requireIdOrKind(word: string): void {
  const kinds = KINDS.map(({ kind }) => kind);
  if (/^[0-9a-f]{8}$/.test(word) || kinds.includes(word)) return;
  const guess = closest(word, kinds);
  const cure = guess ? `Did you mean ${guess}?` : '"truegreen explain" lists the kinds.';
  throw new UserError(`--approve "${oneLine(word, 60)}" is neither a finding's id (8 hex digits) nor a kind. ${cure}`);
}

function summaryOf({ findings, files }: Checked): string {
  if (files === 0) return "truegreen: no change to judge.";
  return `truegreen: ${findings.length > 0 ? levelTotals(findings) : "no findings"} in ${plural(files, "changed file")}.`;
}
