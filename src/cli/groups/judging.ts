import type { Command } from "commander";
import { addAudit } from "../commands/audit.ts";
import { addCheck } from "../commands/check.ts";
import { addExplain } from "../commands/explain.ts";
import { addTrailers } from "../commands/trailers.ts";

export const judgingCommands: readonly ((program: Command) => void)[] = [addCheck, addExplain, addAudit, addTrailers];
