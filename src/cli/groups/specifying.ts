import type { Command } from "commander";
import { addSpecCheck } from "../commands/spec-check.ts";
import { addSpecList } from "../commands/spec-list.ts";
import { addSpecNew } from "../commands/spec-new.ts";
import { addSpecShow } from "../commands/spec-show.ts";
import { addSpecConfirm, addSpecWithdraw } from "../commands/spec-sign.ts";
import { addSpecTrace } from "../commands/spec-trace.ts";

export const specifyingCommands: readonly ((program: Command) => void)[] = [addSpec];

function addSpec(program: Command): void {
  const spec = program.command("spec").description("write, confirm and trace the rules that the code must keep");
  for (const add of [addSpecNew, addSpecList, addSpecShow, addSpecTrace, addSpecConfirm, addSpecWithdraw, addSpecCheck])
    add(spec);
}
