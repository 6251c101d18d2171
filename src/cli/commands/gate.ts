import { type Command, Option } from "commander";
import { isAgentCaller } from "../../core/caller.ts";
import type { Mode } from "../../core/config/schema.ts";
import { UserError } from "../../core/errors.ts";
import { requireRepo } from "../../repo/locate.ts";
import { saveReceipt } from "../../state/last-receipt.ts";
import { type CiOptions, ciApprovals, withCiOptions, writeSummary } from "../ci-options.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { withProgress } from "../progress.ts";

interface GateOptions extends CiOptions {
  mode?: Mode;
  contract?: string;
  prd?: string;
  mutation?: boolean;
  pointPatch?: boolean;
}

export function addGate(program: Command): void {
  const command = program
    .command("gate")
    .description("run every gate and verifier afresh, and name the state of the work")
    .option("--base <rev>", "judge from this revision instead of the baseline")
    .addOption(new Option("--mode <mode>", "override the config's mode").choices(["standard", "strict", "observe"]))
    .option("--contract <file>", "also measure this acceptance contract")
    .option("--prd <file>", "require a green criterion for each requirement of this PRD")
    .option("--mutation", "also mutate the contract's targets, or else the changed lines")
    .option("--point-patch", "also probe those functions for fixes that fit only the tests' inputs")
    .addHelpText("after", "\nOnly FULL_GREEN exits 0 and ends with the line TRUEGREEN_GATE=PASS.");
  withAction(withCiOptions(command), gate);
}

async function gate(options: GateOptions): Promise<Outcome> {
  const repo = requireRepo();
  if ((options.approve || options.mode === "observe") && isAgentCaller()) {
    throw new UserError(
      "--approve and --mode observe are for CI and for people, and this is an agent's shell. Put the finding to the user.",
    );
  }
  const { contextOfCommand, runGate } = await import("../../completion/gate.ts");
  const { noteAssessment, unlessFaulty } = await import("../../completion/bookkeeping.ts");
  const { receiptOf } = await import("../../completion/receipt.ts");
  const { treeDigest } = await import("../../completion/tree-digest.ts");
  const { assessmentJson, assessmentLines } = await import("../../report/assessment.ts");
  const approvals = ciApprovals(repo, options);
  const { base, mode, contract, prd, mutation, pointPatch } = options;
  return withProgress(async (onProgress) => {
    const context = await contextOfCommand(repo, { base, approve: approvals.lookup, mode, onProgress });
    const assessment = await runGate(context, { contractFile: contract, prd, mutation, pointPatch });
    const recalled = await noteAssessment(repo, assessment, "gate");
    const receipt = receiptOf(assessment);
    if (options.summary) writeSummary(options.summary, receipt, approvals);
    // `truegreen receipt` never shows a result that an agent's command wrote.
    if (!isAgentCaller())
      await unlessFaulty(() => saveReceipt(repo, { receipt, source: "gate", tree: treeDigest(repo) }));
    const isGreen = assessment.state === "FULL_GREEN";
    const lines = assessmentLines(assessment, { tree: context.change.after, recalled });
    return {
      exitCode: isGreen ? 0 : 1,
      text: [...lines, `State: ${assessment.state}`, `TRUEGREEN_GATE=${isGreen ? "PASS" : "FAIL"}`].join("\n"),
      json: assessmentJson(assessment, recalled),
    };
  });
}
