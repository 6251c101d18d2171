import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { addApprove } from "./commands/approve.ts";
import { addAudit } from "./commands/audit.ts";
import { addCase } from "./commands/case.ts";
import { addCheck } from "./commands/check.ts";
import { addCheckpoint } from "./commands/checkpoint.ts";
import { addCodemap } from "./commands/codemap.ts";
import { addContext } from "./commands/context.ts";
import { addContract } from "./commands/contract.ts";
import { addDemo } from "./commands/demo.ts";
import { addDoctor } from "./commands/doctor.ts";
import { addExplain } from "./commands/explain.ts";
import { addGate } from "./commands/gate.ts";
import { addHook } from "./commands/hook.ts";
import { addInit } from "./commands/init.ts";
import { addInstall, addUninstall } from "./commands/install.ts";
import { addIntake } from "./commands/intake.ts";
import { addLedger } from "./commands/ledger.ts";
import { addLog } from "./commands/log.ts";
import { addMemory } from "./commands/memory.ts";
import { addMutate } from "./commands/mutate.ts";
import { addPartition } from "./commands/partition.ts";
import { addPause, addResume } from "./commands/pause.ts";
import { addPointPatch } from "./commands/point-patch.ts";
import { addReceipt } from "./commands/receipt.ts";
import { addScope } from "./commands/scope.ts";
import { addSpec } from "./commands/spec.ts";
import { addStats } from "./commands/stats.ts";
import { addStatus } from "./commands/status.ts";
import { addTrailers } from "./commands/trailers.ts";
import { addVerify } from "./commands/verify.ts";

const GROUPS: Record<string, readonly ((program: Command) => void)[]> = {
  "Everyday:": [addInstall, addInit, addDoctor, addStatus, addApprove, addReceipt, addDemo],
  "Commits and CI:": [addCheck, addGate, addTrailers, addAudit],
  "Look closer:": [addExplain, addLog, addStats, addCase, addVerify, addMutate, addPointPatch, addSpec],
  "Upkeep:": [addPause, addResume, addUninstall, addHook],
  "Unattended runs:": [
    addIntake,
    addContext,
    addCodemap,
    addContract,
    addLedger,
    addCheckpoint,
    addPartition,
    addScope,
    addMemory,
  ],
};

export function createProgram(): Command {
  const program = new Command("truegreen").description(description).version(version).exitOverride();
  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const addCommand of commands) addCommand(program);
  }
  return program;
}

export async function runProgram(args: readonly string[]): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", (): void => {});
  try {
    await createProgram().parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return;
    if (args.includes("--json")) console.log(JSON.stringify({ error: error.message.replace(/^error: /, "") }, null, 2));
    process.exitCode = 2;
  }
}
