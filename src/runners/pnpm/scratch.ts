import type { ToolInCopy } from "../scratch.ts";

export const scratch: ToolInCopy = {
  // The copy's packages are in place, and an install would need the network.
  env: (): Record<string, string> => ({ pnpm_config_verify_deps_before_run: "false" }),
};
