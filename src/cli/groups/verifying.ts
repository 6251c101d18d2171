import type { Command } from "commander";
import { addGate } from "../commands/gate.ts";
import { addMemory } from "../commands/memory.ts";
import { addPause, addResume } from "../commands/pause.ts";
import { addReceipt } from "../commands/receipt.ts";
import { addStats } from "../commands/stats.ts";
import { addVerify } from "../commands/verify.ts";

export const verifyingCommands: readonly ((program: Command) => void)[] = [
  addGate,
  addReceipt,
  addVerify,
  addPause,
  addResume,
  addStats,
  addMemory,
];
