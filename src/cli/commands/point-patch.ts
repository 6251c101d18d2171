import type { Command } from "commander";
import { pointPatchText } from "../../report/probe-text.ts";
import { pointPatchChange, pointPatchTargets } from "../../verify/probes/point-patch/probe.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { type ProbeOptions, probedChange, probeSetting, probeTarget } from "../probe-options.ts";

export function addPointPatch(program: Command): void {
  const command = program
    .command("point-patch")
    .description("find a fix that only answers the tests' own inputs (Python, JavaScript, TypeScript)")
    .option("--file <path>", "probe this file's changed functions (default: all changed files)")
    .option("--function <name>", "only this function or method of the file")
    .option("--base <rev>", "the revision with the old code (default: the baseline, else HEAD)")
    .option("--test-command <command>", "the command that runs the tests (default: the test verifiers)");
  withAction(command, pointPatch);
}

async function pointPatch(options: ProbeOptions): Promise<Outcome> {
  const setting = probeSetting(options);
  const [target, change] = [probeTarget(setting.repo, options), probedChange(setting.repo, options)];
  const report = await (target ? pointPatchTargets(setting, change, [target]) : pointPatchChange(setting, change));
  return { exitCode: report.holds ? 0 : 1, text: pointPatchText(report), json: report };
}
