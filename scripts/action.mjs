// The GitHub Action's second step: runs `check` or `gate` on the change, and shows the receipt.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findComment, saveComment } from "./action/comment.mjs";
import { labelApproval } from "./action/label.mjs";
import { findRange } from "./action/range.mjs";
import { fail, input, pullRequest } from "./action/workflow.mjs";

const BIN = fileURLToPath(new URL("../dist/truegreen.cjs", import.meta.url));

const command = input("COMMAND");
if (command !== "check" && command !== "gate") fail('The input "command" must be check or gate.');
if (command === "gate" && input("SARIF_FILE")) fail('The input "sarif-file" goes with check, not gate.');

const { base, head } = findRange();
if (head && command === "gate") {
  fail("The pull request is not checked out, so gate would run the base's code. Use pull_request, or check.");
}
const comment = pullRequest && input("COMMENT") !== "false" ? await findComment(command) : undefined;
const approval = pullRequest && (await labelApproval(comment?.approval));
const approve = approval ? "all" : input("APPROVE");
const args = [
  command,
  `--base=${base}`,
  ...(head ? [`--head=${head}`] : []),
  ...(approve ? [`--approve=${approve}`] : []),
  ...(approval ? [`--approved-by=${approval.by}, with the label ${input("LABEL")}`] : []),
];

if (input("SARIF_FILE")) {
  const file = openSync(input("SARIF_FILE"), "w");
  truegreen([...args, "--format=sarif"], ["ignore", file, "ignore"]);
  closeSync(file);
}
const receipt = judge();
if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, `${receipt}\n`);
if (comment) await saveComment(comment, receipt, approval);

/** Runs the command, takes its exit code, and gives its receipt as Markdown. */
function judge() {
  const folder = mkdtempSync(join(tmpdir(), "truegreen-action-"));
  const [summary, pause] = [join(folder, "receipt.md"), randomUUID()];
  // gate quotes the project's output, where a line that starts with :: would command the runner.
  if (command === "gate") console.log(`::stop-commands::${pause}`);
  process.exitCode = truegreen([...args, `--summary=${summary}`, ...(command === "check" ? ["--format=github"] : [])]);
  if (command === "gate") console.log(`::${pause}::`);
  const markdown = existsSync(summary) ? readFileSync(summary, "utf8") : undefined;
  rmSync(folder, { recursive: true, force: true });
  return markdown ?? "### truegreen: NOT VERIFIED\n\ntruegreen could not run. The job's log says why.";
}

function truegreen(words, stdio = "inherit") {
  // The verifiers run the pull request's code, which has no need of the token.
  const { TRUEGREEN_TOKEN: _, ...env } = process.env;
  return spawnSync(process.execPath, [BIN, ...words], { stdio, env }).status ?? 2;
}
