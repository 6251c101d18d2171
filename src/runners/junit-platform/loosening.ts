import { excuses } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  isImplied: true,
  sources: [{ name: /src\/test\/resources\/junit-platform\.properties/ }],
  rules: [excuses("junit.platform.execution.dryRun.enabled", "stops-check")],
};
