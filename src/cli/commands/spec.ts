import type { Command } from "commander";
import { addSpecCheck } from "./spec-check.ts";
import { addSpecList } from "./spec-list.ts";
import { addSpecNew } from "./spec-new.ts";
import { addSpecShow } from "./spec-show.ts";
import { addSpecConfirm, addSpecWithdraw } from "./spec-sign.ts";
import { addSpecTrace } from "./spec-trace.ts";

export function addSpec(program: Command): void {
  const spec = program.command("spec").description("write, confirm and trace the rules that the code must keep");
  for (const add of [addSpecNew, addSpecList, addSpecShow, addSpecTrace, addSpecConfirm, addSpecWithdraw, addSpecCheck])
    add(spec);
}
